package dev.heapql.spark;

import static dev.heapql.spark.PlantedDumps.leaking;
import static dev.heapql.spark.PlantedDumps.save;
import static dev.heapql.spark.PlantedDumps.signatureOf;
import static dev.heapql.spark.PlantedDumps.truncated;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.heapql.Heap;
import dev.heapql.HeapOptions;
import dev.heapql.HeapQlException;
import dev.heapql.testing.DumpFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The finished jar, as the manual starts it, in the Spark of {@code SPARK_HOME}. */
class SparkSubmitIT {
  private static final String JAR = System.getProperty("heapql.spark.jar");
  private static final int WHOLE_DUMPS = 197;

  /** Each field leaks in every so many dumps. */
  private static final Map<String, Integer> PERIODS = Map.of("sCache", 2, "sLast", 5, "sRare", 50);

  @TempDir Path folder;

  private final List<Path> dumps = new ArrayList<>();
  private final Map<String, Long> planted = new HashMap<>();

  @Test
  void ranksTheLeaksOfTwoHundredDumpsOnTwoExecutors() throws Exception {
    assumeTrue(System.getenv("SPARK_HOME") != null, "SPARK_HOME is not set");
    plantWholeDumps();
    plantDamagedDumps();

    String printed = submit();

    assertThat(printed).contains(signatureOf("sCache"), "Dumps with doubts: 3");
    try (SparkSession spark = localSpark()) {
      List<Row> ranking = spark.read().parquet(folder + "/out/leaks").collectAsList();
      assertThat(ranking.stream().collect(toMap(row -> row.getString(0), row -> row.getLong(1))))
          .isEqualTo(planted)
          .isEqualTo(rankingOfTheLibrary());
      assertThat(ranking).map(row -> row.getLong(1)).containsExactly(100L, 40L, 4L);
      assertThat(spark.read().parquet(folder + "/out/doubts").collectAsList())
          .map(row -> Path.of(row.getString(0)).getFileName() + " " + row.getString(2))
          .containsExactlyInAnyOrder(
              "cut.hprof PARTIAL_DUMP", "empty.hprof NOT_A_DUMP", "corrupt.hprof.gz DAMAGED_DUMP");
    }
    assertThat(endedTasks())
        .anyMatch(event -> event.contains("\"Executor ID\":\"0\""))
        .anyMatch(event -> event.contains("\"Executor ID\":\"1\""));
  }

  @Test
  void theJarHasNoPackageThatSparkMayHave() throws IOException {
    try (JarFile jar = new JarFile(JAR)) {
      assertThat(jar.stream().map(JarEntry::getName).filter(name -> name.endsWith(".class")))
          .contains("dev/heapql/Heap.class")
          .filteredOn(name -> !name.matches("(dev/heapql|kotlin|shark)/.*"))
          .isEmpty();
    }
  }

  private void plantWholeDumps() throws IOException {
    for (int i = 0; i < WHOLE_DUMPS; i++) {
      int number = i;
      String[] fields =
          PERIODS.keySet().stream()
              .filter(field -> number % PERIODS.get(field) == 0)
              .toArray(String[]::new);
      plant("release-" + i / 50 + "/" + i + ".hprof", leaking(fields).toFile(), fields);
    }
  }

  private void plantDamagedDumps() throws IOException {
    DumpFile gzipped = leaking("sRare").toFile().gzipped(1);
    int checksum = gzipped.bytes().length - 8;
    plant("corrupt.hprof.gz", gzipped.patched(checksum, 1, 2, 3, 4));
    plant("empty.hprof", gzipped.cutAt(0));
    plant("cut.hprof", truncated(leaking("sCache")), "sCache");
  }

  private void plant(String name, DumpFile dump, String... readableLeaks) throws IOException {
    dumps.add(save(dump, folder.resolve("dumps").resolve(name)));
    for (String field : readableLeaks) {
      planted.merge(signatureOf(field), 1L, Long::sum);
    }
  }

  private Map<String, Long> rankingOfTheLibrary() {
    HeapOptions options =
        HeapOptions.defaults().withCacheDirectory(folder.resolve("cache")).withTemporaryIndex(true);
    Map<String, Long> ranking = new HashMap<>();
    for (Path dump : dumps) {
      try (Heap heap = Heap.open(dump, options)) {
        heap.query("select distinct signature from leaks()")
            .forEach(row -> ranking.merge(row.getString("signature"), 1L, Long::sum));
      } catch (HeapQlException e) {
        assertThat(e.kind()).isEqualTo(HeapQlException.Kind.UNREADABLE_INPUT);
      }
    }
    return ranking;
  }

  private String submit() throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(System.getenv("SPARK_HOME") + "/bin/spark-submit");
    command.addAll(List.of("--master", "local-cluster[2,1,1024]"));
    for (String setting :
        List.of(
            "spark.ui.enabled=false",
            "spark.master.rest.enabled=false",
            "spark.eventLog.enabled=true",
            "spark.eventLog.compress=false",
            "spark.eventLog.rolling.enabled=false",
            "spark.eventLog.dir=" + Files.createDirectory(folder.resolve("events")))) {
      command.addAll(List.of("--conf", setting));
    }
    command.addAll(List.of(JAR, "dumps", "out"));
    Path log = folder.resolve("log");
    Process job =
        new ProcessBuilder(command).directory(folder.toFile()).redirectError(log.toFile()).start();
    String printed = new String(job.getInputStream().readAllBytes(), UTF_8);
    assertThat(job.waitFor()).as(Files.readString(log)).isZero();
    return printed;
  }

  private List<String> endedTasks() throws IOException {
    try (Stream<Path> files = Files.list(folder.resolve("events"))) {
      Path log = files.filter(file -> !file.toString().endsWith(".crc")).findFirst().orElseThrow();
      return Files.readAllLines(log).stream()
          .filter(event -> event.contains("SparkListenerTaskEnd"))
          .toList();
    }
  }

  private SparkSession localSpark() {
    return SparkSession.builder()
        .master("local")
        .config("spark.ui.enabled", false)
        .config("spark.sql.warehouse.dir", folder.resolve("warehouse").toString())
        .getOrCreate();
  }
}
