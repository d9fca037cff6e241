package dev.heapql.model.objects;

import dev.heapql.hprof.Hprof;
import dev.heapql.store.LongColumn;
import dev.heapql.store.Region;

/** Brings the records of objects into the CPU's cache, for a loop that is about to read them. */
public final class RecordPrefetcher {
  private final Hprof hprof;
  private final LongColumn entries;

  RecordPrefetcher(Hprof hprof, LongColumn entries) {
    this.hprof = hprof;
    this.entries = entries;
  }

  public void prefetch(int[] ids) {
    prefetch(ids, ids.length);
  }

  /** Those of the first {@code count}. */
  public void prefetch(int[] ids, int count) {
    hprof.prefetch(index -> record(ids[index]), 0, count);
  }

  /** Those of a range of ids, unless they lie in one stretch, which the CPU prefetches itself. */
  public void prefetchIfScattered(int from, int to) {
    long span = record(to - 1) - record(from);
    if (span < 0 || span > 4L * Region.CACHE_LINE * (to - from)) {
      hprof.prefetch(this::record, from, to);
    }
  }

  /** The values at some of these offsets in the dump. */
  void prefetchValues(long[] offsets, int from, int to) {
    hprof.prefetchValues(offsets, from, to);
  }

  private long record(int id) {
    return ObjectEntry.record(entries.get(id));
  }
}
