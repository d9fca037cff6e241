package dev.heapql.android.accepted;

import dev.heapql.hprof.RootKind;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A leaked class and its cause, as in {@code app.Cart: static Bus.listeners -> * (2)}. Users store
 * this text, so a change to it needs a new {@link AcceptedFile#VERSION}.
 *
 * @param steps the references to blame, from the root down. Never empty
 * @param ordinal from 1. It tells apart causes that differ only in what a {@code *} stands for
 */
public record LeakSignature(String leakedClass, List<String> steps, int ordinal) {
  /** Stands for code that has no name which lasts from one build to the next. */
  public static final String UNNAMED = "*";

  public static final String STATIC = "static ";

  private static final String ARROW = " -> ";
  private static final Pattern WHOLE =
      Pattern.compile("([^ :]+) ?: ?(.+?)(?: \\(([2-9]|[1-9]\\d{1,8})\\))?");

  public LeakSignature {
    steps = List.copyOf(steps);
  }

  /** Reads a text whose words are parted by single spaces. */
  public static Optional<LeakSignature> parse(String text) {
    Matcher parts = WHOLE.matcher(text);
    if (!parts.matches()) {
      return Optional.empty();
    }
    List<String> steps = List.of(parts.group(2).split(" ?-> ?", -1));
    int ordinal = parts.group(3) == null ? 1 : Integer.parseInt(parts.group(3));
    return isName(parts.group(1)) && steps.stream().allMatch(LeakSignature::isStep)
        ? Optional.of(new LeakSignature(parts.group(1), steps, ordinal))
        : Optional.empty();
  }

  /** A name from a dump may have any character, and must not end a line or start a comment. */
  public static String escape(String name) {
    StringBuilder escaped = new StringBuilder();
    for (int at = 0; at < name.length(); at++) {
      char character = name.charAt(at);
      escaped.append(isPlain(character) ? character : "%%%04X".formatted((int) character));
    }
    return escaped.isEmpty() ? UNNAMED : escaped.toString();
  }

  public LeakSignature withOrdinal(int number) {
    return new LeakSignature(leakedClass, steps, number);
  }

  @Override
  public String toString() {
    return leakedClass
        + ": "
        + String.join(ARROW, steps)
        + (ordinal > 1 ? " (" + ordinal + ")" : "");
  }

  /** Whether a step is {@code *}, or {@code Outer$*}. */
  static boolean isUnnamed(String step) {
    return step.endsWith(UNNAMED) && !step.startsWith(STATIC);
  }

  /** Whether a step is where a path starts, which no optimizer changes. */
  static boolean isOrigin(String step) {
    return step.startsWith(STATIC) || isRoot(step);
  }

  private static boolean isStep(String step) {
    String name = step.startsWith(STATIC) ? step.substring(STATIC.length()) : step;
    return isRoot(step) || isName(name);
  }

  private static boolean isRoot(String step) {
    return Arrays.stream(RootKind.values()).anyMatch(kind -> kind.description().equals(step));
  }

  private static boolean isName(String text) {
    return !text.isEmpty()
        && text.chars().allMatch(each -> isPlain((char) each) || each == '%' || each == '*');
  }

  private static boolean isPlain(char character) {
    return Character.isLetterOrDigit(character) || "._$|-[]".indexOf(character) >= 0;
  }
}
