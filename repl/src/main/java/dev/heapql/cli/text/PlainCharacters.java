package dev.heapql.cli.text;

/** The characters that a format writes as they are: printable ASCII, but for its own markup. */
public final class PlainCharacters {
  private final boolean[] isPlain = new boolean[0x80];

  private PlainCharacters() {}

  public static PlainCharacters except(String markup) {
    PlainCharacters plain = new PlainCharacters();
    for (int c = 0; c < plain.isPlain.length; c++) {
      plain.isPlain[c] = !Safe.isUnsafe(c) && markup.indexOf(c) < 0;
    }
    return plain;
  }

  boolean contains(char c) {
    return c < isPlain.length && isPlain[c];
  }
}
