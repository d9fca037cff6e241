package dev.heapql.regex;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heapql.work.Cancelled;
import dev.heapql.work.Job;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds patterns to {@code java.util.regex}. {@code -Dpatterns=N} tries more random ones. */
class TextPatternTest {
  private static final int TEXTS_PER_PATTERN = 12;

  @Test
  void randomPatternsMatchAsInJava() {
    int matches = 0;
    int patterns = Integer.getInteger("patterns", 2500);
    for (int seed = 0; seed < patterns; seed++) {
      RandomPatterns random = new RandomPatterns(seed);
      String source = random.pattern();
      for (int i = 0; i < TEXTS_PER_PATTERN; i++) {
        // Java 17 fails on a back reference to a surrogate pair, if case is ignored.
        String text = source.contains("\\1") ? random.text().replace("😀", "") : random.text();
        matches += matchesAsInJava(source, text) ? 1 : 0;
      }
    }
    assertThat(matches).isGreaterThan(patterns);
  }

  private static boolean matchesAsInJava(String source, String text) {
    Matcher java = Pattern.compile(source, Pattern.DOTALL).matcher(text);
    TextPattern plain = new TextPattern(source, /* extractsGroup= */ false);
    TextPattern extracting = new TextPattern(source, /* extractsGroup= */ true);
    String title = source + " on " + text;
    boolean matches = java.matches();
    assertThat(plain.matches(text)).as(title).isEqualTo(matches);
    assertThat(plain.backtracker(text).matches()).as(title).isEqualTo(matches);

    String replaced = TextPattern.replace(plain.backtracker(text), text, "<>");
    String extracted = extracting.extract(extracting.backtracker(text), text);
    assertThat(plain.replace(text, "<>")).as(title).isEqualTo(replaced);
    assertThat(extracting.extract(text)).as(title).isEqualTo(extracted);
    // Java may start a match inside a surrogate pair. The check above covers the groups it gets
    // right.
    if (!text.contains("😀")) {
      assertThat(replaced).as(title).isEqualTo(java.replaceAll("<>"));
    }
    return matches;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ' ',
      textBlock =
          """
          [a-c[0-9]] 7 true
          [a-c[0-9]] 7] false
          [a-z&&[^b]] b false
          \\v '\n' true
          \\s '\u000B' true
          a$\\n 'a\n' true
          (?i)é É false
          (?iu)é É true
          (?!b). a true
          (?<=x)a a true
          a\\R\\Rb 'a\n\nb' true
          (?<n>a|b)\\k<n> bb true
          (?i)(a)\\1 aA true
          '(?x) a  b # c' ab true
          """)
  void aPatternHasOneMeaningAtAnyLength(String pattern, String ending, boolean expected) {
    TextPattern compiled = new TextPattern("(?:x|xy)*" + pattern, /* extractsGroup= */ false);
    for (int length : new int[] {10, 640, 6000, 200_000}) {
      assertThat(compiled.matches("x".repeat(length) + ending))
          .as("%d", length)
          .isEqualTo(expected);
    }
  }

  @Test
  void groupsAreExtractedAndMatchesReplacedInALongText() {
    String text = "ab".repeat(100_000) + "=42;";

    assertThat(new TextPattern("(?:a|bc?)+=(\\d+)", true).extract(text)).isEqualTo("42");
    assertThat(new TextPattern("(ab|\\d)+", true).extract(text)).isEqualTo("ab");
    assertThat(new TextPattern("(?:a|bc?)+|\\d", false).replace(text, "$")).isEqualTo("$=$$;");
  }

  @Test
  void aGroupKeepsNothingFromAnAttemptThatFailed() {
    assertThat(new TextPattern("(?=(a))ab|ac", true).extract("ac")).isNull();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "(a+)+[bc]",
        "(a|aa)*[bc]",
        "(a*)*[bc]",
        "(.*a){20}[bc]",
        ".*a.*a.*a.*[bc]",
        "a*?a*?[bc]"
      })
  void patternsThatExplodeInJavaTakeLinearWork(String pattern) {
    String text = "a".repeat(20_000);
    TextPattern compiled = new TextPattern(pattern, /* extractsGroup= */ false);

    assertThat(cancelledAfter(2000).call(() -> compiled.matches(text))).isFalse();
    assertThat(cancelledAfter(2000).call(() -> compiled.replace(text, ""))).isEqualTo(text);
  }

  static List<String> endlessPatterns() {
    return List.of("(a|aa)*\\1[bc]", "(?:" + "(?:|)".repeat(60) + "(?!))*");
  }

  @ParameterizedTest
  @MethodSource("endlessPatterns")
  void aSearchThatNeverEndsCanBeCancelled(String pattern) {
    TextPattern compiled = new TextPattern(pattern, /* extractsGroup= */ false);

    assertThatThrownBy(() -> cancelledAfter(50).call(() -> compiled.matches("a".repeat(200))))
        .isInstanceOf(Cancelled.class);
  }

  @ParameterizedTest
  @ValueSource(strings = {"\\Ga", "(?c)a", "((ab){1000}){1000}", "(?<=(a))b", "(?x)a{1, 2}"})
  void whatCouldNotBeMatchedAgainstEveryTextIsRefusedAtOnce(String pattern) {
    assertThatThrownBy(() -> new TextPattern(pattern, /* extractsGroup= */ true))
        .isInstanceOf(UnsupportedPattern.class);
  }

  /** Checkpoints come every few thousand steps, so they measure work where a clock would not. */
  private static Job cancelledAfter(int checkpoints) {
    AtomicInteger passed = new AtomicInteger();
    Runnable stop =
        () -> {
          if (passed.incrementAndGet() > checkpoints) {
            throw new Cancelled();
          }
        };
    return new Job(1, stop, (stage, fraction) -> {});
  }
}
