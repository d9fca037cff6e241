package dev.heapql.cli.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heapql.cli.text.Safe;
import dev.heapql.cli.text.Screen;
import dev.heapql.cli.text.Style;
import dev.heapql.cli.text.TextOutput;
import dev.heapql.cli.text.Widths;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Map;
import java.util.Optional;

/** The standard streams and the environment: everything that a run knows of the world outside. */
public final class StdIo {
  private final InputStream in;
  private final TextOutput out;
  private final PrintStream err;
  private final Map<String, String> environment;
  private final ProgressLine progress;
  private volatile Terminals terminals;

  public StdIo(
      InputStream in,
      OutputStream out,
      OutputStream err,
      Terminals terminals,
      Map<String, String> environment) {
    this.in = in;
    this.err = new PrintStream(err, true, UTF_8);
    this.terminals = terminals;
    this.environment = environment;
    this.progress = new ProgressLine(this.err, terminals.err() && obeysEscapeCodes());
    this.out = new TextOutput(progress.clearedBefore(out));
  }

  public InputStream in() {
    return in;
  }

  /** Where results go. */
  public TextOutput out() {
    return out;
  }

  public ProgressLine progress() {
    return progress;
  }

  public Terminals terminals() {
    return terminals;
  }

  /** Follows a window that has been resized. */
  public void setWidth(int columns) {
    terminals = terminals.withWidth(columns);
  }

  /** A variable of the environment, if it is set and not empty. */
  public Optional<String> variable(String name) {
    return Optional.ofNullable(environment.get(name)).filter(value -> !value.isEmpty());
  }

  /** What standard output can show. */
  public Screen screen() {
    return terminals.out() ? terminalScreen() : Screen.NONE;
  }

  /** What the terminal can show, whichever streams lead to it. */
  public Screen terminalScreen() {
    return new Screen(terminals.width(), obeysEscapeCodes() && variable("NO_COLOR").isEmpty());
  }

  /** Tells the user something that is not a result, after the results so far. */
  public void tell(Style style, String label, String message) {
    out.flush();
    printMessage(style, label, message);
  }

  public void note(String note) {
    tell(Style.NOTE, "note: ", note);
  }

  public void remark(Remark remark) {
    tell(remark.isDoubt() ? Style.SUSPECT : Style.NOTE, remark.label(), remark.text());
  }

  public void report(Failure failure) {
    printMessage(Style.ERROR, "error: ", failure.getMessage());
    if (variable("HEAPQL_DEBUG").isPresent()) {
      failure.printStackTrace(err);
    }
  }

  private void printMessage(Style style, String label, String message) {
    Screen screen = terminals.err() ? terminalScreen() : Screen.NONE;
    String safe = Safe.lines(message);
    // A message of several lines may point a caret at the line above, which must not move.
    String body =
        safe.contains("\n")
            ? safe
            : String.join(
                "\n" + " ".repeat(label.length()),
                Widths.wrap(safe, screen.width() - label.length()));
    progress.clear();
    err.print(
        (label.isEmpty() ? screen.paint(style, body) : screen.paint(style, label) + body) + "\n");
  }

  private boolean obeysEscapeCodes() {
    return variable("TERM").map(term -> !term.equals("dumb")).orElse(false)
        || variable("WT_SESSION").isPresent();
  }
}
