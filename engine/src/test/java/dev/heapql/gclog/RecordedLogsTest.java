package dev.heapql.gclog;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.gctoolkit.parser.GenerationalHeapParser;
import com.microsoft.gctoolkit.parser.PreUnifiedG1GCParser;
import dev.heapql.gclog.summary.GcSummary;
import dev.heapql.gclog.summary.Trend;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Logs of JDK 8, 17 and 25, of programs whose live memory is known. See their README. */
class RecordedLogsTest {
  @TempDir static Path folder;

  private static final Map<String, Trend> TRENDS = new TreeMap<>();

  @BeforeAll
  static void unpackAndJudge() throws IOException {
    unpack("java8.zip");
    for (Path log : unpack("soak.zip")) {
      List<GcSummary> runs = GcSummary.of(Logs.readWithoutDoubt(log).iterator());
      assertThat(runs).as("%s", log).hasSize(1);
      TRENDS.put(log.getFileName().toString(), runs.get(0).verdict().trend());
    }
  }

  /** The manual gives these counts. */
  @Test
  void theTrendIsSeldomWrong() {
    assertThat(trends(".*-(slow|late|sawleak|oom).log"))
        .isEqualTo(Map.of(Trend.CLIMBING, 53L, Trend.UNKNOWN, 6L, Trend.STEADY, 1L));
    assertThat(trends(".*-(warm|cache|saw|flat).log"))
        .isEqualTo(
            Map.of(Trend.STEADY, 32L, Trend.FALLING, 2L, Trend.UNKNOWN, 23L, Trend.CLIMBING, 3L));
  }

  @Test
  void noRunThatDiesOfItsLeakIsSteady() {
    assertThat(trends(".*-oom.log")).doesNotContainKeys(Trend.STEADY, Trend.FALLING);
    assertThat(trends("\\d+-(Serial|Parallel|ConcMarkSweep|G1)-oom.log"))
        .containsOnlyKeys(Trend.CLIMBING);
  }

  /** None has a concurrent mode failure, which GCToolKit splits into two pauses. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "8-Parallel-late.log",
        "8-Parallel-oom.log",
        "8-ConcMarkSweep-slow.log",
        "8-G1-cache.log"
      })
  void gcToolKitFindsTheSamePauses(String name) throws IOException {
    Path log = folder.resolve(name);
    List<Double> theirs =
        GcToolKit.pauses(
            log, name.contains("G1") ? new PreUnifiedG1GCParser() : new GenerationalHeapParser());

    assertThat(Logs.readWithoutDoubt(log))
        .map(GcEvent::pause)
        .containsExactlyInAnyOrderElementsOf(theirs);
  }

  @ParameterizedTest
  @ValueSource(strings = {"Serial", "Parallel", "ConcMarkSweep", "G1"})
  void nothingThatIsPrintedInsideACollectionLosesIt(String collector) throws IOException {
    Path log = folder.resolve(collector + "-verbose.log");
    List<GcEvent> events = Logs.readWithoutDoubt(log);
    List<Double> stops =
        Pattern.compile("threads were stopped: ([\\d.]+)")
            .matcher(Files.readString(log))
            .results()
            .map(match -> 1000 * Double.parseDouble(match.group(1)))
            .toList();
    double stopped = stops.stream().mapToDouble(millis -> millis).sum();

    // The JVM times its safepoints apart from its collections, which take most of that time.
    assertThat(events.stream().mapToDouble(GcEvent::pause).sum()).isBetween(0.7 * stopped, stopped);
    assertThat(events)
        .allMatch(event -> event.time() != null && event.run() == 1)
        .filteredOn(event -> !event.collector().endsWith("mark"))
        .allMatch(event -> event.total() > 20 << 20, "has the figures of the whole heap");
    assertThat(events).last().returns("full", GcEvent::collector);
  }

  @Test
  void aRemarkAndTheYoungCollectionInItAreOneRow() throws IOException {
    Path log = folder.resolve("ConcMarkSweep-nested.log");
    long started = Files.readAllLines(log).stream().filter(line -> line.contains("GC (")).count();

    assertThat(Logs.readWithoutDoubt(log)).hasSize((int) started);
  }

  @Test
  void aShenandoahCycleThatIsCutShortMeasuresNothing() throws IOException {
    List<String> lines = Files.readAllLines(folder.resolve("17-Shenandoah-flat.log"));
    int lastEvacuation =
        IntStream.range(0, lines.size())
            .filter(line -> lines.get(line).contains("Concurrent evacuation"))
            .max()
            .orElseThrow();
    Path cut = Files.write(folder.resolve("cut.txt"), lines.subList(0, lastEvacuation + 1));

    assertThat(Logs.readWithoutDoubt(cut))
        .map(GcEvent::coverage)
        .endsWith(Coverage.WHOLE_HEAP, Coverage.PARTIAL);
  }

  @Test
  void java8sRotatedSetIsOneRun() {
    assertThat(Logs.readWithoutDoubt(folder.resolve("gc.log.1.current")))
        .hasSize(65)
        .allMatch(event -> event.run() == 1)
        .map(GcEvent::time)
        .isSorted();
  }

  private static Map<Trend, Long> trends(String names) {
    return TRENDS.keySet().stream()
        .filter(name -> name.matches(names))
        .collect(groupingBy(TRENDS::get, counting()));
  }

  private static List<Path> unpack(String archive) throws IOException {
    List<Path> logs = new ArrayList<>();
    try (FileSystem zip = FileSystems.newFileSystem(Logs.RESOURCES.resolve(archive));
        Stream<Path> entries = Files.list(zip.getPath("/"))) {
      for (Path entry : entries.toList()) {
        logs.add(Files.copy(entry, folder.resolve(entry.getFileName().toString())));
      }
    }
    return logs;
  }
}
