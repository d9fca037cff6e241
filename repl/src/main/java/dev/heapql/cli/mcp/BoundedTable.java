package dev.heapql.cli.mcp;

import dev.heapql.Column;
import dev.heapql.HeapObject;
import dev.heapql.cli.format.Cells;
import dev.heapql.cli.format.RenderedRows;
import dev.heapql.cli.text.Screen;
import dev.heapql.cli.text.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The first rows of a result as the shell's table or traces, cut to fit a reply. */
final class BoundedTable {
  /** However many rows there are, a cell has room for a finding's summary. */
  private static final int SMALLEST_CELL_LIMIT = 1_000;

  private final List<Column> columns;
  private final ToolReply reply;
  private final boolean hasMoreRows;
  private final int cellLimit;
  private final List<List<@Nullable Object>> rows = new ArrayList<>();
  private int firstRowWithCutCell = Integer.MAX_VALUE;

  /** Reads one row more than it may show, to know whether there are more. */
  BoundedTable(
      List<Column> columns, Stream<List<@Nullable Object>> all, int maxRows, ToolReply reply) {
    List<List<@Nullable Object>> read = all.limit(maxRows + 1L).toList();
    this.columns = columns;
    this.reply = reply;
    this.hasMoreRows = read.size() > maxRows;
    this.cellLimit = Math.max(SMALLEST_CELL_LIMIT, reply.room() / (read.size() + 1));
    read.stream().limit(maxRows).forEach(this::add);
  }

  /**
   * Adds the rows that fit to the reply, and says what was cut.
   *
   * @param howToSeeMore a sentence
   */
  void write(String howToSeeMore) {
    int shown = mostThatFit();
    reply.block(render(shown));
    String count = Units.count(shown, "row");
    if (shown < rows.size()) {
      reply.cut("a reply has room for only the first " + count + ". " + howToSeeMore);
    } else if (hasMoreRows) {
      reply.cut("there are more than " + count + ". " + howToSeeMore);
    }
    if (firstRowWithCutCell < shown) {
      reply.cut("long values end in …. Ask for fewer rows, or use substr() or elements().");
    }
  }

  private void add(List<@Nullable Object> row) {
    List<@Nullable Object> cells = new ArrayList<>();
    row.forEach(value -> cells.add(clipped(value)));
    rows.add(cells);
  }

  private @Nullable Object clipped(@Nullable Object value) {
    String text = "";
    if (value instanceof List<?> list) {
      text = startOf(list);
    } else if (value instanceof String || value instanceof HeapObject) {
      text = value.toString();
    }
    if (text.length() <= cellLimit) {
      return value;
    }
    firstRowWithCutCell = Math.min(firstRowWithCutCell, rows.size());
    return value instanceof List<?> list
        ? text.substring(0, cellLimit) + "… [" + Units.count(list.size(), "element") + "]"
        : ToolReply.clip(text, cellLimit);
  }

  /** A list may have millions of elements, of which no more than these can be shown. */
  private String startOf(List<?> list) {
    return Cells.exact(list.stream().limit(cellLimit).toList(), Column.Type.LIST);
  }

  /** At least one, if there is any: the reply cuts a row that is too large by itself. */
  private int mostThatFit() {
    if (fits(rows.size())) {
      return rows.size();
    }
    int most = Math.min(1, rows.size());
    int tooMany = rows.size();
    while (tooMany - most > 1) {
      int middle = (most + tooMany) / 2;
      if (fits(middle)) {
        most = middle;
      } else {
        tooMany = middle;
      }
    }
    return most;
  }

  private boolean fits(int count) {
    return render(count).stream().mapToLong(line -> line.length() + 1L).sum() <= reply.room();
  }

  private List<String> render(int count) {
    RenderedRows table =
        hasTallCells() ? RenderedRows.records(columns) : RenderedRows.table(columns, Screen.NONE);
    rows.subList(0, count).forEach(table::write);
    return table.lines();
  }

  /** In a table, each line of a stack would be padded by the width of all columns before it. */
  private boolean hasTallCells() {
    return columns.size() > 1
        && !Cells.hasPath(columns)
        && rows.stream()
            .flatMap(List::stream)
            .anyMatch(value -> value instanceof String text && text.contains("\n"));
  }
}
