package dev.heapql;

import dev.heapql.android.Mapping;
import dev.heapql.model.classes.Names;
import dev.heapql.work.Lazy;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The mappings that were read last. The dumps of one release share one, which may take seconds to
 * read.
 */
final class SharedMappings {
  private static final int MOST_MAPPINGS = 3;

  /** The least recently used first. */
  private final Map<Path, Lazy<Names>> recent =
      new LinkedHashMap<>(16, 0.75f, /* accessOrder= */ true);

  Names read(Path file) {
    return entryFor(file).get();
  }

  private synchronized Lazy<Names> entryFor(Path file) {
    Lazy<Names> entry =
        recent.computeIfAbsent(file, absent -> new Lazy<>(() -> Mapping.read(file)));
    if (recent.size() > MOST_MAPPINGS) {
      recent.remove(recent.keySet().iterator().next());
    }
    return entry;
  }
}
