package dev.heapql.cli.run;

/**
 * Which standard streams are terminals.
 *
 * @param width the terminal's columns
 */
public record Terminals(boolean in, boolean out, boolean err, int width) {
  public static final Terminals NONE = new Terminals(false, false, false, 80);

  /** Asks the launcher, since Java can tell only whether input and output are both terminals. */
  @SuppressWarnings("SystemConsoleNull") // The Windows launcher picks the console that can be null.
  public static Terminals detect() {
    String streams = System.getProperty("heapql.terminals");
    if (streams == null) {
      streams = System.console() == null ? "" : "012";
    }
    int width = Integer.getInteger("heapql.columns", 0);
    return new Terminals(
        streams.contains("0"),
        streams.contains("1"),
        streams.contains("2"),
        width > 0 ? width : NONE.width);
  }

  public Terminals withWidth(int columns) {
    return new Terminals(in, out, err, columns);
  }
}
