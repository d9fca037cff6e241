package dev.heapql.query.exec.sort;

import dev.heapql.query.exec.flow.RowStore;
import dev.heapql.query.ir.RowSegments;
import dev.heapql.query.ir.Symbol;
import dev.heapql.query.memory.Arena;
import dev.heapql.query.memory.PagedInts;
import dev.heapql.query.memory.PagedLongs;
import dev.heapql.query.memory.SortedRows;
import dev.heapql.query.vector.Vector;
import dev.heapql.work.Job;
import dev.heapql.work.Parallel;
import java.util.Collections;
import java.util.List;

/** The runs of sorted rows that tie in some keys, as a bitmap of their first rows, with ranks. */
final class KeySegments implements RowSegments {
  private final PagedLongs firstRows;

  /** For each word of the bitmap, the number of bits that are set in those before it. */
  private final PagedInts ranks;

  private final PagedInts starts;

  KeySegments(RowStore rows, SortedRows order, List<Symbol> keys, Arena arena) {
    this.firstRows = arena.longs((rows.size() + Long.SIZE - 1L) / Long.SIZE);
    this.ranks = arena.ints();
    this.starts = arena.ints();
    // A block is a whole number of words, so no two threads write to one.
    Parallel.forBlocks(rows.size(), (from, to) -> markFirstRows(rows, order, keys, from, to));
    for (int word = 0; word < firstRows.size(); word++) {
      Job.checkpoint(word);
      ranks.add(starts.size());
      for (long bits = firstRows.get(word); bits != 0; bits &= bits - 1) {
        starts.add(word * Long.SIZE + Long.numberOfTrailingZeros(bits));
      }
    }
    starts.add(rows.size());
  }

  @Override
  public int count() {
    return starts.size() - 1;
  }

  @Override
  public int numberAt(int position) {
    int word = position / Long.SIZE;
    long upToPosition = firstRows.get(word) << (Long.SIZE - 1 - position % Long.SIZE);
    return ranks.get(word) + Long.bitCount(upToPosition) - 1;
  }

  @Override
  public int start(int segment) {
    return starts.get(segment);
  }

  private void markFirstRows(RowStore rows, SortedRows order, List<Symbol> keys, int from, int to) {
    RowComparator comparator = new RowComparator(Collections.nCopies(keys.size(), false));
    int before = Math.max(0, from - 1);
    List<Vector> values = rows.gather(order.between(before, to), keys).columns();
    for (int position = from; position < to; position++) {
      int row = position - before;
      if (position == 0 || comparator.compare(values, row - 1, values, row) != 0) {
        int word = position / Long.SIZE;
        firstRows.set(word, firstRows.get(word) | 1L << (position % Long.SIZE));
      }
    }
  }
}
