package dev.heapql.spark;

import static dev.heapql.spark.PlantedDumps.holding;
import static dev.heapql.spark.PlantedDumps.leaking;
import static dev.heapql.spark.PlantedDumps.signatureOf;
import static dev.heapql.spark.PlantedDumps.truncated;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.Zstd;
import dev.heapql.Heap;
import dev.heapql.HeapOptions;
import dev.heapql.testing.DumpBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkFiles;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The data source, in a Spark that runs in this JVM. The time limit only ends a hang. */
@Timeout(300)
class DataSourceIT {
  private static final String SIGNATURES = "select signature from leaks()";
  private static final String ENDLESS =
      """
      select count(*) n
      from objects() a, objects() b, objects() c, objects() d, objects() e, objects() f,
        objects() g, objects() h, objects() i, objects() j
      where a.shallow + b.shallow + c.shallow + d.shallow + e.shallow + f.shallow
        + g.shallow + h.shallow + i.shallow + j.shallow = 1
      """;

  @TempDir static Path scratch;
  private static SparkSession spark;

  @TempDir Path folder;

  @BeforeAll
  static void startSpark() {
    spark =
        SparkSession.builder()
            .master("local[2]")
            .config("spark.ui.enabled", false)
            .config("spark.local.dir", scratch.toString())
            .config("spark.sql.warehouse.dir", scratch.resolve("warehouse").toString())
            .config("spark.sql.shuffle.partitions", 2)
            .config("spark.sql.session.timeZone", "UTC")
            .getOrCreate();
  }

  @AfterAll
  static void stopSpark() {
    spark.stop();
  }

  @AfterEach
  @Timeout(60)
  void tasksLeftNothingBehind() throws InterruptedException {
    await(() -> taskFolders().isEmpty());
  }

  @Test
  void givesTheRowsOfBaselineAfterTheDumpAndItsTime() throws IOException {
    Path dump = save("a.hprof", leaking("sCache"));

    Row row = load("leaks()").first();

    assertThat(List.of(row.schema().fieldNames()))
        .startsWith("dump", "taken", "target")
        .endsWith("doubt_code", "doubt");
    assertThat(row.getString(0)).isEqualTo("file:" + dump);
    assertThat(row.getTimestamp(1).toInstant()).isEqualTo(DumpBuilder.TIMESTAMP);
    HeapOptions options =
        HeapOptions.defaults().withCacheDirectory(folder.resolve("cache")).withBaseline(dump);
    try (Heap heap = Heap.open(dump, options)) {
      dev.heapql.Row expected = heap.query("baseline(leaks())").toList().get(0);
      for (String column : List.of("target", "root", "shape", "steps", "retained", "known_leak")) {
        assertThat(row.<Object>getAs(column)).as(column).isEqualTo(expected.get(column));
      }
    }
  }

  @Test
  void aHeapGraphWithoutAClockHasRowsButNoTime() throws IOException {
    Path graph = Path.of("../engine/src/test/resources/dev/heapql/store/format-graph.pftrace");
    Files.copy(graph, folder.resolve("a.pftrace"));

    Dataset<Row> rows = load("select count(*) > 0 filled from objects()");

    assertThat(lines(rows, "taken", "filled", "doubt")).containsExactly("null true null");
  }

  @Test
  void columnsAreTyped() throws IOException {
    save("a.hprof", holding("app.Order", 7));

    Dataset<Row> rows =
        load(
            """
            select label, id / 2 half, id > 1 big, avg(shallow) + 0.25 bytes, list(label) labels
            from app.Order group by 1, 2, 3
            """);

    assertThat(rows.drop("dump", "taken", "doubt_code", "doubt").schema().catalogString())
        .isEqualTo(
            "struct<label:string,half:double,big:boolean,bytes:bigint,labels:array<string>>");
    assertThat(lines(rows, "label", "half", "big", "bytes", "labels[0]", "doubt"))
        .containsExactly("café 3.5 true 24 café null");
  }

  @Test
  void aSchemaChoosesOtherTypes() throws IOException {
    save("a.hprof", holding("app.Order", Long.MAX_VALUE));

    Dataset<Row> rows =
        reader(
                """
                select id, 2 n, 1.255 price, now() instant, date(now()) day,
                  at_zone(now(), "Asia/Tokyo") tokyo from app.Order
                """)
            .schema(
                "id long, n int, price decimal(5,2), instant timestamp, day date,"
                    + " tokyo timestamp_ntz")
            .load(folder.toString());

    assertThat(lines(rows, "id", "n", "price", "instant = taken", "string(day)", "string(tokyo)"))
        .containsExactly(Long.MAX_VALUE + " 2 1.26 true 2024-05-06 2024-05-06 16:08:09");
  }

  @Test
  void aValueThatDoesNotFitIsADoubtEvenIfItsColumnIsPruned() throws IOException {
    save("a.hprof", holding("app.Order", Long.MAX_VALUE));

    Dataset<Row> rows = load("select id from app.Order");

    assertThat(lines(rows, "id", "doubt_code"))
        .containsExactly("null null", "null SCHEMA_MISMATCH");
    assertThat(lines(rows, "doubt_code")).containsExactly("null", "SCHEMA_MISMATCH");
  }

  @Test
  void readsOnlyTheColumnsThatAJobNeeds() throws IOException {
    save("a.hprof", leaking("sCache", "sLast"));
    Dataset<Row> rows = load("leaks()");

    assertThat(rows.select("retained").queryExecution().executedPlan().toString())
        .contains("ReadSchema: struct<retained:bigint>");
    assertThat(rows.count()).isEqualTo(2);
  }

  @Test
  void takesFoldersGlobsAndFilesWithATaskForEachDump() throws IOException {
    for (String name :
        List.of("x/deep/1 at 10:30.hprof", "x/2.hprof", "x/no.txt", "y/3.hprof", "y/no", "z/4")) {
      save(name, leaking("sCache"));
    }

    Dataset<Row> rows =
        reader(SIGNATURES).load(folder + "/x", folder + "/y/*", folder + "/z/4", folder + "/x/2*");

    assertThat(rows.rdd().getNumPartitions()).isEqualTo(4);
    assertThat(lines(rows, "substring_index(dump, '/', -1)"))
        .containsExactlyInAnyOrder("1 at 10:30.hprof", "2.hprof", "3.hprof", "4");
  }

  @Test
  void servesSql() throws IOException {
    save("a.hprof", leaking("sCache"));

    spark.sql(
        "create temporary view leaks using heapql options (query '%s', path '%s')"
            .formatted(SIGNATURES, folder));

    assertThat(lines(spark.table("leaks"), "signature")).containsExactly(signatureOf("sCache"));
  }

  @Test
  void badDumpsOnAnotherFileSystemAreReported() throws IOException {
    Files.write(folder.resolve("good.hprof.zst"), Zstd.compress(leaking("sA").toFile().bytes()));
    PlantedDumps.save(truncated(leaking()), folder.resolve("cut.hprof"));
    Files.writeString(folder.resolve("a text.hprof"), "no dump");
    save("lost.hprof", leaking("sB"));

    Dataset<Row> rows = reader(SIGNATURES).load("remote:" + folder);

    assertThat(lines(rows, "substring_index(dump, '/', -1)", "signature", "doubt_code"))
        .containsExactlyInAnyOrder(
            "good.hprof.zst " + signatureOf("sA") + " null",
            "cut.hprof null PARTIAL_DUMP",
            "a text.hprof null NOT_A_DUMP",
            "lost.hprof null CANNOT_READ");
    assertThat(lines(rows.where("doubt_code = 'NOT_A_DUMP'"), "doubt"))
        .singleElement()
        .asString()
        .startsWith("remote:" + folder + "/a text.hprof is a text file");
  }

  @Test
  void aClassThatOnlyTheLastDumpHasIsADoubtOnTheOthers() throws IOException {
    for (int i = 0; i < 10; i++) {
      save(i + ".hprof", leaking());
    }
    save("z.hprof", holding("app.Order", 7));
    String query = "select id from app.Order";

    assertThat(lines(load(query).groupBy("id", "doubt_code").count(), "*"))
        .containsExactlyInAnyOrder("7.0 null 1", "null UNKNOWN_OR_OBFUSCATED_CLASS 10");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> reader(query).option("sampleSize", 2).load(folder.toString()))
        .withMessageContainingAll("no class 'app.Order'", "2 of the 11 dumps were tried");
  }

  @Test
  void aFailureWhileRowsAreReadIsADoubt() throws IOException {
    save("a.hprof", holding("app.Order", Long.MAX_VALUE));

    assertThat(lines(load("select id + id from app.Order"), "doubt_code"))
        .containsExactly("ARITHMETIC_ERROR");
  }

  @Test
  void anAssertionThatFailsOnADumpIsADoubt() throws IOException {
    save("a.hprof", leaking());
    save("b.hprof", leaking("sCache"));

    assertThat(lines(load("assert empty(leaks()); select 'fine' verdict"), "verdict", "doubt_code"))
        .containsExactlyInAnyOrder("fine null", "null ASSERTION_FAILED");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          query       | select from where            | ^
          query       | leeks()                      | no source or function 'leeks'
          query       | select signatur from leaks() | there is no column 'signatur'
          query       | select x from app.Nope       | runs on none of the dumps
          query       | select $limit                | $limit has no value
          query       | let x = 1                    | a statement that gives rows
          query       | select 1 as taken            | 'taken' is added to every row
          query       | ` `                          | the option query is missing
          timeout     | 10                           | a duration such as 90s
          sampleSize  | 0                            | a number from 1 up
          unreachable | yes                          | true or false
          mapping     | /no/such/mapping.txt         | /no/such/mapping.txt
          rules       | /no/such.heapql              | /no/such.heapql
          """)
  void aWrongOptionFailsTheLoad(String option, String value, String message) throws IOException {
    Files.writeString(folder.resolve("a.hprof"), "no dump");
    save("b.hprof", leaking());

    assertThatIllegalArgumentException()
        .isThrownBy(() -> reader(SIGNATURES).option(option, value).load(folder.toString()))
        .withMessageContaining(message);
  }

  @Test
  void aWrongSchemaFailsTheLoad() throws IOException {
    String dump = save("a.hprof", leaking()).toString();

    assertThatIllegalArgumentException()
        .isThrownBy(() -> reader(SIGNATURES).schema("sign string").load(dump))
        .withMessage("the schema has a column 'sign', but the query has signature");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> reader(SIGNATURES).schema("signature binary").load(dump))
        .withMessageContaining("cannot be binary");
  }

  @Test
  void aPathWithoutDumpsFailsTheLoad() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> load(SIGNATURES))
        .withMessageContaining("is named like a dump");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> reader(SIGNATURES).load(folder + "/gone"))
        .withMessageEndingWith("no such file or folder");
  }

  @Test
  void aDumpsOwnMappingComesBeforeTheOption() throws IOException {
    save("dumps/1.0/a.hprof", holding("a.a", 1));
    save("dumps/2.0/b.hprof", holding("a.b", 2));
    Files.writeString(folder.resolve("dumps/1.0/mapping.txt"), "app.Order -> a.a:\n");
    Path common = Files.writeString(folder.resolve("common.txt"), "app.Order -> a.b:\n");

    Dataset<Row> rows =
        reader("select id from app.Order")
            .option("mapping", "remote:" + common)
            .load("remote:" + folder + "/dumps");

    assertThat(lines(rows, "id", "doubt")).containsExactlyInAnyOrder("1.0 null", "2.0 null");
  }

  @Test
  void takesRulesAndParameters() throws IOException {
    save("a.hprof", holding("app.Order", 7));
    Path rules =
        Files.writeString(folder.resolve("own.heapql"), "define twice on app.Order = id * 2;");

    Dataset<Row> rows =
        reader("select twice, $maxSize + 1 size, $release release, $id code from app.Order")
            .option("rules", rules.toString())
            .option("param.maxSize", "1KB")
            .option("param.release", "1.2.3")
            .option("param.id", "007")
            .load(folder.toString());

    assertThat(lines(rows, "int(twice)", "int(size)", "release", "code"))
        .containsExactly("14 1025 1.2.3 007");
  }

  @Test
  void aWrongRuleFileIsNamed() throws IOException {
    Path rules = Files.writeString(folder.resolve("own.heapql"), "define on;");

    assertThatIllegalArgumentException()
        .isThrownBy(() -> reader(SIGNATURES).option("rules", rules.toString()).load("unread"))
        .withMessageStartingWith(rules + ":1:");
  }

  @Test
  void aQueryThatRunsPastTheTimeoutIsADoubt() throws IOException {
    save("a.hprof", leaking());

    Dataset<Row> rows =
        reader(ENDLESS).schema("n long").option("timeout", "300ms").load(folder.toString());

    assertThat(lines(rows, "doubt_code")).containsExactly("TIMEOUT");
  }

  @Test
  void killingATaskEndsItsQuery() throws Exception {
    save("a.hprof", leaking());
    Dataset<Row> rows = reader(ENDLESS).load("remote:" + folder);
    CompletableFuture<List<Row>> job = CompletableFuture.supplyAsync(rows::collectAsList);
    await(() -> !taskFolders().isEmpty());

    spark.sparkContext().cancelAllJobs();

    assertThatThrownBy(job::join).hasMessageContaining("cancelled");
    await(() -> taskFolders().isEmpty());
  }

  @Test
  void aTaskThatFailsAfterTheScanCleansUp() throws IOException {
    save("a.hprof", leaking("sCache", "sLast"));
    Dataset<Row> rows = reader(SIGNATURES).load("remote:" + folder);

    assertThatThrownBy(() -> lines(rows, "raise_error(signature)"))
        .hasMessageContaining("app.Screen");
    assertThat(taskFolders()).isEmpty();
  }

  @Test
  void tasksShareAQuarterOfTheHeap() {
    SparkConf cluster = new SparkConf(false).setMaster("yarn").set("spark.executor.cores", "8");
    SparkConf local = new SparkConf(false).setMaster("local[5]");

    assertThat(TaskShare.of(2, cluster, 1600)).isEqualTo(new TaskShare(2, 100));
    assertThat(TaskShare.of(1, local, 1600)).isEqualTo(new TaskShare(1, 80));
  }

  private Path save(String name, DumpBuilder dump) throws IOException {
    return PlantedDumps.save(dump.toFile(), folder.resolve(name));
  }

  private Dataset<Row> load(String query) {
    return reader(query).load(folder.toString());
  }

  private static DataFrameReader reader(String query) {
    return spark
        .read()
        .format("heapql")
        .option("fs.remote.impl", RemoteFileSystem.class.getName())
        .option("query", query);
  }

  private static List<String> lines(Dataset<Row> rows, String... expressions) {
    return rows.selectExpr(expressions).collectAsList().stream()
        .map(row -> row.mkString(" "))
        .toList();
  }

  private static List<String> taskFolders() {
    String[] names = Path.of(SparkFiles.getRootDirectory()).toFile().list();
    return Stream.of(names).filter(name -> name.startsWith("heapql-")).toList();
  }

  private static void await(BooleanSupplier condition) throws InterruptedException {
    while (!condition.getAsBoolean()) {
      Thread.sleep(20);
    }
  }
}
