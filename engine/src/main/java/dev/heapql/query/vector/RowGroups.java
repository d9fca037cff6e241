package dev.heapql.query.vector;

import dev.heapql.model.trace.Trace;
import dev.heapql.store.LongColumn;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one batch, grouped by the representation of their values. It lets an operator do its
 * expensive work once for each group, and is cheap enough to stay in the processor's cache.
 *
 * <p>Rows of one group are equal. Equal rows, such as two Strings with the same text, may still be
 * in two groups. Groups are numbered in the order of their first rows.
 */
public final class RowGroups {
  /** Codes are looked up in an array if that has no more than so many entries for each row. */
  private static final int DENSE_CODES_PER_ROW = 4;

  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  private static final int RECENT_CODE_BITS = 11;

  private final int rows;

  /** Empty until it is asked for, if all rows are in one group. */
  private int[] groupOfRow;

  private int[] firstRows;
  private int count;

  private RowGroups(int rows) {
    this(rows, new int[rows]);
  }

  private RowGroups(int rows, int[] groupOfRow) {
    this.rows = rows;
    this.groupOfRow = groupOfRow;
    this.firstRows = new int[Math.min(rows, 64)];
  }

  /** All rows in one group. */
  public static RowGroups single(int rows) {
    RowGroups groups = new RowGroups(rows, new int[0]);
    groups.count = Math.min(1, rows);
    return groups;
  }

  /** Groups by several columns, or by none. */
  public static RowGroups of(List<Vector> columns, int rows) {
    RowGroups groups = columns.isEmpty() ? single(rows) : of(columns.get(0));
    for (int i = 1; i < columns.size() && groups.count < rows; i++) {
      groups = groups.refinedBy(of(columns.get(i)));
    }
    return groups;
  }

  public static RowGroups of(Vector column) {
    if (column instanceof ConstantVector || column.size() < 2) {
      return single(column.size());
    }
    RowGroups groups = new RowGroups(column.size());
    if (column instanceof CodedVector coded) {
      groups.groupCodes(coded.codes());
    } else if (column instanceof LongVector numbers && !numbers.hasNulls()) {
      groups.groupWords(numbers.values());
    } else if (column instanceof TextVector) {
      // Hashing them here would cost as much as in the table that they are about to go to.
      groups.separate();
    } else {
      groups.groupBoxes(column);
    }
    return groups;
  }

  /**
   * Groups objects only with those that came shortly before. It has no branch to mispredict, and
   * catches most repeats, since an object's neighbours mostly have the same class and owner.
   */
  public static RowGroups ofNearbyObjects(int[] ids) {
    RowGroups groups = new RowGroups(ids.length);
    int[] groupOfRow = groups.groupOfRow;
    int[] firstRows = new int[ids.length + 1];
    // By hash: the last id that had it, and that id's group plus one.
    long[] recent = new long[Math.min(1 << RECENT_CODE_BITS, Integer.highestOneBit(ids.length))];
    int count = 0;
    for (int row = 0; row < ids.length; row++) {
      int slot = HashCommon.mix(ids[row]) & (recent.length - 1);
      long entry = recent[slot];
      // All ones if the entry is empty or another id's, and else zero.
      int differs = LongColumn.high(entry) ^ ids[row];
      int isNew = (differs | -differs | (LongColumn.low(entry) - 1)) >> (Integer.SIZE - 1);
      int group = (count & isNew) | ((LongColumn.low(entry) - 1) & ~isNew);
      firstRows[count] = row;
      count -= isNew;
      groupOfRow[row] = group;
      recent[slot] = LongColumn.pair(ids[row], group + 1);
    }
    groups.firstRows = firstRows;
    groups.count = count;
    return groups;
  }

  public int count() {
    return count;
  }

  /** The caller must not change it. */
  public int[] groupOfRow() {
    if (groupOfRow.length < rows) {
      groupOfRow = new int[rows];
    }
    return groupOfRow;
  }

  /** By group. The caller must not change it. */
  public int[] firstRows() {
    if (firstRows.length != count) {
      firstRows = Arrays.copyOf(firstRows, count);
    }
    return firstRows;
  }

  /** The values of a column in the first row of each group. */
  public Vector firstValues(Vector column) {
    return count == rows ? column : column.gather(firstRows());
  }

  /** Gives each row what its group has. */
  public int[] spread(int[] byGroup) {
    if (count == rows) {
      return byGroup;
    }
    return RowNumbers.pick(byGroup, groupOfRow());
  }

  /**
   * Some rows, ordered by their groups.
   *
   * @param ends zeros, one for each group, which become where its rows end
   */
  public int[] sortByGroup(int[] some, int[] ends) {
    int[] groupOf = groupOfRow();
    return RowNumbers.sortedByGroup(some, row -> groupOf[row], ends);
  }

  /** The rows of each group. */
  public List<int[]> rowsOfEach() {
    int[] ends = new int[count];
    int[] sorted = sortByGroup(RowNumbers.range(0, rows), ends);
    return IntStream.range(0, count)
        .mapToObj(
            group -> Arrays.copyOfRange(sorted, group == 0 ? 0 : ends[group - 1], ends[group]))
        .toList();
  }

  /** The same rows in fewer groups, given which of these groups belong together. */
  public RowGroups mergedAs(RowGroups ofGroups) {
    RowGroups merged = new RowGroups(rows);
    merged.groupCodes(RowNumbers.pick(ofGroups.groupOfRow(), groupOfRow()));
    return merged;
  }

  private RowGroups refinedBy(RowGroups other) {
    if (count == 1 || other.count == 1) {
      return count == 1 ? other : this;
    }
    RowGroups refined = new RowGroups(rows);
    if ((long) count * other.count > Integer.MAX_VALUE) {
      long[] pairs = new long[rows];
      Arrays.setAll(pairs, row -> (long) groupOfRow[row] * other.count + other.groupOfRow[row]);
      refined.groupWords(pairs);
      return refined;
    }
    int[] pairs = new int[rows];
    for (int row = 0; row < pairs.length; row++) {
      pairs[row] = groupOfRow[row] * other.count + other.groupOfRow[row];
    }
    refined.groupCodes(pairs);
    return refined;
  }

  private void groupCodes(int[] codes) {
    int least = Integer.MAX_VALUE;
    int greatest = Integer.MIN_VALUE;
    for (int code : codes) {
      least = Math.min(least, code);
      greatest = Math.max(greatest, code);
    }
    if ((long) greatest - least < (long) DENSE_CODES_PER_ROW * codes.length) {
      groupDenseCodes(codes, least, new int[greatest - least + 1]);
      return;
    }
    long[] words = new long[codes.length];
    for (int row = 0; row < codes.length; row++) {
      words[row] = codes[row];
    }
    groupWords(words);
  }

  /** The table holds each group's number plus one. */
  private void groupDenseCodes(int[] codes, int least, int[] table) {
    for (int row = 0; row < codes.length; row++) {
      int slot = codes[row] - least;
      if (table[slot] == 0) {
        table[slot] = begin(row) + 1;
      }
      groupOfRow[row] = table[slot] - 1;
    }
  }

  /** Open addressing, in a table that holds each group's first row plus one. */
  private void groupWords(long[] words) {
    int[] table = new int[Integer.highestOneBit(words.length - 1) * 4];
    int mask = table.length - 1;
    for (int row = 0; row < words.length; row++) {
      long word = words[row];
      int slot = (int) ((word * GOLDEN_RATIO) >>> 40) & mask;
      while (table[slot] != 0 && words[table[slot] - 1] != word) {
        slot = (slot + 1) & mask;
      }
      if (table[slot] == 0) {
        table[slot] = row + 1;
        groupOfRow[row] = begin(row);
      } else {
        groupOfRow[row] = groupOfRow[table[slot] - 1];
      }
    }
  }

  /** A list or a trace can be as expensive to compare as the work that grouping would save. */
  private void groupBoxes(Vector column) {
    Map<@Nullable Object, Integer> known = new HashMap<>();
    Object previous = null;
    for (int row = 0; row < rows; row++) {
      Object value = column.get(row);
      if (row > 0 && value == previous) {
        groupOfRow[row] = groupOfRow[row - 1];
        continue;
      }
      previous = value;
      boolean isCheap = !(value instanceof List || value instanceof Trace);
      Integer group = isCheap ? known.putIfAbsent(value, count) : null;
      groupOfRow[row] = group != null ? group : begin(row);
    }
  }

  private void separate() {
    count = rows;
    firstRows = RowNumbers.range(0, count);
    System.arraycopy(firstRows, 0, groupOfRow, 0, count);
  }

  private int begin(int firstRow) {
    if (count == firstRows.length) {
      firstRows = Arrays.copyOf(firstRows, rows);
    }
    firstRows[count] = firstRow;
    return count++;
  }
}
