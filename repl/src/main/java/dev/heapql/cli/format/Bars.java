package dev.heapql.cli.format;

import dev.heapql.Column;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Bars beside a column of sizes.
 *
 * @param column the index of that column
 * @param largest the size that fills the width
 */
record Bars(int column, double largest, int width) {
  static final Bars NONE = new Bars(-1, 0, 0);

  static final int NARROWEST = 6;

  private static final int WIDEST = 20;
  private static final String EIGHTHS = " ▏▎▍▌▋▊▉";

  /** Picks the sizes that the rows are sorted by, or else the last, if they differ and fit. */
  static Bars choose(List<Column> columns, List<List<@Nullable Object>> rows, int available) {
    Bars chosen = NONE;
    boolean chosenIsSorted = false;
    for (int i = 0; i < columns.size() && available >= NARROWEST; i++) {
      int column = i;
      // Native bytes only add to a size that is there already.
      boolean isAddition = chosen.column() >= 0 && columns.get(column).name().endsWith("native");
      if (columns.get(column).type() != Column.Type.BYTES || isAddition) {
        continue;
      }
      double[] sizes = rows.stream().mapToDouble(row -> size(row.get(column))).toArray();
      double largest = Arrays.stream(sizes).max().orElse(0);
      boolean sorted = IntStream.range(1, sizes.length).allMatch(r -> sizes[r] <= sizes[r - 1]);
      if (Arrays.stream(sizes).anyMatch(size -> size < largest) && (sorted || !chosenIsSorted)) {
        chosen = new Bars(column, largest, Math.min(available, WIDEST));
        chosenIsSorted = sorted;
      }
    }
    return chosen;
  }

  String draw(@Nullable Object value) {
    int eighths = (int) Math.round(Math.min(1, size(value) / largest) * width * 8);
    return "█".repeat(eighths / 8) + (eighths % 8 == 0 ? "" : EIGHTHS.charAt(eighths % 8));
  }

  private static double size(@Nullable Object value) {
    return value instanceof Number number ? Math.max(0, number.doubleValue()) : 0;
  }
}
