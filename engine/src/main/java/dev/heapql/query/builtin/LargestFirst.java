package dev.heapql.query.builtin;

import dev.heapql.model.Ref;
import dev.heapql.query.plan.Cursor;
import dev.heapql.work.Job;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.Iterator;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;

/**
 * Objects by descending size, then by address. Most readers want only the first few of millions, so
 * it finds them in batches that grow as it is read on.
 */
final class LargestFirst implements Iterable<Ref> {
  private static final int FIRST_BATCH = 128;
  private static final int GROWTH = 64;

  private final int count;
  private final IntUnaryOperator objectAt;
  private final IntToLongFunction sizeAt;

  LargestFirst(int count, IntUnaryOperator objectAt, IntToLongFunction sizeAt) {
    this.count = count;
    this.objectAt = objectAt;
    this.sizeAt = sizeAt;
  }

  @Override
  public Iterator<Ref> iterator() {
    return new Cursor<>() {
      private int[] sorted = new int[0];
      private int next;

      @Override
      protected boolean advance() {
        if (next == sorted.length && next < count) {
          sorted = first((int) Math.min(count, Math.max(FIRST_BATCH, (long) next * GROWTH)));
        }
        return next < sorted.length && give(new Ref(objectAt.applyAsInt(sorted[next++])));
      }
    };
  }

  /** The indexes of the largest so many, in order. */
  private int[] first(int wanted) {
    int[] best = new int[(int) Math.min(count, 2L * wanted)];
    int size = 0;
    int worst = -1;
    for (int index = 0; index < count; index++) {
      Job.checkpoint(index);
      if (worst >= 0 && compare(index, worst) > 0) {
        continue;
      }
      if (size == best.length) {
        sort(best, size);
        size = wanted;
        worst = best[wanted - 1];
      }
      best[size++] = index;
    }
    sort(best, size);
    return Arrays.copyOf(best, wanted);
  }

  private void sort(int[] indexes, int size) {
    long[] comparisons = {0};
    IntArrays.mergeSort(
        indexes,
        0,
        size,
        (a, b) -> {
          Job.checkpoint(++comparisons[0]);
          return compare(a, b);
        });
  }

  private int compare(int a, int b) {
    int bySize = Long.compare(sizeAt.applyAsLong(b), sizeAt.applyAsLong(a));
    return bySize != 0 ? bySize : Integer.compare(objectAt.applyAsInt(a), objectAt.applyAsInt(b));
  }
}
