package dev.heapql.query.exec.join;

import dev.heapql.query.exec.flow.Batch;
import dev.heapql.query.exec.flow.KeyedRows;
import dev.heapql.query.exec.flow.RowStore;
import dev.heapql.query.ir.Symbol;
import dev.heapql.query.memory.Arena;
import dev.heapql.query.memory.KeyTable;
import dev.heapql.query.memory.PagedInts;
import dev.heapql.query.vector.Vector;
import dev.heapql.work.Job;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntHeapPriorityQueue;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.Iterator;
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

  /** Rows of the build side. They have no entries if the join has no keys. */
  record Part(Batch batch, List<JoinKeyColumns.Entries> entries) {
    int weight() {
      return Math.max(batch.size(), entries.stream().mapToInt(each -> each.rows().length).sum());
    }
  }

  void add(List<Part> wave) {
    int firstRow = rows.size();
    rows.append(wave.stream().map(Part::batch).toList());
    List<JoinKeyColumns.Entries> all =
        wave.stream().flatMap(part -> part.entries().stream()).toList();
    Iterator<int[]> numbers = KeyedRows.number(all, JoinKeyColumns.Entries::keyed, keys).iterator();
    firstOfKey.growTo(keys.size());
    lastOfKey.growTo(keys.size());
    for (Part part : wave) {
      for (JoinKeyColumns.Entries entries : part.entries()) {
        Job.checkpoint();
        link(entries.keyed().groups().spread(numbers.next()), entries.rows(), firstRow);
      }
      firstRow += part.batch().size();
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
  Matcher.Matches match(Iterator<JoinKeyColumns.Entries> probes) {
    return new Probe(probes);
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
    private final Iterator<JoinKeyColumns.Entries> probes;
    private final IntHeapPriorityQueue entries = new IntHeapPriorityQueue();
    private int[] leftRowOfKey = {};
    private int[] keyNumbers = {};
    private int nextKey;
    private int leftRow;
    private int lastMatch;

    Probe(Iterator<JoinKeyColumns.Entries> probes) {
      this.probes = probes;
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
      while (entries.isEmpty() && hasAnotherKey()) {
        leftRow = leftRowOfKey[nextKey];
        enqueueListOf(keyNumbers[nextKey++]);
        if (isAnotherKeyOfLeftRow()) {
          enqueueOtherLists();
        }
      }
      return !entries.isEmpty();
    }

    /** A collection may repeat a key many times. */
    private void enqueueOtherLists() {
      IntSet seen = new IntOpenHashSet(2);
      while (isAnotherKeyOfLeftRow()) {
        int key = keyNumbers[nextKey++];
        if (seen.add(key)) {
          enqueueListOf(key);
        }
      }
    }

    private void enqueueListOf(int key) {
      if (key != KeyTable.ABSENT) {
        entries.enqueue(firstOfKey.get(key));
      }
    }

    private boolean isAnotherKeyOfLeftRow() {
      return hasAnotherKey() && leftRowOfKey[nextKey] == leftRow;
    }

    private boolean hasAnotherKey() {
      if (nextKey == keyNumbers.length && probes.hasNext()) {
        JoinKeyColumns.Entries part = probes.next();
        leftRowOfKey = part.rows();
        keyNumbers = part.keyed().groups().spread(keys.find(part.keyed().keys()));
        nextKey = 0;
      }
      return nextKey < keyNumbers.length;
    }
  }
}
