package dev.heapql;

import static java.util.Objects.requireNonNull;

import dev.heapql.work.InputError;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the dumps that some files and folders stand for, each with its own mapping. */
final class DumpSearch {
  private DumpSearch() {}

  /**
   * A dump.
   *
   * @param mapping its own, if it has one
   * @param wasNamed whether it was given by name, and not found in a folder
   */
  record Found(String name, Path file, Optional<Path> mapping, boolean wasNamed) {}

  /** A dump that is reached twice counts once. */
  static List<Found> in(List<Path> paths) {
    Set<Path> seen = new HashSet<>();
    return paths.stream()
        .flatMap(path -> Files.isDirectory(path) ? inFolder(path).stream() : Stream.of(named(path)))
        .filter(dump -> seen.add(dump.file().toAbsolutePath().normalize()))
        .toList();
  }

  private static Found named(Path file) {
    return new Found(
        file.toString(),
        file,
        mappingOf(file.resolveSibling(""), String.valueOf(file.getFileName())),
        true);
  }

  private static List<Found> inFolder(Path folder) {
    List<Found> found;
    try (Stream<Path> files = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
      found =
          files
              .filter(
                  file ->
                      DumpNames.isDump(String.valueOf(file.getFileName()))
                          && !Files.isDirectory(file))
              .sorted()
              .map(
                  file ->
                      new Found(
                          file.toString(),
                          file,
                          mappingOf(folder, withSlashes(folder.relativize(file))),
                          false))
              .toList();
    } catch (IOException e) {
      throw new InputError(ErrorCode.CANNOT_READ, "cannot read the folder " + folder, e);
    } catch (UncheckedIOException e) {
      throw new InputError(
          ErrorCode.CANNOT_READ,
          "cannot read " + requireNonNull(e.getCause()).getMessage(),
          e.getCause());
    }
    if (found.isEmpty()) {
      throw new InputError(
          ErrorCode.CANNOT_READ,
          "the folder "
              + folder
              + " has no file that is named like a dump, such as app.hprof or app.hprof.gz");
    }
    return found;
  }

  private static String withSlashes(Path path) {
    return path.toString().replace(path.getFileSystem().getSeparator(), "/");
  }

  private static Optional<Path> mappingOf(Path folder, String dump) {
    return DumpNames.mappingsOf(dump).stream()
        .map(folder::resolve)
        .filter(Files::isRegularFile)
        .findFirst();
  }
}
