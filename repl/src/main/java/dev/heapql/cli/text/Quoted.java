package dev.heapql.cli.text;

import java.util.regex.Pattern;

/** Puts text into a query or a command line, where it stays text. */
public final class Quoted {
  private static final Pattern PLAIN_WORD = Pattern.compile("[\\w./=:,+@-]+");

  private Quoted() {}

  /** A string literal of the query language. */
  public static String forQuery(String text) {
    return '"' + Safe.line(text.replace("\\", "\\\\").replace("\"", "\\\"")) + '"';
  }

  /** One word of a POSIX shell. */
  public static String forShell(String text) {
    return PLAIN_WORD.matcher(text).matches() ? text : "'" + text.replace("'", "'\\''") + "'";
  }

  /** How a query names the object at an address. */
  public static String objectAt(long address) {
    return "object(" + Units.address(address) + ")";
  }
}
