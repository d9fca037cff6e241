package dev.heapql.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heapql.Heap;
import dev.heapql.HeapOptions;
import dev.heapql.Result;
import dev.heapql.benchmarks.BenchmarkCase.Mode;
import dev.heapql.benchmarks.Measurement.Memory;
import dev.heapql.benchmarks.workload.BuiltOrders;
import dev.heapql.benchmarks.workload.Needle;
import dev.heapql.benchmarks.workload.Workload;
import dev.heapql.grammar.Syntax;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import shark.CloseableHeapGraph;
import shark.HprofHeapGraph;

class BenchmarkRunnerTest {
  private static final Path ROOT = Path.of("..");

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "SPRING")
  void eachWorkloadHoldsOneNeedle(Workload workload) throws Exception {
    try (CloseableHeapGraph graph =
        HprofHeapGraph.Companion.openHeapGraph(written(workload).toFile(), null, Set.of())) {
      assertThat(graph.findClassByName(Needle.class.getName()).getInstances().iterator())
          .toIterable()
          .hasSize(1);
    }
  }

  /** Maven must first fetch the frameworks. */
  @Test
  @Tag("slow")
  void theSpringWorkloadHoldsOneNeedleAndASessionForEachCustomer() throws Exception {
    Path dump = written(Workload.SPRING);

    assertThat(answer(dump, "select count(*) from Needle")).containsExactly(1L);
    assertThat(answer(dump, "select count(*) from StandardSession")).containsExactly(8L);
    assertThat(answer(dump, "select count(*) from SessionImpl")).containsExactly(8L);
  }

  @Test
  void theArtWorkloadHasTheOrdersInArtsForm() throws Exception {
    Path dump = written(Workload.ART);

    assertThat(
            answer(
                dump, "select value from info() where name in ('vm', 'id_bytes', 'android_api')"))
        .map(String::valueOf)
        .containsExactly("ART", "34", "4");
    assertThat(answer(dump, "select id + ' ' + customer.email from Order order by number"))
        .isEqualTo(
            BuiltOrders.at(0.001).stream().map(each -> each.id() + " " + each.email()).toList());
    // A header of 16 bytes and 19 characters; the array that shows them takes no room.
    assertThat(answer(dump, "select distinct o.id.@shallow from Order o")).containsExactly(40L);
  }

  @ParameterizedTest
  @ValueSource(strings = {"targets.txt", "sweep.txt", "bulk.txt", "duckdb.txt", "scaling.txt"})
  void everyCaseParsesAndSaysWhatItsAnswerMustBe(String table) throws IOException {
    List<BenchmarkCase> cases = BenchmarkCase.parseAll(BenchmarkOptions.resource(table));

    assertThat(cases).isNotEmpty().allMatch(each -> each.expectation().checksAnything());
    assertThat(cases)
        .filteredOn(each -> each.mode() != Mode.COMPLETION && !each.query().isEmpty())
        .map(each -> each.query().replaceAll("\\{[a-z]+}", "1"))
        .allSatisfy(query -> assertThat(Syntax.parse(query)).isNotEmpty());
  }

  @Test
  void optionsSelectCasesAndWaysIn() throws Exception {
    assertThat(options("--cases", "^boolean|reopen", "--via", "js,cli").cases())
        .map(each -> each.name() + " " + each.mode().label())
        .containsExactly("reopen-dominators indexed", "boolean-filter cli", "boolean-filter js");
    assertThatThrownBy(() -> options("--cases", "typo"))
        .hasMessageContaining("none of the chosen cases");
    assertThatThrownBy(() -> options("--dumps", "typo")).hasMessage("there is no workload typo");
  }

  @Test
  void aDumpHasTheFirstTargetThatIsForIt() throws Exception {
    BenchmarkCase each =
        BenchmarkCase.parseAll("a | all | cold | orders lists: 0.7 S, hotspot: 1.1 S | | q").get(0);

    assertThat(options("--dumps", "lists,javac,art").dumps())
        .map(dump -> String.valueOf(each.targetOn(dump)))
        .containsExactly("0.7 S", "1.1 S", "null");
  }

  @Test
  void theLibraryOnAnotherJdkGetsNoFlagsAndOnlyCasesThatItCanRun() throws Exception {
    Path jdk = Path.of(System.getProperty("java.home"));
    BenchmarkOptions options = options("--jdk", jdk.toString(), "--cases", "^cold|^cuts$|heap");

    assertThat(options.cases())
        .map(each -> each.name() + " " + each.mode().label())
        .containsExactly("cold-dominators cold", "cuts cli");
    assertThat(JavaCommands.on(options.builds().get(0), LibraryRun.class).command())
        .startsWith(jdk.resolve("bin/java").toString(), "-cp");
    assertThatThrownBy(() -> options("--jdk", "typo")).hasMessageStartingWith("there is no file");
  }

  @Test
  void scalingComparesTheCostOfAnObject() throws Exception {
    BenchmarkOptions options = options("--scaling", "--scale", "0.07");
    BenchmarkDump dump = options.dumps().get(0);
    CaseTimings small = new CaseTimings(options.builds().get(0), dump, options.cases());
    CaseTimings large = new CaseTimings(options.builds().get(0), dump.times(10), options.cases());
    small.objects = 10_000_000;
    large.objects = 100_000_000;
    small.add(options.cases().get(0), took(2, 0));
    large.add(options.cases().get(0), took(30, 0));

    assertThat(large.dump.file()).hasFileName("orders-x0.7.hprof");
    assertThat(ScalingTable.of(small, large))
        .endsWith(
            "| cold-dominators | 2.000 | 30.000 | 200.0 | 300.0 | 1.50 | 1.3 times, **missed** |\n");
  }

  @Test
  void tablesCompareMediansWithTargets() {
    List<BenchmarkCase> cases =
        BenchmarkCase.parseAll(
            """
            fast   | all | cold | 0.5 S  | | a
            slow   | all | cold | 2 fast | | b
            broken | all | cold | 1 s    | | c
            """);
    CaseTimings results =
        timings(Stream.concat(Stream.of(BenchmarkCase.S), cases.stream()).toList());
    results.objects = 100_000_000;
    results.indexBytes = 4L << 30;
    Stream.of(9.0, 4.0, 3.0).forEach(s -> results.add(BenchmarkCase.S, took(s, 0)));
    results.add(
        cases.get(0), new Measurement(1, new Memory(1 << 20, 2 << 20), 3 << 20, 0, PassTimes.NONE));
    results.add(cases.get(1), took(5, 0));
    results.fail(cases.get(2));

    assertThat(TimingTables.of(results, /* ranked= */ true))
        .endsWith(
            """
            | slow | cold | 5.000 | 1.250 | 50.0 | 2 fast, **missed** |  |  |  |
            | S | shark-open | 4.000 | 1.000 | 40.0 |  |  |  |  |
            | fast | cold | 1.000 | 0.250 | 10.0 | 0.5 S, met | 1 | 2 | 3 |
            | broken | cold | failed |  |  | 1 s |  |  |  |

            The whole index of this build: 4,096 MB, or 42.9 bytes for each object.

            Not checked on this dump: fast, slow, broken.
            """);
  }

  @Test
  void twoBuildsAreComparedByRatios() {
    List<BenchmarkCase> cases =
        BenchmarkCase.parseAll(
            """
            level  | all | cold | | | a
            slower | all | cold | | | b
            new    | all | cold | | | c
            """);
    CaseTimings own = timings(cases);
    CaseTimings other = timings(cases);
    own.add(cases.get(0), took(1, 7));
    other.add(cases.get(0), took(1, 7));
    own.add(cases.get(1), took(4, 7));
    other.add(cases.get(1), took(1, 8));
    own.add(cases.get(2), took(3, 7));
    other.fail(cases.get(2));

    assertThat(BuildRatioTable.of(own, other))
        .contains(
            """
            | level | cold | 1.000 | 1.000 | 1.00 | same |
            | slower | cold | 4.000 | 1.000 | 4.00, **slower** | differs |
            | new | cold | 3.000 | failed |  |  |
            | Geometric mean of 2 | | | | 2.00 | |
            """);
  }

  private Path written(Workload workload) throws Exception {
    BenchmarkOptions options = options("--dumps", workload.label(), "--scale", "0.001");
    BenchmarkDump dump = options.dumps().get(0);
    try (WorkFolder work = new WorkFolder(folder)) {
      new CaseRunner(options, work).writeIfMissing(dump);
    }
    return dump.file();
  }

  /** The first column of a query's rows, of which HeapQL must have no doubt. */
  private List<Object> answer(Path dump, String query) {
    try (Heap heap =
        Heap.open(dump, HeapOptions.defaults().withCacheDirectory(folder.resolve("cache")))) {
      Result result = heap.query(query);
      List<Object> values = result.stream().map(row -> row.get(0)).toList();
      assertThat(result.doubts()).isEmpty();
      return values;
    }
  }

  private static CaseTimings timings(List<BenchmarkCase> cases) {
    return new CaseTimings(HeapQlBuild.ofCheckout(ROOT), BenchmarkDump.sample(ROOT), cases);
  }

  private static Measurement took(double seconds, long checksum) {
    return new Measurement(seconds, Memory.UNKNOWN, 0, checksum, PassTimes.NONE);
  }

  private BenchmarkOptions options(String... given) throws Exception {
    return BenchmarkOptions.parse(
        ROOT, Stream.concat(Stream.of(folder.toString()), Stream.of(given)).toArray(String[]::new));
  }
}
