package dev.heapql.store;

import static java.util.Objects.requireNonNull;

import dev.heapql.ErrorCode;
import dev.heapql.work.InputError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The folder of all indexes: one {@link Store} for each dump, within a bound on their size. */
public final class Cache {
  /**
   * Raise this whenever the layout or the meaning of any column changes. {@code IndexFormatTest}
   * fails if the bytes change and this does not.
   */
  static final int FORMAT_VERSION = 10;

  private static final long DEFAULT_LIMIT = 32L << 30;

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
   * The store for a dump. Before a new one is made, the least recently used are evicted to fit its
   * expected size.
   *
   * @param fingerprint hex digits that change whenever the dump does
   * @throws InputError if the folder cannot be written to
   */
  public Store storeFor(Path dump, String fingerprint, long expectedBytes) {
    IndexFolder folder = IndexFolder.in(directory, FORMAT_VERSION, fingerprint);
    Path absolute = dump.toAbsolutePath().normalize();
    try {
      if (!folder.exists()) {
        PrivateFiles.createDirectories(directory);
        removeObsolete();
        Map<Boolean, List<Entry>> bySameDump =
            others(folder)
                .collect(
                    Collectors.partitioningBy(entry -> entry.dump().equals(absolute.toString())));
        requireNonNull(bySameDump.get(true)).forEach(Cache::remove);
        evict(requireNonNull(bySameDump.get(false)), expectedBytes);
      }
      folder.claimFor(absolute);
    } catch (IOException e) {
      throw ColumnFile.cannotWrite(folder.path(), e);
    }
    removeObsolete();
    Manifest.removeOrphans(folder.path());
    return new Store(folder.path(), "heapql index " + FORMAT_VERSION + " " + fingerprint);
  }

  /**
   * A store that uses the cache's folder for its files, and leaves none behind.
   *
   * @throws InputError if the folder cannot be written to
   */
  public Store temporaryStore(long expectedBytes) {
    Store store = smallTemporaryStore();
    removeObsolete();
    evict(entries(), expectedBytes);
    return store;
  }

  /** The same, for an index so small that making room for it would take longer than building it. */
  public Store smallTemporaryStore() {
    Store store = new Store(directory, null);
    store.newScratchFile().discard();
    return store;
  }

  /** The indexes, the most recently used first. */
  public List<Entry> entries() {
    return IndexFolder.allIn(directory).stream()
        .map(IndexFolder::describe)
        .sorted(Comparator.comparing(Entry::lastUsed).reversed())
        .toList();
  }

  /** Removes the indexes of dumps that have been deleted or changed. */
  public void removeObsolete() {
    IndexFolder.allIn(directory).stream()
        .filter(IndexFolder::isObsolete)
        .forEach(IndexFolder::remove);
  }

  /** Removes every index, and returns those removed. */
  public List<Entry> clear() {
    List<Entry> entries = entries();
    List<Entry> left = entries.stream().filter(entry -> !remove(entry)).toList();
    if (!left.isEmpty()) {
      throw new InputError(ErrorCode.CANNOT_WRITE, "cannot remove " + left.get(0).folder());
    }
    return entries;
  }

  /** Another process may just have made the folder that this one is about to make. */
  private Stream<Entry> others(IndexFolder wanted) {
    return entries().stream().filter(entry -> !entry.folder().equals(wanted.path()));
  }

  /** LRU eviction: keeps as many entries, from the first on, as leave space for a new index. */
  private void evict(List<Entry> entries, long expectedBytes) {
    long used = entries.stream().mapToLong(Entry::bytes).sum();
    long available = Math.min(limit, used + directory.toFile().getUsableSpace()) - expectedBytes;
    for (Entry entry : entries) {
      available -= entry.bytes();
      if (available < 0) {
        remove(entry);
      }
    }
  }

  private static boolean remove(Entry entry) {
    return new IndexFolder(entry.folder()).remove();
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
