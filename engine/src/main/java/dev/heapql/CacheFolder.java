package dev.heapql;

import dev.heapql.store.Cache;
import java.util.List;

/** The engine's cache, as the API shows it. */
record CacheFolder(Cache cache) implements IndexCache {
  @Override
  public List<Entry> entries() {
    cache.removeObsolete();
    return describe(cache.entries());
  }

  @Override
  public List<Entry> clear() {
    return describe(Failures.translated(cache::clear));
  }

  private static List<Entry> describe(List<Cache.Entry> entries) {
    return entries.stream()
        .map(entry -> new Entry(entry.dump(), entry.bytes(), entry.lastUsed()))
        .toList();
  }
}
