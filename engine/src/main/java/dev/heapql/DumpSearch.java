package dev.heapql;

import static java.util.Objects.requireNonNull;

import dev.heapql.work.InputError;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the dumps that some files and folders stand for, each with its own mapping. */
final class DumpSearch {
  private final List<Found> dumps = new ArrayList<>();
  private final Set<Path> seen = new HashSet<>();
  private final List<Path> others = new ArrayList<>();

  /**
   * A dump.
   *
   * @param mapping its own, if it has one
   * @param wasNamed whether it was given by name, and not found in a folder
   */
  record Found(String name, Path file, Optional<Path> mapping, boolean wasNamed) {}

  DumpSearch(List<Path> paths) {
    for (Path path : paths) {
      if (Files.isDirectory(path)) {
        addFolder(path);
      } else {
        add(
            new Found(
                path.toString(), path, mappingOf(path.resolveSibling(""), nameOf(path)), true));
      }
    }
  }

  /** One that was reached twice counts once. */
  List<Found> dumps() {
    return List.copyOf(dumps);
  }

  /** The files in the folders that are taken neither for dumps nor for their mappings. */
  List<Path> passedOver() {
    Set<Path> mappings =
        dumps.stream().flatMap(dump -> dump.mapping().stream()).collect(Collectors.toSet());
    return others.stream()
        .filter(file -> !mappings.contains(file) && !nameOf(file).startsWith("."))
        .toList();
  }

  private void add(Found dump) {
    if (seen.add(dump.file().toAbsolutePath().normalize())) {
      dumps.add(dump);
    }
  }

  private void addFolder(Path folder) {
    List<Path> files = filesUnder(folder);
    if (files.stream().noneMatch(file -> DumpNames.isDump(nameOf(file)))) {
      throw new InputError(
          ErrorCode.CANNOT_READ,
          "the folder "
              + folder
              + " has no file that is named like a dump, such as app.hprof or app.hprof.gz");
    }
    for (Path file : files) {
      if (DumpNames.isDump(nameOf(file))) {
        String relative =
            folder.relativize(file).toString().replace(file.getFileSystem().getSeparator(), "/");
        add(new Found(file.toString(), file, mappingOf(folder, relative), false));
      } else {
        others.add(file);
      }
    }
  }

  private static List<Path> filesUnder(Path folder) {
    try (Stream<Path> paths = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
      return paths.filter(path -> !Files.isDirectory(path)).sorted().toList();
    } catch (IOException e) {
      throw new InputError(ErrorCode.CANNOT_READ, "cannot read the folder " + folder, e);
    } catch (UncheckedIOException e) {
      throw new InputError(
          ErrorCode.CANNOT_READ,
          "cannot read all of the folder " + folder,
          requireNonNull(e.getCause()));
    }
  }

  private static String nameOf(Path file) {
    return String.valueOf(file.getFileName());
  }

  private static Optional<Path> mappingOf(Path folder, String dump) {
    return DumpNames.mappingsOf(dump).stream()
        .map(folder::resolve)
        .filter(Files::isRegularFile)
        .findFirst();
  }
}
