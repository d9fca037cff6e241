package dev.heapql.store;

import dev.heapql.work.Job;
import dev.heapql.work.Parallel;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * Sorts pairs of a key and a value into {@link SparseRows}, on any number of threads.
 *
 * <p>It has two levels, so that each pair is produced once and no two threads write to one place. A
 * thread gathers a chunk of pairs, orders it by bucket, which is a range of keys, and spools it.
 * Then each bucket is a task, which collects its slice of every chunk, and sorts in the CPU's
 * cache.
 */
public final class CountingSort {
  private static final int BUCKET_BITS = 9;
  private static final int CHUNK_PAIRS = 1 << 16;

  private final int keys;
  private final int shift;
  private final int buckets;
  private final Spool spool;

  // Guarded by this.
  private final List<Chunk> chunks = new ArrayList<>();
  private final int[] pairsBefore;

  /**
   * In the spool from {@code start} on: where each bucket's slice starts and the last one ends,
   * counted from there too, and then the slices.
   */
  private record Chunk(int task, long start) {}

  /** Makes, for one thread, what lists the pairs of a range of numbers. */
  public interface Pairs {
    Parallel.Block into(Feeder feeder);
  }

  private CountingSort(int keys, Scratch scratch) {
    this.keys = keys;
    this.shift = Math.max(0, Integer.SIZE - Integer.numberOfLeadingZeros(keys) - BUCKET_BITS);
    this.buckets = (keys >>> shift) + 1;
    this.spool = scratch.spool();
    this.pairsBefore = new int[buckets + 1];
  }

  /**
   * Sorts the pairs of all numbers below a count. Each key's values stay in the order of those.
   *
   * @param keys one more than the greatest key
   */
  public static SparseRows sort(int keys, int count, Pairs pairs, Scratch scratch) {
    CountingSort sort = new CountingSort(keys, scratch);

    Parallel.forEachWorker(
        Parallel.blocks(count),
        () -> {
          Feeder feeder = sort.new Feeder();
          Parallel.Block list = pairs.into(feeder);
          return block -> {
            feeder.task = block;
            list.run(block * Parallel.BLOCK, Parallel.blockEnd(block, count));
            feeder.flush();
          };
        });

    return sort.finish(scratch);
  }

  /** One thread's way in. */
  public final class Feeder {
    private long[] pairs = new long[Byte.SIZE];
    private long[] chunk = {};
    private int size;
    private int task;

    public void add(int key, int value) {
      if (size == pairs.length) {
        makeRoom();
      }
      pairs[size++] = LongColumn.pair(key, value);
    }

    private void makeRoom() {
      Job.checkpoint();
      if (size < CHUNK_PAIRS) {
        pairs = Arrays.copyOf(pairs, 2 * size);
      } else {
        flush();
      }
    }

    private void flush() {
      if (size > 0) {
        int[] starts = countBuckets();
        orderByBucket(starts.clone());
        register(new Chunk(task, spool.append(chunk, starts.length + size)), starts);
        size = 0;
      }
    }

    private int[] countBuckets() {
      int[] starts = new int[buckets + 1];
      for (int i = 0; i < size; i++) {
        starts[bucketOf(pairs[i]) + 1]++;
      }
      for (int bucket = 0; bucket < buckets; bucket++) {
        starts[bucket + 1] += starts[bucket];
      }
      return starts;
    }

    private void orderByBucket(int[] cursors) {
      chunk = LongArrays.grow(chunk, cursors.length + pairs.length, 0);
      for (int bucket = 0; bucket < cursors.length; bucket++) {
        cursors[bucket] += cursors.length;
        chunk[bucket] = cursors[bucket];
      }
      for (int i = 0; i < size; i++) {
        chunk[cursors[bucketOf(pairs[i])]++] = pairs[i];
      }
    }

    private int bucketOf(long pair) {
      return LongColumn.high(pair) >>> shift;
    }
  }

  private synchronized void register(Chunk chunk, int[] starts) {
    chunks.add(chunk);
    for (int bucket = 0; bucket <= buckets; bucket++) {
      pairsBefore[bucket] = Math.addExact(pairsBefore[bucket], starts[bucket]);
    }
  }

  private SparseRows finish(Scratch scratch) {
    chunks.sort(Comparator.comparingInt(Chunk::task));
    long[] starts = chunks.stream().mapToLong(Chunk::start).toArray();
    int pairs = pairsBefore[buckets];
    SparseRows rows = new SparseRows(keys, scratch);
    rows.allocate(pairs, scratch);
    // Where there are few pairs, neighbouring buckets are one task.
    int tasks = Math.min(buckets, Parallel.blocks(Math.max(keys, pairs)));
    Parallel.forEach(
        tasks,
        task -> sortBuckets(buckets * task / tasks, buckets * (task + 1) / tasks, starts, rows));
    spool.discard();
    return rows;
  }

  private void sortBuckets(int from, int to, long[] chunkStarts, SparseRows rows) {
    long[] slice = new long[Math.min(CHUNK_PAIRS, pairsBefore[to] - pairsBefore[from])];
    for (long start : chunkStarts) {
      count(slice, readSlice(start, from, to, slice), rows);
    }
    rows.placeKeys(firstKeyOf(from), firstKeyOf(to), pairsBefore[from]);
    for (long start : chunkStarts) {
      add(slice, readSlice(start, from, to, slice), rows);
    }
  }

  private static void count(long[] pairs, int count, SparseRows rows) {
    for (int i = 0; i < count; i++) {
      rows.count(LongColumn.high(pairs[i]));
    }
  }

  private static void add(long[] pairs, int count, SparseRows rows) {
    for (int i = 0; i < count; i++) {
      rows.add(LongColumn.high(pairs[i]), LongColumn.low(pairs[i]));
    }
  }

  /** Copies the pairs that a chunk has for some buckets, and returns how many. */
  private int readSlice(long chunkStart, int from, int to, long[] slice) {
    long offset = spool.get(chunkStart + from);
    int count = (int) (spool.get(chunkStart + to) - offset);
    spool.copyTo(chunkStart + offset, count, slice);
    return count;
  }

  private int firstKeyOf(int bucket) {
    return (int) Math.min(keys, (long) bucket << shift);
  }
}
