package dev.heapql.cli.run;

import static java.util.Objects.requireNonNull;

import dev.heapql.cli.format.Format;
import dev.heapql.grammar.Expr;
import dev.heapql.grammar.Lexeme;
import dev.heapql.grammar.ParseError;
import dev.heapql.grammar.Statement;
import dev.heapql.grammar.Syntax;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Reads the values that users give to flags and settings. */
public final class OptionValues {
  private OptionValues() {}

  public static Format format(String name) {
    return Format.named(name)
        .orElseThrow(
            () ->
                Failure.usage(
                    "there is no format '" + name + "'",
                    "The formats are " + String.join(", ", Format.names()) + "."));
  }

  public static int wholeNumber(String setting, String text) {
    try {
      return Integer.parseInt(text);
    } catch (NumberFormatException e) {
      throw Failure.usage(setting + " takes a whole number, not '" + text + "'");
    }
  }

  /** A duration as a query spells it. A bare number counts seconds, and {@code m} is a minute. */
  public static Duration duration(String text) {
    String spelt = text.replaceFirst("(?<=\\d)m$", "min").replaceFirst("(?<=\\d)$", "s");
    return literal(spelt)
        .filter(literal -> literal.unit() == Expr.Unit.MILLISECONDS)
        .map(literal -> Math.ceil(((Number) requireNonNull(literal.value())).doubleValue()))
        .map(millis -> Duration.ofMillis(millis.longValue()))
        .orElseThrow(
            () -> Failure.usage("'" + text + "' is not a duration, such as 500ms, 30s or 5min"));
  }

  /** What a query would take for a number, boolean or quoted string is one. The rest is text. */
  public static Object parameter(String text) {
    if (text.matches("-?0\\d+")) {
      return text;
    }
    boolean negative = text.startsWith("-");
    Object value =
        literal(negative ? text.substring(1) : text).map(Expr.Literal::value).orElse(text);
    if (!negative) {
      return value;
    } else if (value instanceof Long whole) {
      return -whole;
    }
    return value instanceof Double decimal ? (Object) (-decimal) : text;
  }

  private static Optional<Expr.Literal> literal(String text) {
    if (Lexeme.of(text).size() != 1) {
      return Optional.empty();
    }
    try {
      List<Statement> statements = Syntax.parse(text);
      return statements.size() == 1
              && statements.get(0) instanceof Statement.Evaluate statement
              && statement.query() instanceof Expr.Literal literal
          ? Optional.of(literal)
          : Optional.empty();
    } catch (ParseError notALiteral) {
      return Optional.empty();
    }
  }
}
