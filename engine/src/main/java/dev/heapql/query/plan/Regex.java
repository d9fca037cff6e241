package dev.heapql.query.plan;

import dev.heapql.grammar.QueryError;
import dev.heapql.grammar.Span;
import dev.heapql.regex.TextPattern;
import dev.heapql.regex.UnsupportedPattern;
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
  }

  public static TextPattern compile(String source, boolean extractsGroup, @Nullable Span span) {
    if (source.length() > MAX_LENGTH) {
      throw new QueryError(
          span, "a regular expression may have at most " + MAX_LENGTH + " characters");
    }
    try {
      return new TextPattern(source, extractsGroup);
    } catch (PatternSyntaxException e) {
      String hint = source.startsWith("*") ? "Any text is written '.*'." : "";
      throw new QueryError(
          span,
          "this is no regular expression: " + e.getDescription().toLowerCase(Locale.ROOT),
          hint);
    } catch (UnsupportedPattern e) {
      throw new QueryError(span, "a regular expression may not have " + e.getMessage());
    }
  }

  public String source() {
    return source;
  }

  /** Whether the whole text matches. */
  public boolean matches(String text) {
    return pattern.matches(text);
  }
}
