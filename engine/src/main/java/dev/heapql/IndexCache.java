package dev.heapql;

import dev.heapql.store.Cache;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;

/** The folder where indexes are kept between runs. Anything in it can be built again. */
public interface IndexCache {
  /**
   * The index of one dump.
   *
   * @param dump the path that the dump had when it was indexed
   * @param bytes the disk space that the index takes
   * @param lastUsed when it was last opened
   */
  record Entry(String dump, long bytes, Instant lastUsed) {}

  /** {@code $HEAPQL_CACHE_DIR} if set, else {@code heapql} in the user's cache folder. */
  static Path defaultDirectory() {
    return Cache.defaultDirectory();
  }

  /** The cache in a folder, which need not exist yet. */
  static IndexCache in(Path directory) {
    return new CacheFolder(new Cache(directory));
  }

  /** The indexes, the most recently used first. Those of deleted or changed dumps are removed. */
  List<Entry> entries();

  /** Removes every index, and nothing else that is in the folder. Returns what was removed. */
  List<Entry> clear();
}
