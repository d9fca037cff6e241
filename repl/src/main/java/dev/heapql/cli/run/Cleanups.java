package dev.heapql.cli.run;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** What must be done before the process ends, even if the thread that should do it is stuck. */
public final class Cleanups {
  private final Queue<Cleanup> pending = new ConcurrentLinkedQueue<>();

  Cleanups() {}

  /** An action that runs once: when it is closed, or else when the run ends. */
  public final class Cleanup implements AutoCloseable {
    private final Runnable action;
    private boolean started;

    private Cleanup(Runnable action) {
      this.action = action;
    }

    /** Waits for the action, if another thread is running it. */
    @Override
    public synchronized void close() {
      if (started) {
        return;
      }
      started = true;
      try {
        action.run();
      } finally {
        pending.remove(this);
      }
    }
  }

  public Cleanup add(Runnable action) {
    Cleanup cleanup = new Cleanup(action);
    pending.add(cleanup);
    return cleanup;
  }

  /** Runs what is pending, in order. One that fails does not keep the rest from running. */
  public void runAll() {
    Cleanup next = pending.peek();
    if (next != null) {
      try {
        next.close();
      } finally {
        runAll();
      }
    }
  }
}
