package dev.heapql;

import static dev.heapql.Column.Type.ADDRESS;
import static dev.heapql.Column.Type.ANY;
import static dev.heapql.Column.Type.BYTES;
import static dev.heapql.Column.Type.LIST;
import static dev.heapql.Column.Type.NUMBER;
import static dev.heapql.Column.Type.OBJECT;
import static dev.heapql.Column.Type.TEXT;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.summingLong;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.heapql.testing.DumpBuilder;
import dev.heapql.testing.DumpClass;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.Collector;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Adds functions, aggregates and sources, and checks them against Java's streams. */
class ExtensionTest {
  /** Enough for several morsels, so that threads have work to share. */
  private static final int ITEMS = 80_000;

  @TempDir static Path folder;
  private static Path dump;
  private static Path baseline;

  private static final Extension BASICS =
      registrar -> {
        registrar.function(unary("shout", TEXT), TEXT, in -> in.getString("x") + "!");
        registrar.function(unary("twice", BYTES), BYTES, in -> 2 * in.getLong("x"));
        registrar.function(unary("name_of", OBJECT), TEXT, in -> in.getObject("x").get("name"));
        registrar.function(unary("how_many", LIST), NUMBER, in -> ((List<?>) in.get("x")).size());
        registrar.function(Signature.of("answer", "The answer."), NUMBER, in -> 42);
        registrar.aggregate(
            unary("joined", TEXT), TEXT, mapping(in -> in.getString("x"), joining("+")));
        registrar.source(
            Signature.of("users", "The users."),
            List.of(new Column("object", OBJECT), new Column("label", TEXT)),
            (session, in) ->
                session.query("select u, name from User u").stream()
                    .map(row -> Arrays.asList(row.get(0), row.get(1))));
        registrar.source(
            unary("up_to", NUMBER),
            List.of(new Column("n", NUMBER)),
            (session, in) -> LongStream.rangeClosed(1, in.getLong("x")).mapToObj(List::of));
      };

  @BeforeAll
  static void writeDumps() {
    dump = write("now", ITEMS, "ada", "bob", null);
    baseline = write("before", 7, "eve");
  }

  private static Path write(String file, int items, String... names) {
    DumpBuilder builder = DumpBuilder.hotSpot();
    DumpClass item = builder.defineClass("app.Item", "int n");
    DumpClass user = builder.defineClass("app.User", "name");
    item.setStatic(
        "ALL",
        builder.objectArray(IntStream.range(0, items).mapToObj(item::newInstance).toArray()));
    user.setStatic(
        "ALL",
        builder.objectArray(
            Stream.of(names).map(name -> user.newInstance().set("name", name)).toArray()));
    return builder.writeTo(folder.resolve(file + ".hprof"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          select shout(name) from User                                 | ada! bob! null
          select SHOUT("a"), twice(1KB), answer()                      | a!,2048,42
          select name_of(u) from User u where name_of(u) = "bob"       | bob
          select how_many(list(User))                                  | 3
          select joined(name) from User                                | ada+bob
          select joined(name) over () from User                        | ada+bob ada+bob ada+bob
          select joined(select name from User)                         | ada+bob
          select joined(distinct simple_name) from classes("app.*")    | Item+User
          select joined(name) = "" from User where false               | true
          select label from users where label != null order by 1 desc  | bob ada
          select name from retained(users()) u where u instanceof User | ada bob null
          select a.n, b.n from up_to(2) a, up_to(a.n) b                | 1,1 2,1 2,2
          select n from up_to(9223372036854775807) limit 2             | 1 2
          select count(*) from up_to(null)                             | 0
          baseline(select name_of(u), host(u) from User u)             | eve,eve
          baseline(select label from users())                          | eve
          """)
  void theyWorkWhereBuiltInsDo(String query, String rows) {
    try (Heap heap = open(BASICS)) {
      heap.define("host", arguments -> ((HeapObject) arguments.get(0)).get("name"));

      assertThat(lines(heap, query)).isEqualTo(List.of(rows.split(" ")));
    }
  }

  @Test
  void resultsHaveTheirDeclaredTypesAndTheListingHasTheirHelp() {
    try (Heap heap = open(BASICS)) {
      assertThat(heap.query("select twice(1), label from users()").columns())
          .extracting(Column::type)
          .containsExactly(BYTES, TEXT);
      assertThat(heap.builtins())
          .containsAll(Builtin.all())
          .contains(
              new Builtin(
                  Builtin.Category.SOURCE,
                  "users",
                  "users()",
                  "The users.",
                  List.of("object", "label"),
                  "users()"));
      assertThat(failureOf(() -> heap.query("select shuot('a')")).hint()).contains("shout");
    }
    assertThat(failureOf(() -> Heap.none().query("select answer()")).code())
        .isEqualTo(ErrorCode.UNKNOWN_FUNCTION);
    assertThat(lines(Heap.none(options(BASICS)), "select answer()")).containsExactly("42");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          select shout(n) from Item where false | text is needed here, and this is a number
          select shout(u) from User u           | text is needed here, and this is an object
          select twice(3ms)                     | a size is needed here, and this is a duration
          select name_of("ada")                 | an object is needed here, and this is text
          select joined(n) from Item            | text is needed here, and this is a number
          up_to("3")                            | a number is needed here, and this is text
          select shout("a", "b")                | shout() does not take 2 arguments
          select answer(1)                      | answer() does not take 1 argument
          """)
  void aWrongArgumentIsRefusedBeforeAnyRowIsRead(String query, String message) {
    try (Heap heap = open(BASICS)) {
      assertThat(failureOf(() -> heap.query(query))).hasMessage(message);
    }
  }

  @Test
  void aFieldOfTheWrongTypeIsRefusedInItsRow() {
    try (Heap heap = open(BASICS)) {
      assertThat(failureOf(heap.query("select twice(name) from User")::toList))
          .hasMessage("a size is needed here, and this is a java.lang.String");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          select throws_up(n) from Item | throws_up() failed: no good
          select bad_sum(n) from Item   | bad_sum() failed: no good
          select bad_fold(n) from Item  | bad_fold() failed: no good
          breaks_off()                  | breaks_off() failed: no good
          select fibs(1)                | fibs() failed: it gave text, where it declares a number
          select foreign(1)             | foreign() failed: a query cannot use a java.lang.Object
          ragged()                      | ragged() failed: it gave a row of 2 values, where it declares 1 column
          hollow()                      | hollow() failed: it gave null, and not a row
          """)
  void aFailureIsOneErrorAtTheCall(String query, String message) {
    Function<Object, Long> fail =
        any -> {
          throw new IllegalStateException("no good\nat all");
        };
    List<Column> column = List.of(new Column("n", NUMBER));
    Extension faulty =
        registrar -> {
          registrar.function(unary("throws_up", ANY).withParallel(true), NUMBER, fail::apply);
          registrar.aggregate(
              unary("bad_sum", ANY).withParallel(true), NUMBER, summingLong(fail::apply));
          registrar.aggregate(unary("bad_fold", ANY), NUMBER, summingLong(fail::apply));
          registrar.source(
              Signature.of("breaks_off", ""),
              column,
              (session, in) -> Stream.of(1).map(fail).map(List::of));
          registrar.function(unary("fibs", ANY), NUMBER, in -> "one");
          registrar.function(unary("foreign", ANY), ANY, in -> new Object());
          registrar.source(
              Signature.of("ragged", ""), column, (session, in) -> Stream.of(List.of(1, 2)));
          registrar.source(
              Signature.of("hollow", ""), column, (session, in) -> Stream.of((List<?>) null));
        };
    try (Heap heap = open(faulty)) {
      HeapQlException failure = failureOf(() -> heap.query(query).toList());

      assertThat(failure).hasMessage(message);
      assertThat(failure.code()).isEqualTo(ErrorCode.FUNCTION_FAILED);
      assertThat(failure.position()).isPresent();
    }
  }

  static Stream<Error> errors() {
    return Stream.of(new StackOverflowError(), new Error("plain"), new NoClassDefFoundError("x/Y"));
  }

  @ParameterizedTest
  @MethodSource("errors")
  void anErrorIsTheFailureOfItsFunction(Error error) {
    Runnable fail =
        () -> {
          throw error;
        };
    try (Heap heap = open(calling(fail, false))) {
      heap.define(
          "host",
          arguments -> {
            throw error;
          });

      for (String name : List.of("f", "a", "s", "host")) {
        HeapQlException failure =
            failureOf(() -> heap.query("select " + name + "(n) from Item").toList());

        assertThat(failure.code()).isEqualTo(ErrorCode.FUNCTION_FAILED);
        assertThat(failure).hasMessage(name + "() failed: " + error).cause().isSameAs(error);
        assertThat(failure.position()).isPresent();
      }
    }
    assertThat(failureOf(() -> options(registrar -> fail.run())).code())
        .isEqualTo(ErrorCode.FUNCTION_FAILED);
  }

  @Test
  void aLackOfMemoryKeepsItsCode() {
    Extension exhausting =
        calling(
            () -> {
              throw new OutOfMemoryError();
            },
            false);
    try (Heap heap =
        open(
            registrar -> {
              exhausting.register(registrar);
              new Streams().register(registrar);
            })) {
      for (String query : List.of("select f(1)", "rows_of('select f(1)')")) {
        assertThat(failureOf(() -> heap.query(query).toList()).code())
            .isEqualTo(ErrorCode.OUT_OF_MEMORY);
      }
    }
  }

  static Stream<Arguments> numbers() {
    long odd = (1L << 53) + 1;
    return Stream.of(
        Arguments.of(new AtomicLong(odd), odd),
        Arguments.of(BigInteger.valueOf(odd), odd),
        Arguments.of(BigDecimal.valueOf(odd), odd),
        Arguments.of(new AtomicInteger(7), 7L),
        Arguments.of(BigInteger.TWO.pow(63), 0x1p63),
        Arguments.of(new BigDecimal("1.25"), 1.25),
        Arguments.of(0.1f, 0.1));
  }

  @ParameterizedTest
  @MethodSource("numbers")
  void aWholeNumberStaysExact(Number given, Number expected) {
    try (Heap heap = open(registrar -> registrar.function(unary("f", ANY), NUMBER, in -> given))) {
      Row row = heap.query("select f(1), $given", Map.of("given", given)).toList().get(0);

      assertThat(row.get(0)).isEqualTo(expected);
      assertThat(row.get(1)).isEqualTo(expected);
    }
  }

  @Test
  void anAddressIsAWholeNumber() {
    try (Heap heap =
        open(registrar -> registrar.function(unary("f", ADDRESS), ADDRESS, in -> 1.5))) {
      assertThat(failureOf(() -> heap.query("select f(1.5)").toList()))
          .hasMessage("an address is needed here, and this is a floating-point number");
      assertThat(failureOf(() -> heap.query("select f(16)").toList()))
          .hasMessage("f() failed: it gave a floating-point number, where it declares an address");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "endless(1) limit 1",
        "select empty(endless(1))",
        "assert not empty(endless(1))",
        "let few = (endless(1) limit 2)",
        "select e.n from up_to(3) u, endless(u.n) e limit 1",
        "select n from up_to(3) u where exists (endless(u.n))",
        "baseline(endless(1)) limit 1",
        "rows_of('endless(1)') limit 1"
      })
  void aStreamIsClosedWhenItsQueryEnds(String query) {
    Streams streams = new Streams();
    try (Heap heap = open(streams)) {
      heap.query(query).toList();

      streams.assertAllClosed();
    }
    streams.assertAllClosed();
  }

  @Test
  void aStreamIsClosedWhenItsQueryFailsOrIsCancelled() {
    Streams streams = new Streams();
    try (Heap heap = open(streams)) {
      assertThat(
              failureOf(heap.query("select n + 9223372036854775807 from endless(1)")::toList)
                  .code())
          .isEqualTo(ErrorCode.ARITHMETIC_ERROR);
      streams.assertAllClosed();

      Cancellation cancellation = new Cancellation();
      Result endless = heap.prepare("endless(1)").with(cancellation).run();
      assertThat(failureOf(() -> endless.forEach(row -> cancellation.cancel())).code())
          .isEqualTo(ErrorCode.CANCELLED);
      streams.assertAllClosed();
    }
  }

  @Test
  void anAbandonedStreamIsClosedWithTheHeap() {
    Streams streams = new Streams();
    try (Heap heap = open(streams)) {
      heap.query("endless(1)").iterator().next();
      heap.withoutSecrets().query("rows_of('endless(1)')").iterator().next();
      assertThat(streams.closed).hasValue(0);
    }
    streams.assertAllClosed();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anAggregateSeesEachGroupInTheOrderOfItsRows(boolean parallel) {
    Collector<Row, ?, String> digits = mapping(in -> "" + in.getLong("x") % 10, joining());
    try (Heap heap =
        open(
            registrar ->
                registrar.aggregate(
                    unary("digits", NUMBER).withParallel(parallel), TEXT, digits))) {
      List<String> expected =
          IntStream.range(0, 7)
              .mapToObj(
                  group ->
                      IntStream.range(0, ITEMS)
                          .filter(n -> n % 7 == group)
                          .mapToObj(n -> "" + n % 10)
                          .collect(joining()))
              .toList();

      assertThat(
              lines(heap, "select digits(n) from Item group by n % 7 order by n % 7")
                  .equals(expected))
          .isTrue();
      assertThat(lines(heap, "select digits(n) from Item where false")).containsExactly("");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select sum(f(n)) from Item",
        "select a(n) from Item",
        "select count(*) from Item i, s(i.n)"
      })
  void whatIsParallelRunsOnSeveralThreadsAtOnce(String query) {
    Set<Thread> threads = ConcurrentHashMap.newKeySet();
    CountDownLatch two = new CountDownLatch(2);
    Runnable meet =
        () -> {
          if (threads.add(Thread.currentThread())) {
            two.countDown();
            await(two);
          }
        };
    try (Heap heap = open(calling(meet, true))) {
      assertThat(heap.query(query).toList()).hasSize(1);
      assertThat(threads).hasSizeGreaterThan(1);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select sum(f(n)), max(n) from Item",
        "select f(n) x from Item order by x desc",
        "select a(n) x, sum(n) from Item group by n % 50000 order by x",
        "select count(*) from Item i, s(i.n)",
        "select count(*) from Item i where exists (baseline(select f(n) from Item))"
      })
  void whatIsNotStaysOnTheReadersThread(String query) {
    Set<Thread> threads = ConcurrentHashMap.newKeySet();
    try (Heap heap = open(calling(() -> threads.add(Thread.currentThread()), false))) {
      heap.query(query).toList();

      assertThat(threads).containsExactly(Thread.currentThread());
    }
  }

  @Test
  void theViewWithoutSecretsHidesThemFromExtensionsAndKeepsTheirDoubts() {
    try (Heap heap = open(BASICS)) {
      Heap view = heap.withoutSecrets();

      for (String secret :
          List.of("shout(name) from User", "name_of(u) from User u", "label from users()")) {
        assertThat(lines(view, "select " + secret)).containsOnly("null");
        assertThat(
                failureOf(() -> view.query("assert 'ada' not in (select " + secret + ")")).code())
            .isEqualTo(ErrorCode.UNDECIDED);
      }
    }
  }

  @Test
  void theQueriesOfASourceDoubtAndStopWithItsCaller() {
    Cancellation cancellation = new Cancellation();
    AtomicInteger rowsRead = new AtomicInteger();
    Extension.Source doubting =
        (session, in) ->
            session.query("Item where doubt('unsure', 'Look.')").stream().map(row -> List.of(1));
    Extension.Source cancelled =
        (session, in) -> {
          cancellation.cancel();
          session.query("Item").forEach(row -> rowsRead.incrementAndGet());
          return Stream.empty();
        };
    List<Column> column = List.of(new Column("n", NUMBER));
    try (Heap heap =
        open(
            registrar -> {
              registrar.source(Signature.of("doubting", ""), column, doubting);
              registrar.source(Signature.of("cancelled", ""), column, cancelled);
            })) {
      assertThat(failureOf(() -> heap.query("assert empty(doubting())")).hint()).contains("unsure");
      assertThat(
              failureOf(() -> heap.prepare("cancelled()").with(cancellation).run().toList()).code())
          .isEqualTo(ErrorCode.CANCELLED);
      assertThat(rowsRead).hasValue(0);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "count",
        "instances",
        "len",
        "shallow",
        "classof",
        "rank",
        "ifnull",
        "eval",
        "select",
        "not",
        "shout"
      })
  void aNameThatIsTakenIsRefused(String name) {
    Extension clashing = registrar -> registrar.function(unary(name, ANY), ANY, in -> null);

    assertThat(
            failureOf(() -> HeapOptions.defaults().withExtensions(List.of(BASICS, clashing)))
                .code())
        .isEqualTo(ErrorCode.DUPLICATE_NAME);
  }

  @Test
  void aSessionCannotDefineAnExtensionsNameAgain() {
    try (Heap heap = open(BASICS)) {
      assertThat(failureOf(() -> heap.query("define shout(x) = x")).code())
          .isEqualTo(ErrorCode.DUPLICATE_NAME);
      assertThat(failureOf(() -> heap.define("Users", arguments -> 1)).code())
          .isEqualTo(ErrorCode.DUPLICATE_NAME);
    }
  }

  /** Has a source whose streams are counted, and throw when they are closed. */
  private static final class Streams implements Extension {
    final AtomicInteger opened = new AtomicInteger();
    final AtomicInteger closed = new AtomicInteger();

    @Override
    public void register(Registrar registrar) {
      BASICS.register(registrar);
      List<Column> column = List.of(new Column("n", NUMBER));
      registrar.source(unary("endless", NUMBER), column, (session, in) -> endless());
      registrar.source(
          unary("rows_of", TEXT),
          column,
          (session, in) ->
              session.query(in.getString("x")).stream().map(row -> List.of(row.get(0))));
    }

    private Stream<List<Integer>> endless() {
      opened.incrementAndGet();
      return Stream.generate(() -> List.of(1))
          .onClose(
              () -> {
                closed.incrementAndGet();
                throw new IllegalStateException("cannot close");
              });
    }

    void assertAllClosed() {
      assertThat(closed.get()).isPositive().isEqualTo(opened.get());
    }
  }

  /**
   * A function {@code f}, an aggregate {@code a} and a source {@code s} that do this for each row.
   */
  private static Extension calling(Runnable action, boolean parallel) {
    Function<Row, Long> pass =
        in -> {
          action.run();
          return in.getLong("x");
        };
    return registrar -> {
      registrar.function(unary("f", NUMBER).withParallel(parallel), NUMBER, pass);
      registrar.aggregate(
          unary("a", NUMBER).withParallel(parallel), NUMBER, summingLong(pass::apply));
      registrar.source(
          unary("s", NUMBER).withParallel(parallel),
          List.of(new Column("copy", NUMBER)),
          (session, in) -> Stream.of(List.of(pass.apply(in))));
    };
  }

  private static void await(CountDownLatch latch) {
    try {
      assertThat(latch.await(20, TimeUnit.SECONDS)).as("a second thread came").isTrue();
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  private static Signature unary(String name, Column.Type parameter) {
    return Signature.of(name, "For a test.").withParameter("x", parameter);
  }

  private static HeapOptions options(Extension extension) {
    return HeapOptions.defaults()
        .withThreads(4)
        .withBaseline(baseline)
        .withExtensions(List.of(extension));
  }

  private static Heap open(Extension extension) {
    return Heap.open(dump, options(extension));
  }

  private static List<String> lines(Session session, String query) {
    return session.query(query).stream()
        .map(
            row ->
                IntStream.range(0, row.columns().size())
                    .mapToObj(i -> String.valueOf(row.get(i)))
                    .collect(joining(",")))
        .toList();
  }

  private static HeapQlException failureOf(Runnable call) {
    return catchThrowableOfType(HeapQlException.class, call::run);
  }
}
