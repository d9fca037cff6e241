package dev.heapql.model.sizes;

import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.ObjectEntry;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * Remembers sizes by class and length, so that most take one lookup and no branch on their kind.
 */
final class SizeTable {
  /** The table takes 128 bytes for each class. The sizes of any further ones are not remembered. */
  private static final int MOST_CLASSES = 1 << 16;

  private final Sizes sizes;
  private final HeapObjects objects;

  /**
   * By {@link ObjectEntry#shape}: the size, or 0 if it is unknown. Threads that race write the
   * same.
   */
  private final char[] known;

  SizeTable(Sizes sizes, HeapObjects objects, int classCount) {
    this.sizes = sizes;
    this.objects = objects;
    this.known = new char[Math.min(classCount, MOST_CLASSES) * ObjectEntry.LENGTH_CODES];
  }

  long[] sizesOf(int[] ids) {
    long[] found = objects.entries(ids);
    IntArrayList unknown = new IntArrayList();
    for (int i = replaceKnown(found, 0); i < found.length; i = replaceKnown(found, i + 1)) {
      unknown.add(i);
    }
    // Most are long arrays, whose lengths are in the dump. Those are fetched together.
    int[] unknownIds = new int[unknown.size()];
    Arrays.setAll(unknownIds, i -> ids[unknown.getInt(i)]);
    objects.prefetcher().prefetch(unknownIds);
    for (int i = 0; i < unknownIds.length; i++) {
      found[unknown.getInt(i)] = computeOnce(unknownIds[i]);
    }
    return found;
  }

  /** Replaces entries by their sizes, up to the first that is unknown, whose index it gives. */
  private int replaceKnown(long[] entries, int from) {
    for (int i = from; i < entries.length; i++) {
      int shape = ObjectEntry.shape(entries[i]);
      if (shape >= known.length || known[shape] == 0) {
        return i;
      }
      entries[i] = known[shape];
    }
    return entries.length;
  }

  private long computeOnce(int id) {
    long size = sizes.shallow(id);
    long entry = objects.entry(id);
    if (sizes.isSizeShared(entry)
        && size <= Character.MAX_VALUE
        && ObjectEntry.shape(entry) < known.length) {
      known[ObjectEntry.shape(entry)] = (char) size;
    }
    return size;
  }
}
