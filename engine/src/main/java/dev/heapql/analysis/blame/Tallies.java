package dev.heapql.analysis.blame;

import dev.heapql.work.Parallel;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.function.IntConsumer;

/** A parallel hash aggregation: a {@link Tally} for each key, filled by a scan. */
public final class Tallies {
  private static final int BATCH = 512;

  private final Long2ObjectMap<Tally> byKey;

  private Tallies() {
    this(new Long2ObjectOpenHashMap<>());
  }

  /** Adds to the result of a scan. */
  public Tallies(Long2ObjectMap<Tally> byKey) {
    this.byKey = byKey;
  }

  /** Looks at one number of a scan, and adds what it finds. */
  public interface Counter {
    void count(int index, Tallies into);
  }

  /** The same for the numbers from {@code from} up to, but without, {@code to}. */
  public interface BatchCounter {
    void count(int from, int to, Tallies into);
  }

  /** Gives each number below {@code count} to a counter. */
  public static Long2ObjectMap<Tally> scan(int count, Counter counter) {
    return scanBatches(
        count,
        (from, to, into) -> {
          for (int index = from; index < to; index++) {
            counter.count(index, into);
          }
        });
  }

  /** The same in ranges so short that what is read of one stays in the CPU's cache. */
  public static Long2ObjectMap<Tally> scanBatches(int count, BatchCounter counter) {
    class Worker implements IntConsumer {
      final Tallies tallies = new Tallies();

      @Override
      public void accept(int block) {
        int end = Parallel.blockEnd(block, count);
        for (int from = block * Parallel.BLOCK; from < end; from += BATCH) {
          counter.count(from, Math.min(end, from + BATCH), tallies);
        }
      }
    }
    Tallies all = new Tallies();
    for (Worker worker : Parallel.forEachWorker(Parallel.blocks(count), Worker::new)) {
      for (Long2ObjectMap.Entry<Tally> entry : worker.tallies.byKey.long2ObjectEntrySet()) {
        all.of(entry.getLongKey()).merge(entry.getValue());
      }
    }
    return all.byKey;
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
