package dev.heapql.grammar;

import java.util.HexFormat;
import java.util.Locale;

/** Reads the values of number and string tokens. */
public final class Literals {
  private static final int MAX_DIGITS = 40;

  private Literals() {}

  /**
   * Reads a decimal or hex number, a size or a duration.
   *
   * @throws ParseError if it is malformed or too large
   */
  public static Expr.Literal number(Span span) {
    String text = span.text().replace("_", "").toLowerCase(Locale.ROOT);
    try {
      if (text.length() <= MAX_DIGITS) {
        return text.startsWith("0x")
            ? new Expr.Literal(Long.parseUnsignedLong(text.substring(2), 16), Expr.Unit.HEX, span)
            : decimal(text, span);
      }
    } catch (NumberFormatException | ArithmeticException e) {
      // Reported below, like a number with too many digits.
    }
    throw new ParseError(span, "'" + span.text() + "' is not a number that fits in 64 bits");
  }

  private static Expr.Literal decimal(String text, Span span) {
    int digitsEnd = text.length();
    while (digitsEnd > 0 && Character.isLetter(text.charAt(digitsEnd - 1))) {
      digitsEnd--;
    }
    String digits = text.substring(0, digitsEnd);
    double amount = Double.parseDouble(digits);
    if (Double.isInfinite(amount)) {
      throw new ArithmeticException();
    }
    boolean whole = digits.indexOf('.') < 0 && digits.indexOf('e') < 0;
    return switch (text.substring(digitsEnd)) {
      case "", "l" ->
          new Expr.Literal(
              whole ? (Object) Long.parseLong(digits) : (Object) amount, Expr.Unit.NONE, span);
      case "f", "d" -> new Expr.Literal(amount, Expr.Unit.NONE, span);
      case "b" -> size(amount, 0, span);
      case "k", "kb", "kib" -> size(amount, 10, span);
      case "mb", "mib" -> size(amount, 20, span);
      case "gb", "gib" -> size(amount, 30, span);
      case "tb", "tib" -> size(amount, 40, span);
      case "ns" -> duration(amount / 1_000_000, span);
      case "us" -> duration(amount / 1_000, span);
      case "ms" -> duration(amount, span);
      case "s" -> duration(amount * 1_000, span);
      case "min" -> duration(amount * 60_000, span);
      case "h" -> duration(amount * 3_600_000, span);
      case "day", "days" -> duration(amount * 86_400_000, span);
      default ->
          throw new ParseError(
              span,
              "'" + span.text() + "' has an unknown unit",
              "Sizes end in B, KB, MB, GB or TB, and durations in ns, us, ms, s, min, h or days.");
    };
  }

  private static Expr.Literal size(double amount, int powerOfTwo, Span span) {
    double bytes = Math.scalb(amount, powerOfTwo);
    if (bytes >= (double) Long.MAX_VALUE) {
      throw new ArithmeticException();
    }
    return new Expr.Literal(Math.round(bytes), Expr.Unit.BYTES, span);
  }

  private static Expr.Literal duration(double millis, Span span) {
    boolean whole = millis == Math.rint(millis) && millis < (double) Long.MAX_VALUE;
    return new Expr.Literal(
        whole ? (Object) (long) millis : (Object) millis, Expr.Unit.MILLISECONDS, span);
  }

  /** Strips a string's quotes. An unknown escape keeps its backslash, as patterns need. */
  static String string(String token) {
    char quote = token.charAt(0);
    StringBuilder value = new StringBuilder();
    int position = 1;
    while (position < token.length() - 1) {
      char c = token.charAt(position);
      if (c == '\\') {
        position = appendEscape(token, position + 1, value);
      } else {
        value.append(c);
        position += c == quote ? 2 : 1;
      }
    }
    return value.toString();
  }

  /** Returns the position after the escape. */
  private static int appendEscape(String token, int position, StringBuilder value) {
    char c = token.charAt(position);
    int hexEnd = position + 5;
    if (c == 'u'
        && hexEnd < token.length()
        && token.substring(position + 1, hexEnd).chars().allMatch(HexFormat::isHexDigit)) {
      value.append((char) HexFormat.fromHexDigits(token, position + 1, hexEnd));
      return hexEnd;
    }
    switch (c) {
      case 'n' -> value.append('\n');
      case 'r' -> value.append('\r');
      case 't' -> value.append('\t');
      case '\\', '"', '\'' -> value.append(c);
      default -> value.append('\\').append(c);
    }
    return position + 1;
  }
}
