package dev.heapql.spark;

import dev.heapql.Column;
import dev.heapql.Heap;
import dev.heapql.HeapQlException;
import dev.heapql.Row;
import java.time.Duration;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads the text of an option as a query would, so that {@code 64MB} means the same in both. */
final class OptionLiterals {
  /** What may be one literal. Digits after a leading zero are an id, and stay text. */
  private static final Pattern LITERAL =
      Pattern.compile("(?!-?0\\d+$)-?\\d[\\w.]*|true|false|\"[^\"]*\"|'[^']*'");

  private OptionLiterals() {}

  /** A number, size, duration, boolean or quoted string. Anything else is the text itself. */
  static Object valueOrText(String text) {
    return evaluate(text).map(row -> row.get(0)).orElse(text);
  }

  static Optional<Duration> duration(String text) {
    return evaluate(text)
        .filter(row -> row.columns().get(0).type() == Column.Type.MILLISECONDS)
        .map(row -> Duration.ofMillis((long) row.getDouble("literal")));
  }

  private static Optional<Row> evaluate(String text) {
    if (!LITERAL.matcher(text).matches()) {
      return Optional.empty();
    }
    try (Heap none = Heap.none()) {
      return Optional.of(none.query("select (" + text + ") as literal").toList().get(0));
    } catch (HeapQlException notALiteral) {
      return Optional.empty();
    }
  }
}
