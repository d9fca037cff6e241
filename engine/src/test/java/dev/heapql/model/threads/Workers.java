package dev.heapql.model.threads;

import java.util.concurrent.Callable;

/** Starts the threads of the programs here, and waits until they stand still. */
final class Workers {
  /** What a thread does. */
  interface Work {
    void run() throws Exception;
  }

  private Workers() {}

  static Thread start(String name, Work work) {
    Thread thread = new Thread(unchecked(work), name);
    thread.start();
    return thread;
  }

  /** By reflection, as the programs are compiled for Java 17. */
  static Thread startVirtual(String name, Work work) throws ReflectiveOperationException {
    Class<?> builder = Class.forName("java.lang.Thread$Builder");
    Object unnamed = Thread.class.getMethod("ofVirtual").invoke(null);
    Object named = builder.getMethod("name", String.class).invoke(unnamed, name);
    return (Thread) builder.getMethod("start", Runnable.class).invoke(named, unchecked(work));
  }

  /** Starts a thread, and returns once it waits or is blocked. */
  static Thread stall(String name, Work work) throws Exception {
    return stalled(start(name, work));
  }

  static Thread stalled(Thread thread) throws Exception {
    until(
        () -> thread.getState() != Thread.State.RUNNABLE && thread.getState() != Thread.State.NEW);
    return thread;
  }

  static void until(Callable<Boolean> condition) throws Exception {
    while (!condition.call()) {
      Thread.sleep(5);
    }
  }

  static void sleepForever() {
    try {
      Thread.sleep(Long.MAX_VALUE);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  /** A failure ends the program, which would otherwise wait for the thread in vain. */
  private static Runnable unchecked(Work work) {
    return () -> {
      try {
        work.run();
      } catch (Exception e) {
        System.err.println(Thread.currentThread().getName() + " failed: " + e);
        Runtime.getRuntime().halt(1);
      }
    };
  }
}
