package dev.heapql.benchmarks;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A folder beside the dumps, and so on the same disk, for all that a run leaves behind. */
final class WorkFolder implements AutoCloseable {
  private static final int GC_LOG_COLLECTIONS = 1_000_000;

  private final Path folder;
  private final Path ofThisRun;

  WorkFolder(Path parent) throws IOException {
    folder = Files.createTempDirectory(Files.createDirectories(parent), "scratch");
    ofThisRun = Files.createDirectory(folder.resolve("run"));
  }

  Path resolve(String name) {
    return folder.resolve(name);
  }

  /** A file that lasts until {@link #endRun}. */
  Path forThisRun(String name) {
    return ofThisRun.resolve(name);
  }

  /** Where a case prints its rows. The shell's {@code :export} takes the format from the name. */
  Path answer() {
    return forThisRun("answer.csv");
  }

  /** Where a process's standard error goes. */
  Path messages() {
    return forThisRun("messages.txt");
  }

  void endRun() throws IOException {
    delete(ofThisRun);
    Files.createDirectory(ofThisRun);
  }

  /** Fills in the placeholders of a case's query or option. */
  String expand(String text, BenchmarkDump dump) {
    String expanded =
        text.replace("{dump}", dump.file().toString()).replace("{scratch}", ofThisRun.toString());
    return text.contains("{gclog}") ? expanded.replace("{gclog}", gcLog().toString()) : expanded;
  }

  static long size(Path tree) throws IOException {
    return contents(tree).stream()
        .filter(Files::isRegularFile)
        .mapToLong(file -> file.toFile().length())
        .sum();
  }

  static void delete(Path tree) throws IOException {
    for (Path path : contents(tree)) {
      Files.delete(path);
    }
  }

  @Override
  public void close() throws IOException {
    delete(folder);
  }

  /** Each folder comes after what it holds. */
  private static List<Path> contents(Path tree) throws IOException {
    if (!Files.exists(tree)) {
      return List.of();
    }
    try (Stream<Path> paths = Files.walk(tree)) {
      return paths.sorted(Comparator.reverseOrder()).toList();
    }
  }

  private Path gcLog() {
    Path log = resolve("gc.log");
    if (Files.exists(log)) {
      return log;
    }
    try (Writer out = Files.newBufferedWriter(log)) {
      for (int id = 0; id < GC_LOG_COLLECTIONS; id++) {
        out.write("[" + id + ".125s][info][gc] GC(" + id + ") Pause Young (Normal) ");
        out.write("(G1 Evacuation Pause) 900M->" + (100 + id % 400) + "M(1024M) 4.803ms\n");
      }
      return log;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
