package dev.heapql.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.Heap;
import dev.heapql.HeapObject;
import dev.heapql.HeapOptions;
import dev.heapql.Row;
import dev.heapql.query.Tables.Thing;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Compares random window queries with SQL's definitions, worked out anew for each row that is
 * checked. {@code -Dqueries=N} tries more.
 */
class WindowTest {
  private static final int ROWS_CHECKED = 12;

  /** A row of {@code Thing t, Tag g}, which is known by its number {@code n}. */
  private record Pair(Thing thing, Thing tag) {
    long number() {
      return thing.id() * 5 + tag.id();
    }
  }

  /** An expression, and its value for a row. */
  private record Value(String text, Function<Pair, Object> of) {}

  /** A window function, and its value for a row among all. */
  private record Call(String text, Function<Pair, Object> of) {}

  private static final Value UNIQUE = new Value("t.id * 5 + g.id", Pair::number);
  private static final Value COLOUR = new Value("to_text(t.colour)", row -> row.thing().colour());
  private static final List<Value> NUMBERS =
      List.of(
          new Value("t.number", row -> row.thing().number()),
          new Value("t.box", row -> row.thing().box()),
          new Value("t.id", row -> row.thing().id()),
          new Value("t.number * 0.1", row -> row.thing().number() * 0.1));
  private static final List<Value> KEYS =
      Stream.concat(
              NUMBERS.stream(),
              Stream.of(
                  COLOUR,
                  new Value("t.text", row -> row.thing().text()),
                  new Value("g.id", row -> row.tag().id())))
          .toList();

  private final Tables tables = new Tables();

  @Test
  void windowFunctionsGiveWhatTheirDefinitionsDo(@TempDir Path folder) {
    Path dump = tables.writeTo(folder.resolve("tables.hprof"));
    try (Heap roomy = Heap.open(dump, HeapOptions.defaults().withThreads(4));
        Heap spilling = Heap.open(dump, HeapOptions.defaults().withThreads(1).withQueryMemory(0))) {
      for (int seed = 0; seed < Integer.getInteger("queries", 44); seed++) {
        check(seed % 2 == 0 ? roomy : spilling, seed);
      }
    }
  }

  /** The items with the tags span several blocks of a sort, and the owners fit in one batch. */
  private void check(Heap heap, int seed) {
    Random random = new Random(seed);
    Tables.Table table = seed % 11 == 0 ? tables.items : tables.owners;
    List<Pair> rows =
        table.things().stream()
            .flatMap(thing -> tables.tags.things().stream().map(tag -> new Pair(thing, tag)))
            .toList();
    List<Call> calls = Stream.generate(() -> call(random, rows)).limit(3).toList();
    // A filter outside the windows must not change what they see.
    boolean filtered = random.nextBoolean();
    String query =
        "select * from (select %s n, %s colour, %s from %s t, Tag g)%s"
            .formatted(
                UNIQUE.text(),
                COLOUR.text(),
                calls.stream().map(Call::text).collect(Collectors.joining(", ")),
                table.name(),
                filtered ? " where colour = 'RED'" : "");
    List<Pair> expected =
        rows.stream().filter(row -> !filtered || "RED".equals(row.thing().colour())).toList();

    Map<Object, Row> actual =
        heap.query(query).stream().collect(Collectors.toMap(row -> row.get(0), row -> row));

    assertThat(actual.size()).as(query).isEqualTo(expected.size());
    for (int i = 0; i < ROWS_CHECKED; i++) {
      Pair row = any(random, expected);
      for (int column = 0; column < calls.size(); column++) {
        assertThat(comparable(actual.get(row.number()).get(column + 2)))
            .as("seed %d, row %d, call %d: %s", seed, row.number(), column, query)
            .isEqualTo(comparable(calls.get(column).of().apply(row)));
      }
    }
  }

  private static Call call(Random random, List<Pair> rows) {
    Value value = any(random, KEYS);
    Value number = any(random, NUMBERS);
    int offset = random.nextInt(4);
    int kind = random.nextInt(12);
    boolean needsTotalOrder = kind < 5;
    Window window = new Window(random, rows, needsTotalOrder);
    return switch (kind) {
      case 0 -> window.call("row_number()", row -> window.before(row).size() + 1L);
      case 1 ->
          window.call(
              "lag(%s, %d)".formatted(value.text(), offset),
              row -> window.shifted(row, -offset, value, null));
      case 2 ->
          window.call(
              "lead(%s, %d, t.id)".formatted(number.text(), offset),
              row -> window.shifted(row, offset, number, row.thing().id()));
      case 3 ->
          window.call(
              "first_value(" + value.text() + ")",
              row -> value.of().apply(window.frame(row).get(0)));
      case 4 ->
          window.call(
              "last_value(" + value.text() + ")",
              row -> value.of().apply(window.frame(row).get(window.frame(row).size() - 1)));
      case 5 -> window.call("rank()", row -> window.before(row).size() + 1L);
      case 6 ->
          window.call(
              "dense_rank()",
              row -> window.before(row).stream().map(window::orderValues).distinct().count() + 1);
      case 7 -> window.aggregate("count", value, values -> (long) values.size());
      case 8 -> window.aggregate("sum", number, WindowTest::sum);
      case 9 ->
          window.aggregate(
              "avg", number, values -> values.isEmpty() ? null : sum(values) / values.size());
      case 10 ->
          window.aggregate(
              "min", value, values -> values.stream().min(WindowTest::compare).orElse(null));
      default ->
          window.aggregate(
              "max", value, values -> values.stream().max(WindowTest::compare).orElse(null));
    };
  }

  /** A random window over all the rows. */
  private static final class Window {
    private static final String TO_ROW = " rows between unbounded preceding and current row";
    private static final String WHOLE = " rows between unbounded preceding and unbounded following";

    private final List<Pair> rows;
    private final List<Value> partitionBy;
    private final List<Value> orderBy;
    private final List<String> orderTexts = new ArrayList<>();
    private final String frame;
    private Comparator<Pair> order = Comparator.comparingInt(row -> 0);

    Window(Random random, List<Pair> rows, boolean needsTotalOrder) {
      this.rows = rows;
      this.frame = any(random, List.of("", "", TO_ROW, WHOLE));
      this.partitionBy = someKeys(random);
      if (random.nextInt(3) == 0) {
        partitionBy.add(COLOUR);
      }
      this.orderBy = someKeys(random);
      if (needsTotalOrder || frame.equals(TO_ROW)) {
        orderBy.add(UNIQUE);
      }
      for (Value key : orderBy) {
        boolean descending = random.nextBoolean();
        Comparator<Object> values = descending ? (a, b) -> compare(b, a) : WindowTest::compare;
        order = order.thenComparing(key.of(), Comparator.nullsLast(values));
        orderTexts.add(key.text() + (descending ? " desc" : ""));
      }
    }

    Call call(String function, Function<Pair, Object> definition) {
      String partition = clause("partition by ", partitionBy.stream().map(Value::text).toList());
      String text =
          "%s over (%s %s%s)"
              .formatted(function, partition, clause("order by ", orderTexts), frame);
      return new Call(text, definition);
    }

    Call aggregate(String name, Value value, Function<List<Object>, Object> definition) {
      return call(
          name + "(" + value.text() + ")",
          row ->
              definition.apply(
                  frame(row).stream().map(value.of()).filter(Objects::nonNull).toList()));
    }

    List<Pair> before(Pair row) {
      return partition(row, other -> order.compare(other, row) < 0);
    }

    List<Pair> frame(Pair row) {
      return partition(row, other -> frame.equals(WHOLE) || order.compare(other, row) <= 0);
    }

    Object shifted(Pair row, int offset, Value value, Object otherwise) {
      List<Pair> all = partition(row, other -> true);
      int position = before(row).size() + offset;
      return position >= 0 && position < all.size()
          ? value.of().apply(all.get(position))
          : otherwise;
    }

    List<Object> orderValues(Pair row) {
      return valuesOf(orderBy, row);
    }

    private List<Pair> partition(Pair row, Predicate<Pair> test) {
      List<Object> key = valuesOf(partitionBy, row);
      return rows.stream()
          .filter(other -> test.test(other) && valuesOf(partitionBy, other).equals(key))
          .sorted(order)
          .toList();
    }

    private static List<Object> valuesOf(List<Value> keys, Pair row) {
      return keys.stream().map(key -> key.of().apply(row)).toList();
    }

    private static List<Value> someKeys(Random random) {
      return Stream.generate(() -> any(random, KEYS))
          .limit(random.nextInt(3))
          .collect(Collectors.toCollection(ArrayList::new));
    }

    private static String clause(String words, List<String> keys) {
      return keys.isEmpty() ? "" : words + String.join(", ", keys);
    }
  }

  private static double sum(List<Object> numbers) {
    return numbers.stream()
        .map(number -> new BigDecimal(((Number) number).doubleValue()))
        .reduce(BigDecimal.ZERO, BigDecimal::add)
        .doubleValue();
  }

  private static int compare(Object a, Object b) {
    return a instanceof Number number
        ? Double.compare(number.doubleValue(), ((Number) b).doubleValue())
        : ((String) a).compareTo((String) b);
  }

  private static Object comparable(Object cell) {
    Object value = cell instanceof HeapObject object ? object.value() : cell;
    return value instanceof Number number ? (Object) number.doubleValue() : value;
  }

  private static <T> T any(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
