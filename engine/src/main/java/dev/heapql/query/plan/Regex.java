package dev.heapql.query.plan;

import dev.heapql.grammar.QueryError;
import dev.heapql.grammar.Span;
import dev.heapql.work.Job;
import dev.heapql.work.Lazy;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * A regular expression in Java's syntax, in which a dot matches a newline.
 *
 * <p>Java's engine is the fastest on ordinary patterns, but some take it exponential time or
 * overflow its stack. So it gets a budget, and beyond that RE2/J, which is slower but always
 * linear, takes over.
 */
public final class Regex {
  private static final long STEPS_PER_CHAR = 50;
  private static final long STEPS_AT_LEAST = 10_000;
  private static final int MAX_LENGTH = 10_000;
  private static final String METACHARACTERS = "\\^$.|?*+()[]{}";

  private final String source;
  private final @Nullable Span span;
  private final Pattern backtracking;
  private final Lazy<Optional<com.google.re2j.Pattern>> linear = new Lazy<>(this::compileLinear);
  private final @Nullable Predicate<String> literalTest;

  /** Text that any match contains, which is much quicker to look for. */
  private final String required;

  public Regex(String source, @Nullable Span span) {
    this.source = source;
    this.span = span;
    if (source.length() > MAX_LENGTH) {
      throw new QueryError(
          span, "a regular expression may have at most " + MAX_LENGTH + " characters");
    }
    try {
      this.backtracking = Pattern.compile(source, Pattern.DOTALL);
    } catch (PatternSyntaxException e) {
      String hint = source.startsWith("*") ? "Any text is written '.*'." : "";
      throw new QueryError(
          span,
          "this is no regular expression: " + e.getDescription().toLowerCase(Locale.ROOT),
          hint);
    }
    this.literalTest = literalTest(source);
    this.required = requiredText(source);
  }

  public String source() {
    return source;
  }

  /** Whether the whole text matches. */
  public boolean matches(String text) {
    if (literalTest != null) {
      return literalTest.test(text);
    }
    return text.contains(required) && run(text, Matcher::matches, com.google.re2j.Matcher::matches);
  }

  /** The first match's first group, or all of it if the pattern has none. */
  public @Nullable String extract(String text) {
    return run(
        text,
        matcher -> matcher.find() ? matcher.group(Math.min(1, matcher.groupCount())) : null,
        matcher -> matcher.find() ? matcher.group(Math.min(1, matcher.groupCount())) : null);
  }

  /** Replaces each match with a text, taken literally. */
  public String replace(String text, String replacement) {
    String literal = Matcher.quoteReplacement(replacement);
    return run(
        text, matcher -> matcher.replaceAll(literal), matcher -> matcher.replaceAll(literal));
  }

  private <T> T run(
      String text,
      Function<Matcher, @Nullable T> quick,
      Function<com.google.re2j.Matcher, @Nullable T> steady) {
    try {
      return quick.apply(backtracking.matcher(new Metered(text)));
    } catch (OverBudget | StackOverflowError e) {
      Job.checkpoint();
      com.google.re2j.Pattern pattern =
          linear
              .get()
              .orElseThrow(
                  () ->
                      new QueryError(
                          span,
                          "this regular expression is too complex for a text of "
                              + text.length()
                              + " characters"));
      return steady.apply(pattern.matcher(text));
    }
  }

  private Optional<com.google.re2j.Pattern> compileLinear() {
    try {
      // RE2 reads an intersection of character classes as something else, and does not complain.
      return source.contains("&&")
          ? Optional.empty()
          : Optional.of(com.google.re2j.Pattern.compile(source, com.google.re2j.Pattern.DOTALL));
    } catch (com.google.re2j.PatternSyntaxException e) {
      return Optional.empty();
    }
  }

  /** Most patterns are some plain text, with or without {@code .*} on either side. */
  private static @Nullable Predicate<String> literalTest(String source) {
    boolean openStart = source.startsWith(".*");
    String rest = openStart ? source.substring(2) : source;
    boolean openEnd = rest.endsWith(".*");
    String body = openEnd ? rest.substring(0, rest.length() - 2) : rest;
    StringBuilder text = new StringBuilder();
    if (readLiteral(body, 0, text) < body.length()) {
      return null;
    }
    String literal = text.toString();
    if (openStart) {
      return openEnd ? subject -> subject.contains(literal) : subject -> subject.endsWith(literal);
    }
    return openEnd ? subject -> subject.startsWith(literal) : literal::equals;
  }

  /** The longest plain text outside all brackets, in a pattern simple enough to be sure of it. */
  private static String requiredText(String source) {
    if (source.contains("(?") || source.contains("[]") || source.contains("[^]")) {
      return "";
    }
    String longest = "";
    int groups = 0;
    int classes = 0;
    int position = 0;
    while (position < source.length()) {
      StringBuilder run = new StringBuilder();
      position = readLiteral(source, position, run);
      char next = position < source.length() ? source.charAt(position++) : '$';
      boolean lastIsOptional = next == '?' || next == '*' || next == '{';
      run.setLength(
          lastIsOptional && !run.isEmpty()
              ? run.offsetByCodePoints(run.length(), -1)
              : run.length());
      if (groups == 0 && classes == 0 && run.length() > longest.length()) {
        longest = run.toString();
      }
      if (next == '\\' && "dDsSwWbB".indexOf(source.charAt(position++)) < 0) {
        return "";
      }
      if (next == '[' || (next == ']' && classes > 0)) {
        classes += next == '[' ? 1 : -1;
      } else if (classes == 0 && next == '|' && groups == 0) {
        return "";
      } else if (classes == 0 && (next == '(' || next == ')')) {
        groups += next == '(' ? 1 : -1;
      } else if (classes == 0 && next == '{') {
        position = source.indexOf('}', position) + 1;
      }
    }
    return longest;
  }

  /** Appends the plain text that starts at a position, and returns where it ends. */
  private static int readLiteral(String source, int start, StringBuilder text) {
    int position = start;
    while (position < source.length()) {
      char c = source.charAt(position);
      boolean escaped =
          c == '\\'
              && position + 1 < source.length()
              && !Character.isLetterOrDigit(source.charAt(position + 1));
      if (!escaped && METACHARACTERS.indexOf(c) >= 0) {
        break;
      }
      text.append(escaped ? source.charAt(position + 1) : c);
      position += escaped ? 2 : 1;
    }
    return position;
  }

  private static final class OverBudget extends RuntimeException {
    private static final long serialVersionUID = 1;

    OverBudget() {
      super(null, null, false, false);
    }
  }

  /** A text that can be read only so many times. */
  private static final class Metered implements CharSequence {
    private final String text;
    private long budget;

    Metered(String text) {
      this.text = text;
      this.budget = STEPS_AT_LEAST + STEPS_PER_CHAR * text.length();
    }

    @Override
    public char charAt(int index) {
      if (--budget < 0) {
        throw new OverBudget();
      }
      return text.charAt(index);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.substring(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
