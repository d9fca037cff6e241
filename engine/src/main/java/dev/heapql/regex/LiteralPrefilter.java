package dev.heapql.regex;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The literal text in a pattern, which is much quicker to look for than the pattern is to match.
 */
final class LiteralPrefilter {

  private LiteralPrefilter() {}

  /** A test of the whole text, if the pattern is a literal, with or without {@code .*} around. */
  static @Nullable Predicate<String> wholeTest(RegexNode pattern) {
    List<RegexNode> parts = partsOf(pattern);
    boolean openStart = !parts.isEmpty() && isAnyText(parts.get(0));
    List<RegexNode> rest = parts.subList(openStart ? 1 : 0, parts.size());
    boolean openEnd = !rest.isEmpty() && isAnyText(rest.get(rest.size() - 1));
    List<String> runs = runsIn(rest.subList(0, rest.size() - (openEnd ? 1 : 0)));
    if (runs.size() > 1) {
      return null;
    }
    String literal = runs.get(0);
    if (openStart) {
      return openEnd ? text -> text.contains(literal) : text -> text.endsWith(literal);
    }
    return openEnd ? text -> text.startsWith(literal) : literal::equals;
  }

  /** The longest text that every match is known to contain. */
  static String required(RegexNode pattern) {
    return runsIn(partsOf(pattern)).stream()
        .max(Comparator.comparingInt(String::length))
        .orElse("");
  }

  /** Whether it is {@code .*}, greedy or not. */
  private static boolean isAnyText(RegexNode part) {
    return part instanceof RegexNode.Repeat repeat
        && repeat.min() == 0
        && repeat.max() == RegexNode.UNBOUNDED
        && repeat.body() instanceof RegexNode.CharClass one
        && one.source().equals(RegexNode.CharClass.ANY.source());
  }

  private static List<RegexNode> partsOf(RegexNode pattern) {
    return pattern instanceof RegexNode.Sequence sequence ? sequence.parts() : List.of(pattern);
  }

  /** The texts before, between and after the parts that are not literal. */
  private static List<String> runsIn(List<RegexNode> parts) {
    List<String> runs = new ArrayList<>();
    StringBuilder run = new StringBuilder();
    for (RegexNode part : parts) {
      if (part instanceof RegexNode.CharClass one && one.literal() != RegexNode.NO_LITERAL) {
        run.appendCodePoint(one.literal());
      } else {
        runs.add(run.toString());
        run.setLength(0);
      }
    }
    runs.add(run.toString());
    return runs;
  }
}
