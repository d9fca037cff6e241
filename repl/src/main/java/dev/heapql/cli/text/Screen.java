package dev.heapql.cli.text;

/**
 * What a stream can show.
 *
 * @param width the number of columns
 */
public record Screen(int width, boolean colour) {
  /** A file or a pipe, where nothing is cut or coloured. */
  public static final Screen NONE = new Screen(Integer.MAX_VALUE, false);

  public boolean isTerminal() {
    return width != NONE.width;
  }

  public String paint(Style style, String text) {
    return colour ? style.apply(text) : text;
  }
}
