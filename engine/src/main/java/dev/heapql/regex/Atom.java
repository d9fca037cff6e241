package dev.heapql.regex;

import dev.heapql.work.Lazy;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A part of a pattern that Java matches. Any number of threads may use it. */
final class Atom {
  static final int NO_MATCH = -1;

  private static final byte UNKNOWN = 0;
  private static final byte MEMBER = 1;
  private static final byte OTHER = 2;

  private final Lazy<Pattern> pattern;

  /** What Java said of each Latin-1 character. Threads that race write the same answer. */
  private final byte[] answers = new byte[256];

  Atom(String source) {
    this.pattern = new Lazy<>(() -> Pattern.compile(source, Pattern.DOTALL));
  }

  /** For a character class, whether a code point is in it. */
  boolean contains(int codePoint) {
    if (codePoint >= answers.length) {
      return ask(codePoint);
    }
    byte answer = answers[codePoint];
    if (answer == UNKNOWN) {
      answer = ask(codePoint) ? MEMBER : OTHER;
      answers[codePoint] = answer;
    }
    return answer == MEMBER;
  }

  /** Where a match that starts at a position ends. It sees the text on both sides. */
  int endOfMatch(String text, int position) {
    Matcher matcher =
        pattern
            .get()
            .matcher(MeteredText.unlimited(text))
            .useTransparentBounds(true)
            .useAnchoringBounds(false)
            .region(position, text.length());
    return matcher.lookingAt() ? matcher.end() : NO_MATCH;
  }

  private boolean ask(int codePoint) {
    return pattern.get().matcher(Character.toString(codePoint)).matches();
  }
}
