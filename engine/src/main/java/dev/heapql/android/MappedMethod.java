package dev.heapql.android;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A line of a mapping file about a method, which Shark's reader skips. A number that the line lacks
 * is {@link #ABSENT}.
 *
 * @param name with its class before it, if it was inlined from another
 * @param first like {@code last}, a line in the obfuscated code
 */
record MappedMethod(
    String name, String dumped, int first, int last, int originalFirst, int originalLast) {
  private static final int ABSENT = -1;

  /** As in {@code 8:10:void run(int):31:33 -> c}. */
  private static final Pattern LINE =
      Pattern.compile(
          "(?:(\\d{1,9}):(\\d{1,9}):)?\\S+ ([^\\s(]+)\\([^)]*\\)(?::(\\d{1,9})(?::(\\d{1,9}))?)? -> (\\S+)");

  static Optional<MappedMethod> parse(String line) {
    Matcher parts = LINE.matcher(line);
    return parts.matches()
        ? Optional.of(
            new MappedMethod(
                parts.group(3),
                parts.group(6),
                number(parts, 1),
                number(parts, 2),
                number(parts, 4),
                number(parts, 5)))
        : Optional.empty();
  }

  /** Whether a line has a class before the method's name. Far cheaper than parsing it. */
  static boolean namesClass(String line) {
    int arguments = line.indexOf('(');
    return line.lastIndexOf('.', arguments) > line.lastIndexOf(' ', arguments);
  }

  boolean isInlinedInto(MappedMethod next) {
    return first != ABSENT
        && first == next.first
        && last == next.last
        && dumped.equals(next.dumped);
  }

  boolean covers(int line) {
    return first != ABSENT && line >= first && line <= last;
  }

  int originalLine(int line) {
    if (originalFirst == ABSENT) {
      return line;
    }
    boolean lineForLine = originalLast - originalFirst == last - first;
    return lineForLine ? originalFirst + line - first : originalFirst;
  }

  String simpleName() {
    return name.substring(name.lastIndexOf('.') + 1);
  }

  String owner(String container) {
    return name.contains(".") ? name.substring(0, name.lastIndexOf('.')) : container;
  }

  private static int number(Matcher parts, int group) {
    return parts.group(group) == null ? ABSENT : Integer.parseInt(parts.group(group));
  }
}
