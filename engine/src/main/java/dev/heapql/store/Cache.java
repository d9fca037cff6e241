package dev.heapql.store;

import dev.heapql.work.InputError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The folder of all indexes: one {@link Store} for each dump, within a bound on their size. */
public final class Cache {
  /** Raise this whenever the layout or the meaning of any column changes. */
  private static final int FORMAT_VERSION = 3;

  private static final long DEFAULT_LIMIT = 32L << 30;
  private static final String PREFIX = "index-";

  /** Holds the dump's path. Its time of modification is when the index was last used. */
  private static final String LABEL = "dump";

  private final Path directory;
  private final long limit;

  /** One dump's index. */
  public record Entry(Path folder, String dump, long bytes, Instant lastUsed) {}

  public Cache(Path directory) {
    this(directory, DEFAULT_LIMIT);
  }

  Cache(Path directory, long limit) {
    this.directory = directory;
    this.limit = limit;
  }

  public static Path defaultDirectory() {
    Optional<Path> chosen = fromEnvironment("HEAPQL_CACHE_DIR");
    if (chosen.isPresent()) {
      return chosen.get();
    }
    Path home = fromEnvironment("HOME").orElse(Path.of(System.getProperty("user.home")));
    boolean mac = System.getProperty("os.name").startsWith("Mac");
    return fromEnvironment("XDG_CACHE_HOME")
        .or(() -> fromEnvironment("LOCALAPPDATA"))
        .orElse(home.resolve(mac ? "Library/Caches" : ".cache"))
        .resolve("heapql");
  }

  private static Optional<Path> fromEnvironment(String name) {
    return Optional.ofNullable(System.getenv(name)).filter(value -> !value.isEmpty()).map(Path::of);
  }

  /**
   * The store for a dump. Before a new one is made, older ones go as its expected size requires.
   *
   * @param fingerprint hex digits that change whenever the dump does
   * @throws InputError if the folder cannot be written to
   */
  public Store storeFor(Path dump, String fingerprint, long expectedBytes) {
    Path folder = directory.resolve(PREFIX + FORMAT_VERSION + "-" + fingerprint);
    String label = dump.toAbsolutePath().normalize().toString();
    try {
      if (!Files.isDirectory(folder)) {
        PrivateFiles.createDirectories(directory);
        makeRoom(folder, label, expectedBytes);
        PrivateFiles.createDirectories(folder);
      }
      Files.writeString(folder.resolve(LABEL), label);
    } catch (IOException e) {
      throw ColumnFile.cannotWrite(folder, e);
    }
    return new Store(folder, "heapql index " + FORMAT_VERSION + " " + fingerprint);
  }

  /** The indexes, the most recently used first. */
  public List<Entry> entries() {
    return list(directory).stream()
        .filter(Cache::isIndex)
        .map(Cache::describe)
        .sorted(Comparator.comparing(Entry::lastUsed).reversed())
        .toList();
  }

  /** Removes every index, and returns those that went. */
  public List<Entry> clear() {
    List<Entry> removed = new ArrayList<>();
    for (Entry entry : entries()) {
      if (!remove(entry)) {
        throw new InputError("cannot remove " + entry.folder());
      }
      removed.add(entry);
    }
    return removed;
  }

  private void makeRoom(Path wanted, String dump, long expectedBytes) throws IOException {
    List<Entry> entries = entries();
    long used = entries.stream().mapToLong(Entry::bytes).sum();
    long room = Math.min(limit, used + directory.toFile().getUsableSpace()) - expectedBytes;
    for (Entry entry : entries) {
      boolean replaced = entry.dump().equals(dump);
      if (!replaced) {
        room -= entry.bytes();
      }
      if ((replaced || room < 0) && !entry.folder().equals(wanted)) {
        remove(entry);
      }
    }
  }

  private static boolean isIndex(Path folder) {
    return folder.getFileName().toString().matches(PREFIX + "\\d+-[0-9a-f]{24}")
        && Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS);
  }

  private static Entry describe(Path folder) {
    long bytes = list(folder).stream().mapToLong(file -> file.toFile().length()).sum();
    Path label = folder.resolve(LABEL);
    try {
      return new Entry(
          folder, Files.readString(label), bytes, Files.getLastModifiedTime(label).toInstant());
    } catch (IOException e) {
      return new Entry(folder, "", bytes, Instant.ofEpochMilli(folder.toFile().lastModified()));
    }
  }

  /** A process that has the index open keeps its mappings, and is none the worse. */
  private static boolean remove(Entry entry) {
    list(entry.folder()).forEach(Cache::delete);
    return delete(entry.folder());
  }

  static boolean delete(Path path) {
    return path.toFile().delete() || !Files.exists(path);
  }

  /** The files in a folder, which another process may just have removed. */
  static List<Path> list(Path folder) {
    String[] names = folder.toFile().list();
    return names == null ? List.of() : Arrays.stream(names).map(folder::resolve).toList();
  }
}
