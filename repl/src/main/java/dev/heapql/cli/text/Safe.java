package dev.heapql.cli.text;

import java.util.HexFormat;

/**
 * Sanitizes text from a dump, by escaping the control characters that a terminal would interpret.
 */
public final class Safe {
  private Safe() {}

  /** The text on one line. */
  public static String line(String text) {
    return escape(text, "");
  }

  /** The text with its line breaks kept. */
  public static String lines(String text) {
    return escape(text, "\n");
  }

  /** The text with every unsafe character escaped as in Java, but for those in {@code exempt}. */
  public static String escape(String text, String exempt) {
    int first = 0;
    while (first < text.length() && !isUnsafe(text.charAt(first))) {
      first++;
    }
    if (first == text.length()) {
      return text;
    }
    StringBuilder escaped = new StringBuilder(text.length() + 8).append(text, 0, first);
    for (int i = first; i < text.length(); i++) {
      char c = text.charAt(i);
      if (isUnsafe(c) && exempt.indexOf(c) < 0) {
        escaped.append(toEscape(c));
      } else {
        escaped.append(c);
      }
    }
    return escaped.toString();
  }

  /** Control characters, those that reorder or break a line, and those that XML forbids. */
  public static boolean isUnsafe(int c) {
    if (c < 0xA0) {
      return c < ' ' || c >= 0x7F;
    }
    return (c >= 0x2028 && c <= 0x202E)
        || (c >= 0x2066 && c <= 0x2069)
        || c == 0xFFFE
        || c == 0xFFFF;
  }

  /** The character as a Java escape. */
  public static String toEscape(char c) {
    return switch (c) {
      case '\n' -> "\\n";
      case '\r' -> "\\r";
      case '\t' -> "\\t";
      default -> "\\u" + HexFormat.of().toHexDigits(c);
    };
  }
}
