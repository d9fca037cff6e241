package dev.heapql.store;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The commit record of a stage, without which the stage does not exist. It is UTF-8 text:
 *
 * <pre>
 * heapql index VERSION FINGERPRINT   the format version, and the dump's fingerprint
 * TOKEN                              the token in the names of the stage's files
 * COLUMN BYTES CHECKSUM              a line for each column; see {@link Region#checksum}
 * end HASH                           the List.hashCode of the lines above, in hex
 * </pre>
 */
final class Manifest {
  private static final String SUFFIX = ".stage";
  private static final String END = "end";
  private static final Pattern COLUMN_FILE =
      Pattern.compile("(?<build>[^.]+\\." + Store.TOKEN + ")\\.[^.]+");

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

  static boolean anyExists(Path directory, String keyPrefix) {
    return Cache.list(directory).stream()
        .map(file -> file.getFileName().toString())
        .anyMatch(name -> name.startsWith(keyPrefix) && name.endsWith(SUFFIX));
  }

  /**
   * The stage, if every byte of it is as it was written. A corrupt one is deleted, to be rebuilt.
   */
  Optional<Stage> load(OpenFiles owner) {
    if (!exists()) {
      return Optional.empty();
    }
    Optional<Stage> stage = verified(linesOf(path()), owner);
    if (stage.isEmpty()) {
      Cache.delete(path());
    }
    return stage;
  }

  private Optional<Stage> verified(List<String> lines, OpenFiles owner) {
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
        Region column = owner.map(file, FileChannel.MapMode.READ_ONLY, file.size());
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

  /** The columns need no fsync first: if a crash loses them, the checksums detect it. */
  void publish(String token, Map<String, Region> columns) {
    List<String> lines = new ArrayList<>(List.of(identity, token));
    columns.forEach((name, column) -> lines.add(describe(name, column)));
    lines.add(endMark(lines));
    Path draft = directory.resolve(fileName(key, token, "draft"));
    try {
      Files.write(draft, lines);
      placeIfAbsent(draft);
    } catch (IOException e) {
      // Most likely another process was first. Our columns stay mapped, and need no names.
      columns.keySet().forEach(name -> Cache.delete(directory.resolve(fileName(key, token, name))));
    } finally {
      Cache.delete(draft);
    }
  }

  /**
   * A hard link is an atomic create-if-absent, and a move is not. Some file systems have no links.
   */
  private void placeIfAbsent(Path draft) throws IOException {
    try {
      Files.createLink(path(), draft);
    } catch (IOException | UnsupportedOperationException e) {
      Files.move(draft, path());
    }
  }

  /** Removes the files of builds that died, or whose stage has been built again. */
  static void removeOrphans(Path directory) {
    Map<String, List<Path>> filesByBuild = new HashMap<>();
    for (Path file : Cache.list(directory)) {
      Matcher name = COLUMN_FILE.matcher(file.getFileName().toString());
      if (name.matches()) {
        filesByBuild.computeIfAbsent(name.group("build"), build -> new ArrayList<>()).add(file);
      }
    }
    filesByBuild.forEach(
        (build, files) -> {
          String[] keyAndToken = build.split("\\.", 2);
          if (isOrphan(directory.resolve(keyAndToken[0] + SUFFIX), keyAndToken[1])) {
            files.forEach(Cache::delete);
          }
        });
  }

  private static boolean isOrphan(Path manifest, String token) {
    long builder = Long.parseLong(token.substring(0, token.indexOf('-')));
    // The manifest is read again last: once the builder is gone, none can come to name its files.
    return !linesOf(manifest).contains(token)
        && ProcessHandle.of(builder).isEmpty()
        && !linesOf(manifest).contains(token);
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
