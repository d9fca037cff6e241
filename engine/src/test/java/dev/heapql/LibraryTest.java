package dev.heapql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.query.Fixtures;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Uses the library as an embedding program does. {@link Fixtures#shop} has the data. */
class LibraryTest {
  @TempDir static Path folder;
  private static Path dump;

  private final Heap heap = Heap.open(dump);

  @BeforeAll
  static void writeDump() {
    dump = Fixtures.shop().writeTo(folder.resolve("the shop.hprof"));
  }

  @AfterEach
  void close() {
    heap.close();
  }

  @Test
  void aPreparedQueryRunsWithDifferentParameters() {
    Query over =
        heap.prepare("select id from Order where total > $least and status = $status")
            .with("status", "PAID");

    assertThat(ids(over.with("least", 50).run())).containsExactly(1L, 5L);
    assertThat(ids(over.with("least", 70.5).run())).containsExactly(1L);
    assertThat(failureOf(over::run)).hasMessage("the parameter $least has no value");
  }

  @Test
  void aParameterIsAValueAndNeverCode() {
    assertThat(heap.query("Customer where name = $name", Map.of("name", "x\" or true or \"")))
        .isEmpty();
  }

  @Test
  void parametersMayBeListsObjectsRowsAndClassNames() {
    HeapObject bo = only("Customer where name = 'bo'").object().orElseThrow();
    Result closed = heap.query("Order where closed");

    assertThat(
            ids(
                heap.query(
                    "select id from Order where id in $ids", Map.of("ids", List.of(2, 4, 9)))))
        .containsExactly(2L, 4L);
    assertThat(ids(heap.query("select id from Order where customer = $who", Map.of("who", bo))))
        .containsExactly(3L);
    assertThat(ids(heap.query("select id from $rows", Map.of("rows", closed))))
        .containsExactly(1L, 3L);
    assertThat(ids(heap.query("select id from instances($type)", Map.of("type", "RushOrder"))))
        .containsExactly(6L);
    assertThat(failureOf(() -> heap.set("who", Thread.currentThread())))
        .hasMessage("a query cannot use a java.lang.Thread");
  }

  @Test
  void rowsAndColumnsAreTyped() {
    Row row =
        only(
            "select id, total / 8 part, closed, status, customer, customer.points, @shallow, @address, class from Order limit 1");

    assertThat(row.columns().stream().map(column -> column.type().name()))
        .containsExactly(
            "NUMBER", "NUMBER", "BOOLEAN", "ANY", "ANY", "ANY", "BYTES", "ADDRESS", "TEXT");
    assertThat(row.get(0)).isEqualTo(1L);
    assertThat(row.getDouble("part")).isEqualTo(12.5);
    assertThat(row.getBoolean("closed")).isTrue();
    assertThat(row.getString("status")).isEqualTo("PAID");
    assertThat(row.getLong("points")).isEqualTo(10);
    assertThat(row.getObject("customer").className()).isEqualTo("shop.Customer");
    assertThat(heap.object(row.getLong("address")).orElseThrow().get("id")).isEqualTo(1L);
    assertThat(failureOf(() -> row.getLong("status")))
        .hasMessage("'status' is not a whole number in this row, but PAID");
    assertThat(failureOf(() -> row.get("nope")).hint()).startsWith("The columns are id, part,");
  }

  @Test
  void anObjectShowsItsFieldsSizesAndContent() {
    HeapObject order = only("Order where id = 1").object().orElseThrow();
    HeapObject tags = (HeapObject) order.get("tags");
    HeapObject byName = only("Store.BY_NAME").object().orElseThrow();

    assertThat(order.fieldNames())
        .containsExactly("id", "customer", "status", "total", "closed", "tags");
    assertThat(order.shallowSize()).isEqualTo(40);
    assertThat(order.retainedSize())
        .as("itself, a list, an array and two strings")
        .isEqualTo(40 + 24 + 24 + 2 * 48);
    assertThat(order.elements()).isEmpty();
    assertThat(tags.elements().orElseThrow()).map(String::valueOf).containsExactly("gift", "rush");
    assertThat(byName.entries().orElseThrow())
        .map(entry -> entry.getKey().toString())
        .containsExactlyInAnyOrder("ada", "bo", "cy", "di");
    assertThat(order).isEqualTo(heap.object(order.address()).orElseThrow());
    assertThat(order.has("totl")).isFalse();
    assertThat(failureOf(() -> order.get("totl")).hint()).isEqualTo("Did you mean 'total'?");
  }

  @Test
  void aPathRunsFromRootToTarget() {
    Row row = only("paths to RushOrder");
    HeapPath path = row.getPath("steps");

    assertThat(path.steps())
        .map(HeapPath.Step::reference)
        .containsExactly("", "static Store.ORDERS[5]");
    assertThat(path.target()).isEqualTo(row.object().orElseThrow());
    assertThat(path.toString()).contains("├─ class shop.Store", "╰→ shop.RushOrder@0x");
  }

  @Test
  void anErrorIsData() {
    HeapQlException error = failureOf(() -> heap.query("select 1;\nselect totl from Order"));

    assertThat(error.kind()).isEqualTo(HeapQlException.Kind.WRONG_QUERY);
    assertThat(error.position())
        .contains(new HeapQlException.Position(2, 8, 4, "select totl from Order"));
    assertThat(error.hint()).isEqualTo("Did you mean 'total'?");
    assertThat(failureOf(() -> Heap.open(folder.resolve("missing.hprof"))).kind())
        .isEqualTo(HeapQlException.Kind.UNREADABLE_INPUT);
  }

  @Test
  void aScriptStopsAtAFailedAssertionUnlessItsStatementsAreRunOneByOne() {
    Query script = heap.prepare("assert true;\nassert empty(RushOrder) 'a rush';\nselect 1");

    assertThat(script.run().message()).isEqualTo("a rush");
    assertThat(script.statements())
        .map(statement -> statement.line() + " " + statement.run().kind())
        .containsExactly("1 ASSERTION_PASSED", "2 ASSERTION_FAILED", "3 ROWS");
  }

  @Test
  void sessionsShareNoNames() {
    Session other = heap.newSession();
    heap.query("let answer = 42");
    other.set("answer", 7);

    assertThat(only("answer").get(0)).isEqualTo(42L);
    assertThat(other.query("answer").toList().get(0).get(0)).isEqualTo(7L);
    assertThat(heap.newSession().variables()).isEmpty();
  }

  @Test
  void aUserFunctionTakesAndGivesValues() {
    heap.define(
        "initial", arguments -> ((HeapObject) arguments.get(0)).get("name").toString().charAt(0));

    assertThat(only("select list(initial(c)) letters from Customer c").get("letters"))
        .isEqualTo(List.of("a", "b", "c", "d"));
    assertThat(failureOf(() -> heap.define("count", arguments -> 0)))
        .hasMessageContaining("built in");
  }

  @Test
  void aUserFunctionThatThrowsIsNamedAndKeptAsTheCause() {
    RuntimeException cause = new IllegalStateException("no rate");
    heap.define(
        "rate",
        arguments -> {
          throw cause;
        });

    assertThat(failureOf(() -> only("select rate()")))
        .hasMessage("rate() failed: no rate")
        .hasCause(cause);
  }

  @Test
  void oneHeapServesManyThreadsWhileItsIndexIsBuilt(@TempDir Path cache) throws Exception {
    List<String> queries =
        List.of(
            "select sum(retained) from Order",
            "select list(shape) from all paths to Customer",
            "select count(referrers(Customer))",
            "select list(holder) from strings()");
    List<String> expected = queries.stream().map(query -> only(query).toString()).toList();
    ExecutorService threads = Executors.newFixedThreadPool(8);
    try (Heap shared = Heap.open(dump, HeapOptions.defaults().withCacheDirectory(cache))) {
      List<Callable<String>> tasks =
          IntStream.range(0, 64)
              .<Callable<String>>mapToObj(
                  i -> () -> shared.query(queries.get(i % 4)).toList().get(0).toString())
              .toList();
      List<Future<String>> answers = threads.invokeAll(tasks);
      for (int i = 0; i < answers.size(); i++) {
        assertThat(answers.get(i).get()).isEqualTo(expected.get(i % 4));
      }
    } finally {
      threads.shutdown();
    }
  }

  @Test
  void everythingFailsClearlyAfterClose() {
    Result result = heap.query("Order");
    Query query = heap.prepare("Order");
    HeapObject list = only("Store.ORDERS").object().orElseThrow();
    Iterator<?> elements = list.elements().orElseThrow().iterator();
    heap.close();

    assertThat(
            Stream.<Runnable>of(
                () -> heap.query("select 1"),
                heap::newSession,
                heap::instanceCounts,
                heap::variables,
                query::run,
                result::toList,
                result::notes,
                list::className,
                list::value,
                list::retainedSize,
                elements::next))
        .allSatisfy(
            use -> assertThat(failureOf(use).kind()).isEqualTo(HeapQlException.Kind.CLOSED));
  }

  @Test
  void someQueriesNeedNoDump() {
    try (Heap none = Heap.none()) {
      assertThat(none.query("select 2KB n").toList().get(0).getLong("n")).isEqualTo(2048);
      assertThat(failureOf(() -> none.query("objects()").toList()))
          .hasMessage("this needs a heap dump, and none is open");
    }
  }

  @Test
  void theLayoutCanBeOverridden() {
    HeapOptions wide =
        HeapOptions.defaults().withHeaderBytes(16).withReferenceBytes(8).withAlignment(32);
    try (Heap other = Heap.open(dump, wide)) {
      assertThat(other.query("select shallow from Customer").toList().get(0).get(0))
          .as("16 + 4 × 8, rounded up")
          .isEqualTo(64L);
    }
  }

  static HeapQlException failureOf(Runnable use) {
    return Assertions.catchThrowableOfType(HeapQlException.class, use::run);
  }

  private Row only(String query) {
    List<Row> rows = heap.query(query).toList();
    assertThat(rows).hasSize(1);
    return rows.get(0);
  }

  private static List<Long> ids(Result result) {
    return result.stream().map(row -> row.getLong("id")).toList();
  }
}
