package dev.heapql.query.exec;

import dev.heapql.query.ir.Symbol;
import dev.heapql.query.memory.Arena;
import dev.heapql.query.memory.KeyTable;
import dev.heapql.query.memory.PagedInts;
import dev.heapql.query.vector.Vector;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntHeapPriorityQueue;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The build side of a join. A row has an <i>entry</i> for each of its keys, and the entries of one
 * key form a list in the order of their rows.
 */
final class JoinTable {
  /** Entries are numbered from 1. */
  private static final int NO_ENTRY = 0;

  private final RowStore rows;
  private final KeyTable keys;
  private final PagedInts firstOfKey;
  private final PagedInts lastOfKey;
  private final PagedInts rowOfEntry;
  private final PagedInts nextOfEntry;

  JoinTable(List<Symbol> symbols, Arena arena) {
    this.rows = new RowStore(symbols, arena);
    this.keys = new KeyTable(arena);
    this.firstOfKey = arena.ints();
    this.lastOfKey = arena.ints();
    this.rowOfEntry = arena.ints();
    this.nextOfEntry = arena.ints();
    rowOfEntry.growTo(1);
  }

  int size() {
    return rows.size();
  }

  KeyTable keys() {
    return keys;
  }

  /** Adds batches, and the entries of each unless the join has no keys. */
  void add(List<Batch> batches, List<JoinKeyColumns.Entries> entries) {
    int firstRow = rows.size();
    rows.append(batches);
    List<int[]> numbers = KeyedRows.number(entries, JoinKeyColumns.Entries::keyed, keys);
    firstOfKey.growTo(keys.size());
    lastOfKey.growTo(keys.size());
    for (int i = 0; i < entries.size(); i++) {
      link(entries.get(i).keyed().groups().spread(numbers.get(i)), entries.get(i).rows(), firstRow);
      firstRow += batches.get(i).size();
    }
  }

  /** Every row, for each of so many left rows. */
  Matcher.Matches matchAll(int leftSize) {
    long pairs = (long) leftSize * size();
    long[] next = {0};
    return most -> {
      int count = (int) Math.min(most, pairs - next[0]);
      int[] leftRows = new int[count];
      int[] rightRows = new int[count];
      for (int i = 0; i < count; i++, next[0]++) {
        leftRows[i] = (int) (next[0] / size());
        rightRows[i] = (int) (next[0] % size());
      }
      return count == 0 ? null : new Matcher.Pairs(leftRows, rows.gather(rightRows));
    };
  }

  /** For each left row, the rows that have any of its keys, each once and in order. */
  Matcher.Matches match(JoinKeyColumns.Entries probes) {
    KeyedRows keyed = probes.keyed();
    return new Probe(probes.rows(), keyed.groups().spread(keys.find(keyed.keys())));
  }

  private void link(int[] keyNumbers, int[] rowsInBatch, int firstRow) {
    nextOfEntry.growTo((long) rowOfEntry.size() + keyNumbers.length);
    for (int i = 0; i < keyNumbers.length; i++) {
      int entry = rowOfEntry.size();
      rowOfEntry.add(firstRow + rowsInBatch[i]);
      int last = lastOfKey.get(keyNumbers[i]);
      if (last == NO_ENTRY) {
        firstOfKey.set(keyNumbers[i], entry);
      } else {
        nextOfEntry.set(last, entry);
      }
      lastOfKey.set(keyNumbers[i], entry);
    }
  }

  /**
   * Merges the lists of a left row's keys as it goes, so that an {@code exists} pays for one match.
   */
  private final class Probe implements Matcher.Matches {
    private final int[] leftRowOfKey;
    private final int[] keyNumbers;
    private final IntHeapPriorityQueue entries = new IntHeapPriorityQueue();
    private int nextKey;
    private int leftRow;
    private int lastMatch;

    Probe(int[] leftRowOfKey, int[] keyNumbers) {
      this.leftRowOfKey = leftRowOfKey;
      this.keyNumbers = keyNumbers;
    }

    @Override
    public Matcher.@Nullable Pairs next(int most) {
      IntArrayList leftRows = new IntArrayList();
      IntArrayList rightRows = new IntArrayList();
      while (leftRows.size() < most && (!entries.isEmpty() || takeNextLeftRow())) {
        int entry = entries.dequeueInt();
        if (nextOfEntry.get(entry) != NO_ENTRY) {
          entries.enqueue(nextOfEntry.get(entry));
        }
        if (rowOfEntry.get(entry) != lastMatch) {
          lastMatch = rowOfEntry.get(entry);
          leftRows.add(leftRow);
          rightRows.add(lastMatch);
        }
      }
      return leftRows.isEmpty()
          ? null
          : new Matcher.Pairs(leftRows.toIntArray(), rows.gather(rightRows.toIntArray()));
    }

    /** Moves to the next left row that has a match, if there is one. */
    private boolean takeNextLeftRow() {
      lastMatch = Vector.NO_ROW;
      while (entries.isEmpty() && nextKey < keyNumbers.length) {
        leftRow = leftRowOfKey[nextKey];
        for (; nextKey < keyNumbers.length && leftRowOfKey[nextKey] == leftRow; nextKey++) {
          if (keyNumbers[nextKey] != KeyTable.ABSENT) {
            entries.enqueue(firstOfKey.get(keyNumbers[nextKey]));
          }
        }
      }
      return !entries.isEmpty();
    }
  }
}
