package dev.heapql.cli.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jline.utils.WCWidth;

/** Measures and fits text in terminal columns, of which a Chinese character takes two. */
public final class Widths {
  private static final Pattern FRAME =
      Pattern.compile("(?<call>[^(]+)(?<place>\\([^():]*(?<line>:\\d+)?\\))");
  private static final String ELLIPSIS = "…";

  /** A name that is too long for a line breaks before one of these. */
  private static final String BREAK_BEFORE = ".$@([/";

  private Widths() {}

  public static int of(String line) {
    int width = 0;
    for (int i = 0; i < line.length(); ) {
      int codePoint = line.codePointAt(i);
      width += of(codePoint);
      i += Character.charCount(codePoint);
    }
    return width;
  }

  private static int of(int codePoint) {
    // Latin text and our own arrows and lines need no table, so most runs never load one.
    boolean narrow =
        codePoint < 0x300
            || codePoint == '…'
            || (codePoint >= '←' && codePoint <= '↓')
            || (codePoint >= '─' && codePoint <= '▏');
    return narrow ? 1 : Math.max(0, WCWidth.wcwidth(codePoint));
  }

  /** The line, with an ellipsis in place of what does not fit. */
  public static String clip(String line, int width) {
    return endOfFit(line, 0, width) == line.length()
        ? line
        : line.substring(0, endOfFit(line, 0, width - 1)) + ELLIPSIS;
  }

  /**
   * Like {@link #clip}, but a qualified name first gives up its packages, as in {@code
   * j.u.HashMap}, and then its beginning: the end of such a name says the most.
   */
  public static String shorten(String line, int width) {
    if (of(line) <= width || !isQualifiedName(line)) {
      return clip(line, width);
    }
    Matcher frame = FRAME.matcher(line);
    if (frame.matches()) {
      return shortenFrame(frame, width);
    }
    String[] parts = line.split("\\.", -1);
    int packages = 0;
    while (packages < parts.length - 1 && Character.isLowerCase(parts[packages].charAt(0))) {
      parts[packages] = parts[packages].substring(0, 1);
      packages++;
      String abbreviated = String.join(".", parts);
      if (of(abbreviated) <= width) {
        return abbreviated;
      }
    }
    String simple = String.join(".", Arrays.asList(parts).subList(packages, parts.length));
    if (of(simple) <= width) {
      return simple;
    }
    int start = endOfFit(simple, 0, of(simple) - width + 1);
    return clip(ELLIPSIS + simple.substring(start), width);
  }

  /** The file's name goes first, as the class's mostly repeats it. The method's goes last. */
  private static String shortenFrame(Matcher frame, int width) {
    String call = frame.group("call");
    int simpleLength = of(call.replaceFirst("^([a-z]\\w*\\.)+", ""));
    String line = Objects.requireNonNullElse(frame.group("line"), "");
    String place = simpleLength + of(frame.group("place")) <= width ? frame.group("place") : line;
    int methodLength = of(call.substring(call.lastIndexOf('.')));
    return methodLength + of(place) < width
        ? shorten(call, width - of(place)) + place
        : shorten(call, width);
  }

  /** A class, an object such as {@code a.B@0x10}, or a method and its place in the source. */
  private static boolean isQualifiedName(String text) {
    String name = text.indexOf('(') < 0 ? text : text.substring(0, text.indexOf('('));
    return name.indexOf('.') > 0
        && !text.contains("..")
        && name.chars().anyMatch(Character::isUpperCase)
        && name.chars()
            .allMatch(c -> Character.isJavaIdentifierPart(c) || ".[]@/<>".indexOf(c) >= 0);
  }

  /** Breaks text into lines that fit: between words, or else between the parts of a name. */
  public static List<String> wrap(String text, int width) {
    List<String> lines = new ArrayList<>();
    for (String paragraph : text.split("\n", -1)) {
      int start = 0;
      do {
        int end = endOfLine(paragraph, start, width);
        lines.add(paragraph.substring(start, end));
        start = paragraph.startsWith(" ", end) ? end + 1 : end;
      } while (start < paragraph.length());
    }
    return lines;
  }

  private static int endOfLine(String text, int start, int width) {
    // With two columns at least one character fits, so wrapping always advances.
    int end = endOfFit(text, start, Math.max(2, width));
    if (end == text.length()) {
      return end;
    }
    int space = text.substring(start, end + 1).lastIndexOf(' ');
    if (space > 0 && startsWithWordThatFits(text, start + space + 1, width)) {
      return start + space;
    }
    int breakPoint = lastBreakPoint(text, start + space + 1, end);
    if (breakPoint >= 0) {
      return breakPoint;
    }
    return space > 0 ? start + space : end;
  }

  private static boolean startsWithWordThatFits(String text, int start, int width) {
    int end = endOfFit(text, start, width);
    return end == text.length() || text.substring(start, end + 1).contains(" ");
  }

  /** Where the last part of a name begins, after {@code start} and up to {@code end}, or -1. */
  private static int lastBreakPoint(String text, int start, int end) {
    for (int at = end; at > start; at--) {
      if (isBreakPoint(text.charAt(at))
          && !isBreakPoint(text.charAt(at - 1))
          && !isSuffix(text, at)) {
        return at;
      }
    }
    return -1;
  }

  private static boolean isBreakPoint(char c) {
    return BREAK_BEFORE.indexOf(c) >= 0;
  }

  /** The number in {@code this$0} or {@code Main$1} belongs to what it follows. */
  private static boolean isSuffix(String text, int at) {
    return text.charAt(at) == '$'
        && at + 1 < text.length()
        && Character.isDigit(text.charAt(at + 1));
  }

  private static int endOfFit(String text, int start, int width) {
    int used = 0;
    int end = start;
    while (end < text.length()) {
      int codePoint = text.codePointAt(end);
      used += of(codePoint);
      if (used > width) {
        break;
      }
      end += Character.charCount(codePoint);
    }
    return end;
  }
}
