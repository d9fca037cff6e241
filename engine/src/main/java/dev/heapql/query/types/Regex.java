package dev.heapql.query.types;

import dev.heapql.ErrorCode;
import dev.heapql.grammar.Span;
import dev.heapql.regex.TextPattern;
import dev.heapql.regex.UnsupportedPattern;
import dev.heapql.work.QueryError;
import java.util.Locale;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** A regular expression in a query, whose faults are reported where it is written. */
public final class Regex {
  private static final int MAX_LENGTH = 10_000;

  private final String source;
  private final TextPattern pattern;

  /** One that is matched against whole texts. */
  public Regex(String source, @Nullable Span span) {
    this.source = source;
    this.pattern = compile(source, /* extractsGroup= */ false, span);
    if (pattern.hasDollarWithinName()) {
      throw new QueryError(
          ErrorCode.INVALID_PATTERN,
          span,
          "a '$' in the middle of a pattern is the end of the text to Java, and a dollar sign to MAT",
          "Write \\$ for the sign, as in a nested class's name, or \\Z for the end.");
    }
  }

  public static TextPattern compile(String source, boolean extractsGroup, @Nullable Span span) {
    if (source.length() > MAX_LENGTH) {
      throw new QueryError(
          ErrorCode.LIMIT_EXCEEDED,
          span,
          "a regular expression may have at most " + MAX_LENGTH + " characters");
    }
    try {
      return new TextPattern(source, extractsGroup);
    } catch (PatternSyntaxException e) {
      throw new QueryError(
          ErrorCode.INVALID_PATTERN,
          span,
          "this is no regular expression: " + e.getDescription().toLowerCase(Locale.ROOT),
          hintFor(source));
    } catch (UnsupportedPattern e) {
      throw new QueryError(
          ErrorCode.INVALID_PATTERN, span, "a regular expression may not have " + e.getMessage());
    }
  }

  private static String hintFor(String malformed) {
    if (malformed.contains("[]")) {
      return "The brackets of an array are written \\[\\].";
    }
    return malformed.startsWith("*") ? "Any text is written '.*'." : "";
  }

  public String source() {
    return source;
  }

  /** Whether the whole text matches. */
  public boolean matches(String text) {
    return pattern.matches(text);
  }
}
