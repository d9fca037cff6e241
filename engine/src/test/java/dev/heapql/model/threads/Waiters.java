package dev.heapql.model.threads;

import static dev.heapql.model.threads.Workers.sleepForever;
import static dev.heapql.model.threads.Workers.stall;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Timer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.concurrent.locks.StampedLock;

/** Threads that wait in each way that the JDK has. */
// Its threads never release their locks, and wait for what never happens.
@SuppressWarnings({"LockNotBeforeTry", "WaitNotInLoop"})
public final class Waiters {
  /** By the name of a thread, what the program made it wait for. */
  static final Map<String, Object> AWAITED = new HashMap<>();

  /** By the name of a thread, the owner of its lock according to the JVM. */
  static final Map<String, String> OWNERS = new HashMap<>();

  /** The names of the deadlocked threads according to the JVM. */
  static final List<String> DEADLOCKED = new ArrayList<>();

  private Waiters() {}

  public static void main(String[] args) throws Exception {
    locks();
    deadlock();
    readWriteLocks();
    conditions();
    synchronizers();
    monitors();
    askTheJvm();
  }

  private static void locks() throws Exception {
    Lock lock = new ReentrantLock();
    hold("owner", lock);
    await("locker", lock, lock::lock);
    await("timed-locker", lock, () -> lock.tryLock(1, TimeUnit.DAYS));
    StampedLock stamped = new StampedLock();
    hold("stamped-owner", stamped.asWriteLock());
    await("stamped", stamped, stamped::writeLock);
  }

  private static void deadlock() throws Exception {
    ReentrantLock left = new ReentrantLock();
    ReentrantLock right = new ReentrantLock(true);
    AWAITED.put("left", right);
    AWAITED.put("right", left);
    Workers.start("left", () -> lockBoth(left, right));
    Workers.start("right", () -> lockBoth(right, left));
    Workers.until(() -> left.hasQueuedThreads() && right.hasQueuedThreads());
    await("behind-deadlock", left, left::lock);
  }

  private static void lockBoth(Lock first, ReentrantLock second) throws Exception {
    first.lock();
    Workers.until(second::isLocked);
    second.lock();
  }

  private static void readWriteLocks() throws Exception {
    ReentrantReadWriteLock written = new ReentrantReadWriteLock();
    hold("writing", written.writeLock());
    await("reader", written, written.readLock()::lock);

    ReentrantReadWriteLock read = new ReentrantReadWriteLock();
    hold("reading", read.readLock());
    await("writer", read, read.writeLock()::lock);

    ReentrantReadWriteLock shared = new ReentrantReadWriteLock();
    hold("sharing-1", shared.readLock());
    hold("sharing-2", shared.readLock());
    await("writer-of-shared", shared, shared.writeLock()::lock);

    ReentrantReadWriteLock upgraded = new ReentrantReadWriteLock();
    await(
        "upgrader",
        upgraded,
        () -> {
          upgraded.readLock().lock();
          upgraded.writeLock().lock();
        });
  }

  private static void conditions() throws Exception {
    Lock lock = new ReentrantLock();
    Condition never = lock.newCondition();
    Condition signalled = lock.newCondition();
    await("unsignalled", never, () -> awaitSignal(lock, never));
    await("signalled", lock, () -> awaitSignal(lock, signalled));
    stall(
        "signaller",
        () -> {
          lock.lock();
          signalled.signal();
          sleepForever();
        });
  }

  private static void awaitSignal(Lock lock, Condition condition) throws InterruptedException {
    lock.lock();
    condition.await();
  }

  private static void synchronizers() throws Exception {
    CountDownLatch latch = new CountDownLatch(1);
    await("latch", latch, latch::await);
    Semaphore semaphore = new Semaphore(0);
    await("semaphore", semaphore, semaphore::acquire);
    CompletableFuture<String> promise = new CompletableFuture<>();
    await("promise", promise, promise::join);
    await("timed-promise", promise, () -> promise.get(1, TimeUnit.DAYS));
    FutureTask<String> task = new FutureTask<>(Workers::sleepForever, "");
    Thread runner = stall("runner", task::run);
    await("future", task, task::get);
    await("joiner", runner, runner::join);
  }

  private static void monitors() throws Exception {
    Object monitor = new Object();
    await(
        "wait",
        monitor,
        () -> {
          synchronized (monitor) {
            monitor.wait();
          }
        });
    await(
        "timed-wait",
        monitor,
        () -> {
          synchronized (monitor) {
            monitor.wait(Long.MAX_VALUE);
          }
        });
    Object contended = new Object();
    stall("synchronized", () -> sleepIn(contended));
    await("blocked", contended, () -> sleepIn(contended));
    AWAITED.put("(keeps the timer)", new Timer("timer"));
  }

  private static void sleepIn(Object monitor) {
    synchronized (monitor) {
      sleepForever();
    }
  }

  private static void askTheJvm() {
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    for (ThreadInfo thread : threads.dumpAllThreads(false, false)) {
      if (thread.getLockOwnerName() != null) {
        OWNERS.put(thread.getThreadName(), thread.getLockOwnerName());
      }
    }
    for (ThreadInfo thread : threads.getThreadInfo(threads.findDeadlockedThreads())) {
      DEADLOCKED.add(thread.getThreadName());
    }
  }

  private static void hold(String name, Lock lock) throws Exception {
    stall(
        name,
        () -> {
          lock.lock();
          sleepForever();
        });
  }

  private static void await(String name, Object awaited, Workers.Work work) throws Exception {
    AWAITED.put(name, awaited);
    stall(name, work);
  }
}
