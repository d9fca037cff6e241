package dev.heapql.store;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The file that makes a stage exist. Its lines are the format version and the dump's fingerprint,
 * the token in the names of the stage's files, a name and checksum for each column, and an end
 * mark.
 */
final class Manifest {
  private static final String SUFFIX = ".stage";
  private static final String END = "end";

  private final Path directory;
  private final String key;
  private final String identity;

  Manifest(Path directory, String key, String identity) {
    this.directory = directory;
    this.key = key;
    this.identity = identity;
  }

  static String fileName(String key, String token, String column) {
    return key + "." + token + "." + column;
  }

  boolean exists() {
    return Files.exists(path());
  }

  /** The stage, if every byte of it is as it was written. */
  Optional<Stage> load() {
    List<String> lines = linesOf(path());
    int last = lines.size() - 1;
    if (last < 2
        || !lines.get(0).equals(identity)
        || !lines.get(last).equals(endMark(lines.subList(0, last)))) {
      return Optional.empty();
    }
    Map<String, Region> columns = new HashMap<>();
    for (String line : lines.subList(2, last)) {
      String name = line.substring(0, line.indexOf(' '));
      try (FileChannel file =
          FileChannel.open(directory.resolve(fileName(key, lines.get(1), name)))) {
        Region column = Region.map(file, FileChannel.MapMode.READ_ONLY, file.size());
        if (!line.equals(describe(name, column))) {
          return Optional.empty();
        }
        columns.put(name, column);
      } catch (IOException e) {
        return Optional.empty();
      }
    }
    return Optional.of(new Stage(columns));
  }

  /** There is no need to force the columns to disk first: if they are lost, the checksums tell. */
  void publish(String token, Map<String, Region> columns) {
    List<String> lines = new ArrayList<>(List.of(identity, token));
    columns.forEach((name, column) -> lines.add(describe(name, column)));
    lines.add(endMark(lines));
    Path draft = directory.resolve(fileName(key, token, "draft"));
    try {
      Files.write(draft, lines);
      Files.move(draft, path(), StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      // The columns are mapped and right. Only the next run loses, by building them again.
    }
  }

  /** Removes the files of builds that died, or whose stage has been built again. */
  static void removeOrphans(Path directory) {
    for (Path file : Cache.list(directory)) {
      String[] parts = file.getFileName().toString().split("\\.", -1);
      // In this order: once the builder is gone, no manifest can come to name its files.
      if (parts.length == 3
          && !builderLives(parts[1])
          && !linesOf(directory.resolve(parts[0] + SUFFIX)).contains(parts[1])) {
        Cache.delete(file);
      }
    }
  }

  private static boolean builderLives(String token) {
    try {
      return ProcessHandle.of(Long.parseLong(token.split("-", -1)[0])).isPresent();
    } catch (NumberFormatException e) {
      return false;
    }
  }

  private static String describe(String name, Region column) {
    return name + " " + column.size() + " " + Long.toHexString(column.checksum());
  }

  private static String endMark(List<String> lines) {
    return END + " " + Integer.toHexString(lines.hashCode());
  }

  private static List<String> linesOf(Path manifest) {
    try {
      return Files.readAllLines(manifest);
    } catch (IOException e) {
      return List.of();
    }
  }

  private Path path() {
    return directory.resolve(key + SUFFIX);
  }
}
