package dev.heapql.regex;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Patterns that use all of Java's syntax, and texts over the few characters that they mention. */
final class RandomPatterns {
  private static final List<String> ATOMS =
      words(
          """
          a a a a b b b c A é É 😀 . . 1 - ] } \\. \\\\ \\n \\r \\x61 \\x{1F600} \\u0062 \\0141 \\cJ
          \\d \\D \\s \\S \\w \\W \\v \\h \\X \\pL \\p{Lu} \\P{IsLatin} \\p{Alpha} \\Qa.\\E \\Q1\\E
          [ab] [^a] [a-c[0-9]] [a-z&&[^b]] []a] [^]] [\\]\\n] [\\Q]\\E] [[:alpha:]] [é😀]
          ^ $ \\b \\B \\A \\z \\Z (?<=a) (?<!a|bc) (?<=^.{1,2})
          """);
  private static final List<String> FLAGS =
      words("(?i) (?iu) (?U) (?m) (?-s) (?d) (?-i) (?x) (?i-s)");
  private static final List<String> OPENINGS = words("( ( ( (?: (?: (?= (?! (?> (?i:");
  private static final List<String> QUANTIFIERS = words("* * + + ? ? {2} {0,2} {1,3} {2,} {0}");
  private static final List<String> CHARACTERS =
      List.of(
          "a", "a", "a", "a", "a", "b", "b", "b", "c", "A", "é", "É", "1", ".", " ", "]", "\n",
          "\r", "\u000B", "😀");

  private final Random random;

  RandomPatterns(long seed) {
    this.random = new Random(seed);
  }

  String pattern() {
    String plain = alternation(3);
    // Groups in loops may keep stale text in Java, so a reference is to one that is in none.
    return random.nextInt(8) == 0 ? "(" + atom(0) + "*)" + plain + pick(words("\\1 \\1+")) : plain;
  }

  String text() {
    int alphabet = random.nextBoolean() ? 8 : CHARACTERS.size();
    return random
        .ints(random.nextInt(9), 0, alphabet)
        .mapToObj(CHARACTERS::get)
        .collect(Collectors.joining());
  }

  private String alternation(int depth) {
    return IntStream.range(0, random.nextInt(3) == 0 ? 2 : 1)
        .mapToObj(branch -> sequence(depth))
        .collect(Collectors.joining("|"));
  }

  private String sequence(int depth) {
    StringBuilder sequence = new StringBuilder(random.nextInt(8) == 0 ? pick(FLAGS) : "");
    for (int parts = random.nextInt(4); parts > 0; parts--) {
      sequence.append(random.nextInt(30) == 0 ? " " : "").append(atom(depth));
      if (random.nextBoolean()) {
        sequence.append(pick(QUANTIFIERS)).append(pick(List.of("", "", "", "?", "+")));
      }
    }
    return sequence.toString();
  }

  private String atom(int depth) {
    if (depth > 0 && random.nextInt(3) == 0) {
      return pick(OPENINGS) + alternation(depth - 1) + ")";
    }
    return pick(random.nextBoolean() ? ATOMS : List.of("a", "b", "."));
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static List<String> words(String text) {
    return List.of(text.strip().split("\\s+"));
  }
}
