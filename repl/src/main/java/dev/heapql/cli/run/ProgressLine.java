package dev.heapql.cli.run;

import dev.heapql.ProgressListener;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.concurrent.TimeUnit;

/** One line on a terminal that shows what a slow statement is waiting for, and leaves no trace. */
public final class ProgressLine implements ProgressListener {
  private static final long QUIET_NANOS = TimeUnit.MILLISECONDS.toNanos(200);
  private static final long REDRAW_NANOS = TimeUnit.MILLISECONDS.toNanos(80);
  private static final int BAR_WIDTH = 20;
  private static final String ERASE = "\r\033[K";

  private final PrintStream terminal;
  private final boolean enabled;
  private boolean awaited;
  private boolean drawn;
  private long nextDraw;

  ProgressLine(PrintStream terminal, boolean enabled) {
    this.terminal = terminal;
    this.enabled = enabled;
  }

  /** Says whether the user is waiting. Background work is not reported. */
  synchronized void setAwaited(boolean awaited) {
    this.awaited = awaited;
    clear();
  }

  @Override
  public synchronized void progress(String stage, double fraction) {
    if (fraction >= 1 && drawn) {
      terminal.print(ERASE);
      drawn = false;
    }
    if (!enabled || !awaited || fraction >= 1 || System.nanoTime() - nextDraw < 0) {
      return;
    }
    int filled = (int) (Math.max(0, fraction) * BAR_WIDTH);
    String bar = "█".repeat(filled) + "░".repeat(BAR_WIDTH - filled);
    terminal.print(ERASE + bar + " " + (int) (fraction * 100) + "% " + stage);
    drawn = true;
    nextDraw = System.nanoTime() + REDRAW_NANOS;
  }

  synchronized void clear() {
    if (drawn) {
      terminal.print(ERASE);
    }
    drawn = false;
    nextDraw = System.nanoTime() + QUIET_NANOS;
  }

  /** A stream that gets this line out of the way before each write. */
  OutputStream clearedBefore(OutputStream stream) {
    return new FilterOutputStream(stream) {
      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        clear();
        out.write(bytes, offset, length);
      }
    };
  }
}
