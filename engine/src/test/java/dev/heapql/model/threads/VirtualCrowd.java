package dev.heapql.model.threads;

import static dev.heapql.model.threads.Workers.stalled;
import static dev.heapql.model.threads.Workers.startVirtual;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.ReentrantLock;

/** So many virtual threads at a latch, a few at a lock, and one that stays mounted. */
@SuppressWarnings("LockNotBeforeTry") // The lock is never released.
public final class VirtualCrowd {
  static final CountDownLatch GATE = new CountDownLatch(1);
  static final ReentrantLock LOCK = new ReentrantLock();
  private static volatile boolean isSpinning;

  private VirtualCrowd() {}

  public static void main(String[] args) throws Exception {
    Thread[] crowd = new Thread[Integer.parseInt(args[0])];
    for (int i = 0; i < crowd.length; i++) {
      crowd[i] = startVirtual("visitor-" + i, VirtualCrowd::waitAtGate);
    }
    for (Thread visitor : crowd) {
      stalled(visitor);
    }
    stalled(startVirtual("owner", VirtualCrowd::sleepWithLock));
    for (int i = 0; i < 3; i++) {
      stalled(startVirtual("locker-" + i, VirtualCrowd::sleepWithLock));
    }
    startVirtual("spinner", () -> spin(new StringBuilder("wheel")));
    Workers.until(() -> isSpinning);
  }

  private static void waitAtGate() throws InterruptedException {
    GATE.await();
  }

  private static void sleepWithLock() {
    LOCK.lock();
    Workers.sleepForever();
  }

  private static void spin(StringBuilder wheel) {
    isSpinning = true;
    while (!wheel.isEmpty() && isSpinning) {
      Thread.onSpinWait();
    }
  }
}
