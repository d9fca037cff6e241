package dev.heapql.gclog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heapql.testing.Jdks;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Logs that come in several files, or compressed. */
class RotatedLogTest {
  @TempDir Path folder;

  /** Collects some hundreds of times in a small young generation. */
  static final class Churn {
    static byte[] garbage;

    public static void main(String[] arguments) {
      for (int i = 0; i < 300_000; i++) {
        garbage = new byte[1000];
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"gc, uptime, 2k", "gc, none, 2k", "gc*, time, 16k"})
  void aSetWhoseNumbersHaveWrappedIsTheEndOfTheWholeLog(String tags, String decorators, String size)
      throws IOException {
    Path set = Files.createDirectory(folder.resolve("a set"));
    Jdks.current()
        .run(
            List.of(
                "-XX:+UseSerialGC",
                "-Xmn1m",
                "-Xlog:%s:file=\"%s\":%s".formatted(tags, folder.resolve("whole"), decorators),
                "-Xlog:%s:file=\"%s\":%s:filecount=4,filesize=%s"
                    .formatted(tags, set.resolve("gc.log"), decorators, size)),
            Churn.class);
    List<String> whole = figures(folder.resolve("whole"));
    List<String> kept = figures(set.resolve("gc.log"));

    assertThat(kept).hasSizeBetween(40, whole.size() - 40);
    assertThat(whole).endsWith(kept.toArray(String[]::new));
    Random random = new Random(1);
    for (int copy = 0; copy < 10; copy++) {
      for (Path file : filesIn(set)) {
        Files.setLastModifiedTime(file, FileTime.fromMillis(random.nextInt(1 << 30)));
      }
      assertThat(figures(set.resolve("gc.log.2"))).isEqualTo(kept);
    }
    assertThat(figures(set)).isEqualTo(kept);
    assertThat(figures(zip(set))).isEqualTo(kept);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "gc.log.3.gz gc.log.2.gz gc.log.1 gc.log",
        "gc.log.2 gc.log.3 gc.log.0 gc.log.1.current",
        "gc.log-20250130.gz gc.log-20250131.GZ gc.log"
      })
  void filesWithoutIdsGoInTheOrderOfTheirTimes(String oldestFirst) throws IOException {
    List<String> names = List.of(oldestFirst.split(" ", -1));
    for (String name : names.stream().sorted().toList()) {
      write(name, java8(10 * names.indexOf(name), 10));
    }

    List<GcEvent> events = Logs.readWithoutDoubt(folder.resolve("gc.log"));
    assertThat(events).hasSize(10 * names.size()).allMatch(event -> event.run() == 1);
    assertThat(events).map(GcEvent::time).isSorted();
    assertThat(events.stream().map(event -> event.place().file()).distinct())
        .containsExactlyElementsOf(names);
  }

  @Test
  void whatEarlierRunsLeftStaysApart() throws IOException {
    write("gc.log.3", unified(900, 10));
    write("gc.log.0", "Using G1\n" + unified(0, 10));
    write("gc.log.1", unified(10, 10));
    write("gc.log.2", "Using G1\n" + unified(0, 10));
    write("gc.log", unified(10, 10));

    assertThat(
            Logs.readWithoutDoubt(folder.resolve("gc.log")).stream()
                .map(event -> event.run() + " " + event.place().file())
                .distinct())
        .containsExactly("1 gc.log.3", "2 gc.log.0", "2 gc.log.1", "3 gc.log.2", "3 gc.log");
  }

  @Test
  void aMissingFileIsADoubt() throws IOException {
    write("numbered.0", java8(0, 10));
    write("numbered.2.current", java8(20, 10));
    write("ids.0", unified(0, 10));
    write("ids", unified(20, 10));
    write(
        "last.0",
        java8(0, 1)
            + "2025-01-01 10:00:00 GC log file has reached the maximum size. Saved as last.0\n");

    assertThat(Logs.doubts(folder.resolve("numbered")))
        .containsExactly("collections are missing from the log with the file numbered.1");
    assertThat(Logs.doubts(folder.resolve("ids")))
        .containsExactly("collections are missing from the log near line 1 of ids");
    assertThat(Logs.doubts(folder.resolve("last.0")))
        .containsExactly("collections are missing from the log near line 2 of last.0");
  }

  @Test
  void theNewestFileMayHaveNoCollectionYet() throws IOException {
    String stamp = "2025-01-01 10:00:00 GC log file ";
    write("gc.log.1.current", stamp + "created gc.log.1\nCommandLine flags: -XX:+PrintGC\n");
    write("gc.log.0", java8(0, 10) + stamp + "has reached the maximum size. Saved as gc.log.0\n");

    assertThat(figures(folder.resolve("gc.log"))).hasSize(10);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aPipeMayCarrySeveralGzipsInARow() throws Exception {
    write("a.gz", java8(0, 10));
    write("b.gz", java8(10, 10));
    ProcessBuilder shell = new ProcessBuilder().directory(folder.toFile());
    assertThat(shell.command("mkfifo", "pipe").start().waitFor()).isZero();
    Process writer = shell.command("sh", "-c", "cat a.gz b.gz > pipe").start();

    assertThat(figures(folder.resolve("pipe"))).hasSize(20);
    assertThat(writer.waitFor()).isZero();
  }

  @Test
  void copiesAndOtherLogsAreNoPartOfASet() throws IOException {
    for (String name : List.of("gc.log", "gc.log.gz", "gc.log.bak", "gc.log.48213", "gc.log2")) {
      write(name, unified(0, 10));
    }

    assertThat(figures(folder.resolve("gc.log"))).hasSize(10);
    assertThat(figures(folder.resolve("gc.log.gz"))).hasSize(10);
    assertThatThrownBy(() -> figures(folder.resolve("gc.log.7")))
        .hasMessageEndingWith("no such file");
  }

  @Test
  void aFolderMayHoldADumpButNoLogThatCannotBeRead() throws IOException {
    write("a.log", java8(0, 10));
    write("b.log", java8(10, 10));
    write("app.hprof", "JAVA PROFILE 1.0.2\0\0\0\0\b" + java8(0, 1));

    assertThat(Logs.readWithoutDoubt(folder)).hasSize(20).last().returns(2, GcEvent::run);
    Files.writeString(folder.resolve("c.log"), java8(0, 1), StandardCharsets.UTF_16);
    assertThat(Logs.doubts(folder)).containsExactly("c.log was not read, as it is not UTF-8 text");
  }

  @Test
  void aGzipCutAnywhereIsADoubt() throws IOException {
    byte[] whole = Logs.gzip(unified(0, 50).getBytes(StandardCharsets.UTF_8));
    for (int length = 2; length < whole.length; length++) {
      Path cut = Files.write(folder.resolve("gc.log.gz"), Arrays.copyOf(whole, length));

      assertThat(Logs.doubts(cut)).contains("gc.log.gz is truncated");
    }
  }

  @Test
  void aLogThatWasTruncatedUnderItsJvmStartsWithZeros() throws IOException {
    write("gc.log", "\0".repeat(200_000) + java8(50, 10));

    assertThat(Logs.readWithoutDoubt(folder.resolve("gc.log")))
        .hasSize(10)
        .first()
        .returns(50_000.0, GcEvent::time);
  }

  private static String java8(int firstSecond, int count) {
    return lines("%1$d.000: [GC (Allocation Failure) 9K->5K(10K), 0.2 secs]\n", firstSecond, count);
  }

  private static String unified(int firstSecond, int count) {
    return lines("[%1$d.000s] GC(%1$d) Pause Young (A) 9M->5M(10M) 2ms\n", firstSecond, count);
  }

  private static String lines(String format, int first, int count) {
    return IntStream.range(first, first + count)
        .mapToObj(format::formatted)
        .collect(Collectors.joining());
  }

  /** Writes a file that is newer than all before it. */
  private void write(String name, String text) throws IOException {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    Path file =
        Files.write(folder.resolve(name), name.matches("(?i).*gz") ? Logs.gzip(bytes) : bytes);
    Files.setLastModifiedTime(file, FileTime.fromMillis(60_000L * filesIn(folder).size()));
  }

  private Path zip(Path set) throws IOException {
    Path archive = folder.resolve("logs.zip");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(archive))) {
      for (Path file : filesIn(set)) {
        zip.putNextEntry(new ZipEntry("logs/" + file.getFileName() + ".gz"));
        zip.write(Logs.gzip(Files.readAllBytes(file)));
        zip.putNextEntry(new ZipEntry("__MACOSX/logs/._" + file.getFileName()));
        zip.write(new byte[] {0, 5, 22, 7, 0, 2});
      }
    }
    return archive;
  }

  private static List<Path> filesIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.sorted().toList();
    }
  }

  private static List<String> figures(Path log) {
    List<String> figures = new ArrayList<>();
    for (GcEvent event : Logs.readWithoutDoubt(log)) {
      figures.add(event.run() + " " + event.used() + " " + event.pause());
    }
    return figures;
  }
}
