package dev.heapql.store;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;

/**
 * The mappings and open files of one store, so that all can be released at once. It refers to them
 * weakly: one that becomes unreachable earlier is released by the collector.
 */
final class OpenFiles {
  private final Set<Region> regions = Collections.newSetFromMap(new WeakHashMap<>());
  private final Set<FileChannel> channels = Collections.newSetFromMap(new WeakHashMap<>());

  Region map(FileChannel file, FileChannel.MapMode mode, long size) throws IOException {
    Region region = Region.map(file, mode, size);
    synchronized (this) {
      regions.add(region);
    }
    return region;
  }

  synchronized void add(FileChannel channel) {
    channels.add(channel);
  }

  /** Unmaps first, since Windows removes no file that is mapped. */
  synchronized void releaseAll() {
    regions.forEach(Region::unmap);
    regions.clear();
    for (FileChannel channel : channels) {
      try {
        channel.close();
      } catch (IOException e) {
        // Only scratch files are still open, and their content no longer matters.
      }
    }
    channels.clear();
  }
}
