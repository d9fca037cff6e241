package dev.heapql.query.builtin.sources;

import dev.heapql.model.objects.Ref;
import dev.heapql.query.memory.Arena;
import dev.heapql.query.memory.MemoryBudget;
import dev.heapql.query.memory.SortedRows;
import dev.heapql.query.rows.Cursor;
import dev.heapql.query.vector.LongVector;
import dev.heapql.store.Scratch;
import dev.heapql.work.TopK;
import java.util.Arrays;
import java.util.Iterator;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;

/**
 * Objects by descending size, then by address. Most readers want only the first few of millions, so
 * it picks those out, and sorts all only if it is read on.
 */
final class LargestFirst implements Iterable<Ref> {
  private static final int FIRST_FEW = 2048;

  private final int count;
  private final IntUnaryOperator objectAt;
  private final IntToLongFunction sizeAt;
  private final Supplier<Scratch> scratch;

  LargestFirst(
      int count, IntUnaryOperator objectAt, IntToLongFunction sizeAt, Supplier<Scratch> scratch) {
    this.scratch = scratch;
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
          sorted = next == 0 ? TopK.of(count, FIRST_FEW, LargestFirst.this::compare) : all();
        }
        return next < sorted.length && emit(new Ref(objectAt.applyAsInt(sorted[next++])));
      }
    };
  }

  private int[] all() {
    MemoryBudget budget = new MemoryBudget(MemoryBudget.AUTOMATIC, scratch);
    try (Arena arena = new Arena(budget)) {
      SortedRows order = new SortedRows(count, arena);
      order.sortBy(indexes -> keysOf(indexes, objectAt::applyAsInt), /* descending= */ false);
      order.sortBy(indexes -> keysOf(indexes, sizeAt), /* descending= */ true);
      return order.between(0, count);
    } finally {
      budget.trim();
    }
  }

  private static LongVector keysOf(int[] indexes, IntToLongFunction keyAt) {
    return new LongVector(Arrays.stream(indexes).mapToLong(keyAt).toArray());
  }

  private int compare(int a, int b) {
    int bySize = Long.compare(sizeAt.applyAsLong(b), sizeAt.applyAsLong(a));
    return bySize != 0 ? bySize : Integer.compare(objectAt.applyAsInt(a), objectAt.applyAsInt(b));
  }
}
