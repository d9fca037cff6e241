package dev.heapql.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.model.Snapshot;
import dev.heapql.model.Snapshots;
import dev.heapql.testing.DumpBuilder;
import dev.heapql.testing.Jdks;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The cache, as processes that die, race and run out of room leave it. */
@Timeout(120)
class CacheProcessesTest {
  @TempDir Path folder;
  private Path directory;
  private Path dump;
  private List<String> truth;

  @BeforeEach
  void writeDump() throws IOException {
    directory = folder.resolve("cache");
    dump =
        Snapshots.furnish(DumpBuilder.hotSpot())
            .toFile()
            .gzipped(1)
            .writeTo(folder.resolve("app.hprof.gz"));
    truth = Snapshots.contents(Snapshot.openUncached(dump));
  }

  @Test
  void filesOfAKilledProcessAreNeitherUsedNorKept() throws Exception {
    Process killed = start(List.of(), "objects");
    try {
      assertThat(firstLine(killed)).isEqualTo("hanging");
    } finally {
      killed.destroyForcibly().waitFor();
    }
    List<Path> halfWritten =
        Indexer.filesIn(directory).stream()
            .filter(file -> file.getFileName().toString().startsWith("objects"))
            .toList();

    assertThat(Indexer.read(dump, new Cache(directory))).isEqualTo(truth);
    assertThat(halfWritten).isNotEmpty().noneMatch(Files::exists);
  }

  @Test
  void processesMayIndexTheSameDumpAtOnce() throws Exception {
    Process stuck = start(List.of(), "references");
    try {
      assertThat(firstLine(stuck)).isEqualTo("hanging");
      for (Process racer : List.of(start(List.of()), start(List.of()))) {
        assertThat(firstLine(racer)).isEqualTo("" + truth.hashCode());
      }
    } finally {
      stuck.destroyForcibly().waitFor();
    }
    assertThat(Indexer.read(dump, new Cache(directory))).isEqualTo(truth);
  }

  /** A limit on the size of files makes writes fail as a full disk does. */
  @Test
  @DisabledOnOs(OS.WINDOWS)
  void fullDiskIsOneMessageAndLeavesNothingHalfWritten() throws Exception {
    Process cramped = start(List.of("sh", "-c", "ulimit -f 2; exec \"$@\"", "sh"));

    assertThat(firstLine(cramped)).startsWith("cannot write the index in " + directory);
    assertThat(directory).isEmptyDirectory();
    assertThat(Indexer.read(dump, new Cache(directory))).isEqualTo(truth);
  }

  private Process start(List<String> wrapper, String... stageToHangIn) throws IOException {
    List<String> options = List.of("-XX:-UsePerfData", "-XX:TieredStopAtLevel=1");
    List<String> command = new ArrayList<>(wrapper);
    command.addAll(
        Jdks.current().command(options, Indexer.class, dump.toString(), directory.toString()));
    command.addAll(List.of(stageToHangIn));
    return new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD).start();
  }

  private static String firstLine(Process process) throws IOException {
    return process.inputReader(StandardCharsets.UTF_8).readLine();
  }
}
