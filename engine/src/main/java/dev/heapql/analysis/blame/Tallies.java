package dev.heapql.analysis.blame;

import dev.heapql.work.Job;
import dev.heapql.work.Parallel;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.function.IntConsumer;

/** A parallel hash aggregation: a {@link Tally} for each key, filled by a scan. */
public final class Tallies {
  private final Long2ObjectMap<Tally> byKey = new Long2ObjectOpenHashMap<>();

  private Tallies() {}

  /** Looks at one number of a scan, and adds what it finds. */
  public interface Counter {
    void count(int index, Tallies into);
  }

  /** Gives each number below {@code count} to a counter. */
  public static Long2ObjectMap<Tally> scan(int count, Counter counter) {
    return inParallel(count, counter).byKey;
  }

  /** As {@link #scan(int, Counter)}, and then gives each number to another counter, in order. */
  public static Long2ObjectMap<Tally> scan(int count, Counter counter, Counter inOrder) {
    Tallies all = inParallel(count, counter);
    for (int index = 0; index < count; index++) {
      Job.checkpoint(index);
      inOrder.count(index, all);
    }
    return all.byKey;
  }

  private static Tallies inParallel(int count, Counter counter) {
    class Worker implements IntConsumer {
      final Tallies tallies = new Tallies();

      @Override
      public void accept(int block) {
        int end = Parallel.blockEnd(block, count);
        for (int index = block * Parallel.BLOCK; index < end; index++) {
          counter.count(index, tallies);
        }
      }
    }
    Tallies all = new Tallies();
    for (Worker worker : Parallel.forEachWorker(Parallel.blocks(count), Worker::new)) {
      for (Long2ObjectMap.Entry<Tally> entry : worker.tallies.byKey.long2ObjectEntrySet()) {
        all.of(entry.getLongKey()).merge(entry.getValue());
      }
    }
    return all;
  }

  public Tally of(long key) {
    Tally tally = byKey.get(key);
    if (tally == null) {
      tally = new Tally();
      byKey.put(key, tally);
    }
    return tally;
  }
}
