package dev.heapql.gclog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.heapql.gclog.parser.GcLog;
import dev.heapql.gclog.parser.GcLogReader;
import dev.heapql.testing.Corpus;
import dev.heapql.work.Doubt;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GcLogTest {
  private static final String DALVIK =
      "GC_FOR_ALLOC freed 420K, 14% free 14913K/17224K, paused 26ms";

  @TempDir Path folder;

  @Test
  void readsDalvikAndArt() throws IOException {
    assertThat(
            figures(
                """
                D/dalvikvm: GC_CONCURRENT freed 2049K, 65% free 3571K/9991K, external 4703K/5261K, paused 2ms+2ms
                D/dalvikvm: GC freed 10 objects / 2048 bytes in 75ms
                D/dalvikvm: GC_EXPLICIT freed <1K, 3% free 5K/6K, paused 3ms+5ms, total 40ms
                I/art : Explicit concurrent mark sweep GC freed 104710(7MB) AllocSpace objects, 21(416KB) LOS objects, 33% free, 25MB/38MB, paused 1.230ms total 67.216ms
                I/App: NativeAlloc young concurrent copying GC freed 67KB AllocSpace bytes, 0(0B) LOS objects, 69% free, 2KB/8KB, paused 153us,95us total 1.5s
                """))
        .containsExactly(
            "DALVIK|GC_CONCURRENT|-|2049|-|-|3571|9991|65|4.0|-",
            "DALVIK|GC|-|2|10|-|-|-|-|-|75.0",
            "DALVIK|GC_EXPLICIT|-|0|-|-|5|6|3|8.0|40.0",
            "ART|Explicit|concurrent mark sweep|7168|104710|416|25600|38912|33|1.23|67.216",
            "ART|NativeAlloc|young concurrent copying|67|-|0|2|8|69|0.248|1500.0");
  }

  @Test
  void readsHotSpotUpToJava8() throws IOException {
    String log =
        """
        0.217: [Full GC (System.gc()) [PSYoungGen: 688K->0K(76288K)] [ParOldGen: 81928K->549K(175104K)] 82616K->549K(251392K), [Metaspace: 3318K->3318K(1056768K)], 0.0090139 secs] [Times: user=0.01 sys=0.00, real=0.01 secs]
        [GC 900K->500K(1000K), 0,2300000 secs]
        2020-01-01T10:00:00.000+0100: 3.000: [GC (Allocation Failure) 3.001: [ParNew
        Desired survivor size 1081344 bytes, new threshold 1 (max 6)
        - age   1:    2150000 bytes,    2150000 total
        : 170K->21K(190K), 0.0110000 secs] 700K->600K(2000K), 0.0120000 secs]
        4.000: [GC (CMS Initial Mark) [1 CMS-initial-mark: 10K(20K)] 30K(40K), 0.0010000 secs]
        4.100: [CMS-concurrent-mark: 0.010/0.010 secs]
        5.000: [GC pause (G1 Evacuation Pause) (mixed), 0.0030000 secs]
           [Parallel Time: 2.5 ms, GC Workers: 2]
              [GC Worker Start (ms): Min: 5000.1, Avg: 5000.1, Max: 5000.1, Diff: 0.0]
           [Eden: 24.0M(24.0M)->0.0B(13.0M) Survivors: 0.0B->3072.0K Heap: 24.0M(256.0M)->4.5M(256.0M)]
        5.500: [GC concurrent-mark-end, 0.0100000 secs]
        6.000: [GC pause (young) 24M->4096K(16M), 0.0040000 secs]
        7.000: [GC (Allocation Failure) [PSYoungGen: 6
        """;

    assertThat(figures(log))
        .containsExactly(
            "HOTSPOT|System.gc()|full|82067|-|-|549|251392|100|9.0139|9.0139",
            "HOTSPOT|-|young|400|-|-|500|1000|50|230.0|230.0",
            "HOTSPOT|Allocation Failure|young|100|-|-|600|2000|70|12.0|12.0",
            "HOTSPOT|CMS Initial Mark|CMS mark|-|-|-|-|-|-|1.0|1.0",
            "HOTSPOT|G1 Evacuation Pause|G1 mixed|19968|-|-|4608|262144|99|3.0|3.0",
            "HOTSPOT|-|G1 young|20480|-|-|4096|16384|75|4.0|4.0");
    assertThat(read(log))
        .map(GcEvent::time)
        .containsExactly(217.0, null, 3000.0, 4000.0, 5000.0, 6000.0);
  }

  @Test
  void readsTheUnifiedLogsOfEachCollector() throws IOException {
    assertThat(
            figures(
                """
                [0.004s][info][gc] Using G1
                [0.1s][info][gc,start] GC(0) Pause Young (Mixed) (G1 Evacuation Pause)
                [0.1s][info][gc] GC(0) Pause Young (Mixed) (G1 Evacuation Pause) (Evacuation Failure: Allocation) 9M->1M(4M) 4.803ms
                [0.2s][info][gc] GC(1) Pause Remark 3M->2M(4M) 2,074ms
                [0.2s][info][gc] GC(1) Concurrent Mark Cycle 14.189ms
                Using The Z Garbage Collector
                GC(0) Y: Pause Mark Start (Major) 0.1ms
                GC(0) Y: Max Capacity: 64M(100%)
                GC(0) Y: Young Generation 8M(12%)->12M(19%) 0.005s
                GC(1) y: Pause Mark End 0.5ms
                GC(1) Minor Collection (Allocation Rate) 32M(50%)->16M(25%) 0.014s
                GC(0) O: Pause Mark End 0.2ms
                GC(0) Major Collection (Warmup) 8M(12%)->16M(25%) 0.026s
                Using Shenandoah
                Trigger (Young): Free (4352K) is below minimum threshold (6553K)
                GC(0) Pause Init Mark (Young) 0.5ms
                GC(0) Concurrent cleanup (Young) 20M->18M(64M) 1ms
                GC(0) Pause Final Update Refs 0.25ms
                GC(0) Concurrent cleanup (Young) 23M->16M(64M) 1ms
                Trigger: Handle Allocation Failure
                GC(1) Pause Degenerated GC (Mark) 60M->32M(64M) 3.170ms
                """))
        .containsExactly(
            "HOTSPOT|G1 Evacuation Pause|G1 mixed|8192|-|-|1024|4096|75|4.803|4.803",
            "HOTSPOT|-|G1 remark|1024|-|-|2048|4096|50|2.074|2.074",
            "HOTSPOT|Allocation Rate|ZGC minor|16384|-|-|16384|65536|75|0.5|14.0",
            "HOTSPOT|Warmup|ZGC major|0|-|-|16384|65536|75|0.3|26.0",
            "HOTSPOT|Free is below minimum threshold|Shenandoah concurrent|9216|-|-|16384|65536|75|0.75|2.75",
            "HOTSPOT|Handle Allocation Failure|Shenandoah degenerated|28672|-|-|32768|65536|50|3.17|3.17");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                                                     |     |
          D/dalvikvm(  509):                                     | 509 |
          03-28 19:52:10.770: D/dalvikvm(191):                   | 191 | 03-28 19:52:10.770
          11-17 18:21:51.545  2147  2150 D dalvikvm:             | 2147| 11-17 18:21:51.545
          11-17 18:21:51.545 10057  2147  2150 D dalvikvm:       | 2147| 11-17 18:21:51.545
          1700000000.123  2147  2150 D dalvikvm:                 | 2147|
          09-29 19:26:43.946 8737-8746/? D/dalvikvm:             | 8737| 09-29 19:26:43.946
          2023-01-12 22:35:34.451  6004-6016  tag   app.name  I  | 6004| 2023-01-12 22:35:34.451
          """)
  void readsEachLogcatPrefix(String prefix, Long pid, String timestamp) throws IOException {
    assertThat(read(prefix + " " + DALVIK))
        .singleElement()
        .extracting(GcEvent::pid, GcEvent::timestamp, GcEvent::cause)
        .containsExactly(pid, timestamp, "GC_FOR_ALLOC");
  }

  @ParameterizedTest
  @CsvSource({
    "12-31 23:59:59.900, 01-01 00:00:00.150, 250",
    "02-28 23:59:59.000, 03-01 00:00:00.000, 1000",
    "02-28 00:00:00.000, 02-29 00:00:00.000, 86400000",
    "2024-10-27 02:59:00.000 +0200, 2024-10-27 02:00:00.000 +0100, 60000",
    "1700000000.123, 1700000001.125, 1002",
    "01-01 00:00:00.000, 13-45 00:00:00.000,"
  })
  void timeCountsFromTheFirstCollection(String first, String second, Double millis)
      throws IOException {
    assertThat(read(first + " D/a: " + DALVIK + "\n" + second + " D/a: " + DALVIK))
        .map(GcEvent::time)
        .containsExactly(0.0, millis);
  }

  @Test
  void carriageReturnsAByteOrderMarkAndBlankLinesChangeNothing() throws IOException {
    String log = "0.5: [GC 9K->5K(10K), 0.2 secs]\nUsing G1\nGC(0) Pause Full (A) 9M->1M(4M) 4ms\n";
    Path saved = write("\uFEFF" + log.replace("\n", "\r\n") + "\r\n\r\n");

    GcLogReader reader = new GcLog(saved, () -> {}).iterator();
    assertThat(reader).toIterable().hasSize(2).containsExactlyElementsOf(read(log));
    assertThat(reader.notes()).isEmpty();
  }

  @Test
  void otherLineEndsAndSpacesThatDoNotBreakChangeNothing() throws IOException {
    String log = DALVIK + "\nUsing G1\nGC(0) Pause Full (A) 9M->1M(4M) 4ms\n";
    List<GcEvent> expected = read(log);

    assertThat(expected).hasSize(2);
    assertThat(read(log.replace("\n", "\r"))).isEqualTo(expected);
    assertThat(read(log.replace("\n", "\r\r\n"))).isEqualTo(expected);
    assertThat(read(log.replace(' ', '\u00A0'))).isEqualTo(expected);
  }

  @Test
  void aLineCutAnywhereGivesNoWrongFigure() throws IOException {
    for (String line :
        List.of(
            DALVIK,
            "Alloc copying GC freed 13(440KB) AllocSpace objects, 2(10KB) LOS objects, 11% free, 94MB/96MB, paused 430us total 92.765ms",
            "[0.1s] GC(0) Pause Young (Normal) (G1 Evacuation Pause) 90M->11M(64M) 14.803ms",
            "1.5: [GC (Allocation Failure) [DefNew: 5K->1K(9K)] 900K->500K(1000K), 0.23 secs]")) {
      List<String> whole = List.of(figures(line).get(0).split("\\|"));
      String cuts =
          IntStream.range(0, line.length())
              .mapToObj(n -> line.substring(0, n))
              .collect(Collectors.joining("\n"));
      for (String cut : figures(cuts)) {
        List<String> fields = List.of(cut.split("\\|"));
        for (int i = 1; i < fields.size(); i++) {
          assertThat(fields.get(i)).as(cut).isIn("-", whole.get(i));
        }
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          GC_FOR_ALLOC freed 4    | 20K, 14% free 14913K/17224K, paused 26ms
          Alloc copying GC freed 1 | 3(4KB) AllocSpace objects, 2(1KB) LOS objects, 11% free, 94MB/96MB, paused 43us,9ms total 92.765ms
          [0.1s] GC(0) Pause Y    | oung (Normal) (G1 Evacuation Pause) 90M->11M(64M) 14.803ms
          [0.1s] GC(0) Pause M    | ark Start 0.011ms
          1.5: [GC (              | Allocation Failure) [DefNew: 5K->1K(9K), 0.1 secs] 900K->500K(1000K), 0.23 secs]
          1.5: [Pause I           | nit Mark, 1.000 ms]
          """)
  void aCollectionCutAnywhereIsADoubt(String start, String rest) throws IOException {
    String before = DALVIK + "\n";

    assertThat(doubts(before + start + rest)).isEmpty();
    for (int length = 0; length < rest.length(); length++) {
      String cut = start + rest.substring(0, length);
      assertThat(doubts(before + cut + "\n" + before))
          .as(cut)
          .containsExactly("1 collection is truncated or garbled, the first at line 2 of gc.log");
    }
  }

  @Test
  void aProgramsOwnOutputChangesNothingWhereverItFalls() throws IOException {
    List<String> pieces =
        List.of(
            "1.0: [GC (Allocation Failure) ",
            "1.0: [DefNew",
            ": 8K->1K(9K), 0.01 secs]",
            "1.1: [Tenured",
            ": 20K->5K(21K), 0.2 secs]",
            " 28K->5K(30K)",
            ", [Metaspace: 2K->2K(99K)]",
            ", 0.25 secs]\n",
            "[2.0s][info][gc] GC(1) Pause Full (System.gc()) 9M->1M(64M) 4.8ms\n");
    List<String> expected = figures(String.join("", pieces));

    assertThat(expected)
        .hasSize(2)
        .first()
        .isEqualTo("HOTSPOT|Allocation Failure|full|23|-|-|5|30|84|250.0|250.0");
    for (String output :
        List.of("[INFO] a->b, 3 secs", "got [B@1f", "done]", "[GCMonitor] up", "[GC] freed some")) {
      for (int index = 0; index <= pieces.size(); index++) {
        List<String> mixed = new ArrayList<>(pieces);
        mixed.add(index, output + "\n");
        String log = String.join("", mixed);
        assertThat(figures(log)).as(log).isEqualTo(expected);
        assertThat(doubts(log)).as(log).isEmpty();
      }
    }
  }

  @Test
  void aRunEndsWhereAJvmStartsOrTimeGoesBack() throws IOException {
    String collection = ": [GC (A) 9K->5K(10K), 0.2 secs]\n";
    String flags = "CommandLine flags: -XX:+PrintGC\n";
    String rotation = "2025-01-01 10:00:00 GC log file created gc.log.1\n";

    assertThat(
            read(
                "5.0"
                    + collection
                    + rotation
                    + flags
                    + "6.0"
                    + collection
                    + flags
                    + "7.0"
                    + collection
                    + "0.5"
                    + collection))
        .map(GcEvent::run)
        .containsExactly(1, 1, 2, 3);
  }

  @Test
  void aDegeneratedPauseThatWasUpgradedIsAFullCollection() throws IOException {
    String log =
        """
        GC(1) Degenerated GC upgrading to Full GC
        GC(1) Pause Degenerated GC (Young) (Outside of Cycle) 44M->44M(56M) 68.618ms
        GC(2) Pause Degenerated GC (Young) (Outside of Cycle) 44M->44M(56M) 0.346ms
        """;

    assertThat(read(log))
        .map(event -> event.collector() + ": " + event.coverage())
        .containsExactly("Shenandoah full: WHOLE_HEAP", "Shenandoah degenerated: PARTIAL");
  }

  @Test
  void tellsJvmsThatShareALogApartByTheirPids() throws IOException {
    String log =
        """
        [0.1s][71] Using G1
        [0.1s][72] Using G1
        [1.0s][71] GC(0) Pause Full (A) 9M->1M(64M) 1ms
        [1.0s][72] GC(0) Pause Full (A) 9M->2M(64M) 1ms
        """;

    assertThat(read(log)).map(GcEvent::pid).containsExactly(71L, 72L);
    assertThat(doubts(log)).isEmpty();
  }

  @Test
  void readsAColouredLogLikeAPlainOne() throws IOException {
    String log =
        """
        [1.0s] GC(0) Pause Full (A) 9M->1M(64M) 1ms
        2.0: [GC (Allocation Failure) 900K->500K(1000K), 0.001 secs]
        """;
    String coloured = log.replaceAll(".+", "\033[1;36mapp-1 |\033[0m $0\033[m");

    assertThat(read(coloured)).hasSize(2).isEqualTo(read(log));
  }

  @Test
  void countsSkippedLinesAndSaysWhenThereIsNoCollection() throws IOException {
    assertThat(notes("I/cache: freed 3 entries\n" + "x".repeat(100) + "\n" + DALVIK))
        .containsExactly("Skipped 2 lines that report no collection.");
    assertThat(doubts("x".repeat(1_000_000)))
        .singleElement()
        .asString()
        .contains("no garbage collections");
  }

  @Test
  void namesWhyAFileCannotBeRead() {
    assertThatThrownBy(() -> new GcLog(folder.resolve("absent"), () -> {}).iterator())
        .hasMessageEndingWith("absent: no such file");
  }

  @Test
  void stopsWhenThePollThrowsThoughNoLineIsACollection() throws IOException {
    AtomicInteger polls = new AtomicInteger();
    Runnable cancelSoon = () -> Objects.checkIndex(polls.incrementAndGet(), 3);
    GcLogReader reader = new GcLog(write("noise\n".repeat(100_000)), cancelSoon).iterator();

    assertThatThrownBy(reader::hasNext).isInstanceOf(IndexOutOfBoundsException.class);
    assertThat(polls).hasValue(3);
    assertThat(reader.hasNext()).isFalse();
  }

  /**
   * Every figure of a line must come out, in the line's order, by a reading that knows no format.
   */
  @Test
  @Tag("corpus")
  void readsEveryCollectionOfTheCorpus() throws IOException {
    Path file = Corpus.file("gclog/android.txt");
    List<String> lines = Files.readAllLines(file);
    GcLog log = new GcLog(file, () -> {});

    assertThat(log)
        .map(event -> lines.get((int) event.place().line() - 1))
        .containsExactlyElementsOf(
            lines.stream().filter(line -> line.contains(" freed ")).toList());
    for (GcEvent event : log) {
      String line = lines.get((int) event.place().line() - 1);
      String figures =
          line.substring(line.indexOf(" freed "))
              .replaceAll("external \\S+", "")
              .replace("<1K", "0K");
      assertThat(
              Stream.of(event.freed(), event.losFreed(), event.used(), event.total())
                  .filter(Objects::nonNull)
                  .map(Long::doubleValue))
          .as(line)
          .containsExactlyElementsOf(
              quantities(figures, Map.of(" bytes", 1.0, "B", 1.0, "K", 1024.0, "M", 1048576.0)));
      double times =
          quantities(figures, Map.of("us", 0.001, "ms", 1.0, "s", 1000.0)).stream()
              .mapToDouble(t -> t)
              .sum();
      assertThat(
              Stream.of(event.pause(), event.duration())
                  .filter(Objects::nonNull)
                  .mapToDouble(t -> t)
                  .sum())
          .as(line)
          .isCloseTo(times, within(1e-6));
      assertThat(line)
          .contains(
              event.cause()
                  + " "
                  + (event.collector() == null ? "freed" : event.collector() + " GC freed"));
      assertThat(event.freePercent() == null ? "" : event.freePercent() + "% free")
          .isSubstringOf(line);
      assertThat(event.pid() != null).as(line).isEqualTo(line.matches("(\\d|.*\\d\\): ).*"));
    }
  }

  private static List<Double> quantities(String text, Map<String, Double> units) {
    return Pattern.compile("([\\d.]+)(" + String.join("|", units.keySet()) + ")")
        .matcher(text)
        .results()
        .map(match -> Double.parseDouble(match.group(1)) * units.get(match.group(2)))
        .toList();
  }

  /** Each collection's columns from {@code runtime} on, with sizes in kilobytes. */
  private List<String> figures(String log) throws IOException {
    return read(log).stream()
        .map(
            e ->
                Stream.<Object>of(
                        e.runtime(),
                        e.cause(),
                        e.collector(),
                        kilo(e.freed()),
                        e.freedObjects(),
                        kilo(e.losFreed()),
                        kilo(e.used()),
                        kilo(e.total()),
                        e.freePercent(),
                        e.pause(),
                        e.duration())
                    .map(value -> Objects.toString(value, "-"))
                    .collect(Collectors.joining("|")))
        .toList();
  }

  private static Long kilo(Long bytes) {
    return bytes == null ? null : bytes / 1024;
  }

  private List<GcEvent> read(String log) throws IOException {
    List<GcEvent> events = new ArrayList<>();
    new GcLog(write(log), () -> {}).forEach(events::add);
    return events;
  }

  private List<String> doubts(String log) throws IOException {
    GcLogReader reader = new GcLog(write(log), () -> {}).iterator();
    reader.forEachRemaining(event -> {});
    return reader.doubts().stream().map(Doubt::cause).toList();
  }

  private List<String> notes(String log) throws IOException {
    GcLogReader reader = new GcLog(write(log), () -> {}).iterator();
    reader.forEachRemaining(event -> {});
    return reader.notes();
  }

  private Path write(String log) throws IOException {
    return Files.writeString(Files.createTempDirectory(folder, "a b").resolve("gc.log"), log);
  }
}
