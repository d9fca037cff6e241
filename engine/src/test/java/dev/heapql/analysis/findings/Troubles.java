package dev.heapql.analysis.findings;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.cache.CacheBuilder;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;

/** Gets into the states that its arguments name. Some only look like trouble. */
@SuppressWarnings({"FutureReturnValueIgnored", "LockNotBeforeTry"})
public final class Troubles {
  private static final int ENTRIES = 20_000;
  static final List<Object> KEPT = new ArrayList<>();
  static final Map<Object, Object> LABELS = new WeakHashMap<>();
  static Map<Integer, byte[]> cache;
  static ScheduledExecutorService timer;

  private Troubles() {}

  public static void main(String[] args) throws InterruptedException, IOException {
    for (String state : args) {
      switch (state) {
        case "fullCaffeine" -> fill(caffeine(ENTRIES).asMap());
        case "roomyCaffeine" -> fill(caffeine(1_000 * ENTRIES).asMap());
        case "fullGuava" ->
            fill(CacheBuilder.newBuilder().maximumSize(ENTRIES).<Integer, byte[]>build().asMap());
        case "timeouts" -> scheduleTimeouts();
        case "liveKeys" -> labelLiveObjects();
        case "wrappedExecutor" -> backUp(Executors.newSingleThreadExecutor());
        case "forkJoin" -> backUp(new ForkJoinPool(1));
        case "cancelled" -> cancelTimeouts();
        case "hooks" -> leaveHooks();
        case "permits" -> awaitPermits();
        case "executors" -> forgetExecutors();
        case "monitor" -> queueUp(Troubles::enterMonitor);
        default -> queueUp(new Ledger()::post);
      }
    }
  }

  private static Cache<Integer, byte[]> caffeine(int maximum) {
    return Caffeine.newBuilder().maximumSize(maximum).executor(Runnable::run).build();
  }

  private static void fill(Map<Integer, byte[]> entries) {
    cache = entries;
    for (int key = 0; key < ENTRIES; key++) {
      cache.put(key, new byte[1_000]);
    }
  }

  private static void scheduleTimeouts() {
    timer = Executors.newScheduledThreadPool(1);
    for (int i = 0; i < 2_000; i++) {
      timer.schedule(Troubles::hang, 1, TimeUnit.DAYS);
    }
  }

  private static void cancelTimeouts() {
    timer = Executors.newScheduledThreadPool(1);
    timer.schedule(Troubles::hang, 1, TimeUnit.HOURS);
    for (int i = 0; i < ENTRIES; i++) {
      timer.schedule(Troubles::hang, 1, TimeUnit.DAYS).cancel(false);
    }
  }

  private static void leaveHooks() throws IOException {
    try (URLClassLoader plugin = new URLClassLoader(new URL[0])) {
      Thread hook = new Thread(Troubles::hang);
      hook.setContextClassLoader(plugin);
      Runtime.getRuntime().addShutdownHook(hook);
    }
  }

  private static void awaitPermits() throws InterruptedException {
    Semaphore permits = new Semaphore(0);
    for (int i = 0; i < 200; i++) {
      new Thread(() -> handle(permits, new byte[100_000])).start();
    }
    while (permits.getQueueLength() < 200) {
      Thread.sleep(1);
    }
  }

  private static void handle(Semaphore permits, byte[] request) {
    permits.acquireUninterruptibly();
    KEPT.add(request);
  }

  private static void labelLiveObjects() {
    for (int i = 0; i < 2_000; i++) {
      Object key = new Object();
      KEPT.add(key);
      LABELS.put(key, List.of(key));
    }
  }

  private static void backUp(ExecutorService executor) {
    for (int i = 0; i < 2_000; i++) {
      CompletableFuture.runAsync(new Upload(), executor);
    }
  }

  private static void forgetExecutors() {
    for (int i = 0; i < 120; i++) {
      Executors.newFixedThreadPool(1).execute(() -> {});
    }
  }

  private static void queueUp(Runnable work) throws InterruptedException {
    for (int i = 0; i < 12; i++) {
      Thread thread = new Thread(work);
      thread.start();
      while (thread.getState() == Thread.State.RUNNABLE) {
        Thread.sleep(1);
      }
    }
  }

  private static synchronized void enterMonitor() {
    hang();
  }

  private static void hang() {
    while (!Thread.interrupted()) {
      LockSupport.park();
    }
  }

  private static final class Upload implements Runnable {
    @Override
    public void run() {
      hang();
    }
  }

  private static final class Ledger {
    private final ReentrantLock lock = new ReentrantLock();

    void post() {
      lock.lock();
      hang();
    }
  }
}
