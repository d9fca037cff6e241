package dev.heapql.cli.page;

import dev.heapql.Column;
import dev.heapql.HeapPath;
import dev.heapql.NumberFormats;
import dev.heapql.Row;
import dev.heapql.cli.format.Cells;
import dev.heapql.cli.text.Safe;
import dev.heapql.cli.text.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Shows rows as a table. A stack or a path is too wide for a cell, and so gets a line of its own
 * under its row.
 */
public final class Table {
  private static final int USUAL_ROWS = 300;
  private static final int MOST_FRAMES = 200;
  private static final int OPEN_PATHS = 5;

  private static final Set<String> NOT_COUNTS = Set.of("pid", "line", "id");

  private final Html html;
  private final Widgets widgets;
  private final CellWriter cells;
  private final List<Row> rows;
  private final List<Column> columns;
  private final Headings headings;
  private final String barColumn;
  private final double longestBar;

  /**
   * How a table is sorted. The page's script cannot do it for one that has only some of the rows.
   */
  public interface Headings {
    /** The table has all its rows, and the page's script sorts them. */
    Headings LOCAL = new Headings() {};

    /** The table is the start of a result, and keeps its order. */
    Headings FIXED = new Headings() {};

    /** Adds the content of a column's heading, counted from 0. */
    default void write(Html html, int column, String title) {
      html.text(title);
    }

    default List<String> attributes(int column) {
      return List.of();
    }
  }

  /**
   * @param rows must not be none
   * @param barColumn the column whose figures are also drawn, or empty
   */
  public Table(Section section, List<Row> rows, String barColumn, Headings headings) {
    this.html = section.html;
    this.widgets = section.widgets;
    this.cells = new CellWriter(section);
    this.rows = rows;
    this.columns = rows.get(0).columns();
    this.headings = headings;
    this.barColumn = barColumn;
    this.longestBar =
        barColumn.isEmpty() ? 0 : rows.stream().mapToDouble(this::barLength).max().orElse(0);
  }

  /** Adds a table of the first rows, and says if there are more. */
  public static void add(Section section, List<Row> rows, String barColumn) {
    add(section, rows, barColumn, USUAL_ROWS);
  }

  public static void add(Section section, List<Row> rows, String barColumn, int mostRows) {
    List<Row> shown = rows.subList(0, Math.min(mostRows, rows.size()));
    new Table(section, shown, barColumn, Headings.LOCAL).writeFilledColumns();
    section.sayIfCut(mostRows, rows.size(), "row");
  }

  public void writeAllColumns() {
    write(IntStream.range(0, columns.size()).boxed().toList());
  }

  /** Leaves out the columns that have no value in any row. */
  public void writeFilledColumns() {
    writeFilledColumnsBut("");
  }

  public void writeFilledColumnsBut(String hidden) {
    write(
        IntStream.range(0, columns.size())
            .filter(column -> hasValues(column) && !columns.get(column).name().equals(hidden))
            .boxed()
            .toList());
  }

  private boolean hasValues(int column) {
    boolean nullIsValue =
        columns.get(column).type() == Column.Type.ANY && columns.get(column).name().equals("value");
    return nullIsValue
        || rows.stream()
            .map(row -> row.get(column))
            .anyMatch(value -> value != null && !"".equals(value));
  }

  private void write(List<Integer> shown) {
    List<Integer> narrow = shown.stream().filter(column -> !isPath(column)).toList();
    List<Integer> wide =
        shown.stream().filter(column -> isPath(column) || isStack(column)).toList();
    html.in(
        headings.equals(Headings.LOCAL) ? "div.table" : "div.table.paged",
        () -> html.in("table", () -> content(narrow, wide)));
  }

  private void content(List<Integer> narrow, List<Integer> wide) {
    html.in("thead", () -> html.in("tr", () -> narrow.forEach(this::heading)));
    if (wide.isEmpty()) {
      html.in("tbody", () -> rows.forEach(row -> line(row, narrow)));
      return;
    }
    for (Row row : rows) {
      html.in(
          "tbody.record",
          () -> {
            line(row, narrow);
            wide.forEach(column -> detail(row.get(column), Math.max(1, narrow.size())));
          });
    }
  }

  private void heading(int index) {
    Column column = columns.get(index);
    String title =
        isStack(index) ? "Frames" : Widgets.words(column.name().replace("_delta", " change"));
    List<String> attributes = new ArrayList<>(List.of("scope", "col"));
    attributes.addAll(headings.attributes(index));
    html.in(
        Cells.isQuantity(column) || isStack(index) ? "th.number" : "th",
        attributes,
        () -> headings.write(html, index, title));
  }

  private void line(Row row, List<Integer> narrow) {
    html.in("tr", () -> narrow.forEach(column -> cell(row, column)));
  }

  private void cell(Row row, int index) {
    Column column = columns.get(index);
    if (isStack(index)) {
      long frames = row.get(index) instanceof String stack ? stack.lines().count() : 0;
      html.add("td.number", NumberFormats.count(frames), "data-value", Long.toString(frames));
    } else if (row.get(index) instanceof Number number && Cells.isQuantity(column)) {
      html.in(
          "td.number",
          List.of("data-value", number.toString()),
          () -> quantity(row, column, number));
    } else {
      cells.write(row, index);
    }
  }

  private void quantity(Row row, Column column, Number number) {
    boolean grew = column.name().endsWith("_delta") && number.doubleValue() > 0;
    boolean isCount =
        column.type() == Column.Type.NUMBER
            && number instanceof Long
            && !NOT_COUNTS.contains(column.name());
    html.text(grew ? "+" : "");
    html.text(isCount ? NumberFormats.count(number.longValue()) : Cells.readable(number, column));
    if (column.name().equals(barColumn) && longestBar > 0) {
      widgets.bar(100 * barLength(row) / longestBar);
    }
  }

  private double barLength(Row row) {
    return row.get(barColumn) instanceof Number number ? Math.max(0, number.doubleValue()) : 0;
  }

  private void detail(@Nullable Object value, int span) {
    if (value instanceof HeapPath path) {
      across(
          span,
          () ->
              widgets.foldable(
                  "Path from " + Safe.line(path.origin()),
                  rows.size() <= OPEN_PATHS,
                  () -> widgets.trace(path)));
    } else if (value instanceof String stack && !stack.isEmpty()) {
      List<String> frames = stack.lines().toList();
      across(span, () -> widgets.foldable("Stack", false, () -> stack(frames)));
    }
  }

  private void across(int span, Runnable content) {
    html.in("tr.detail", () -> html.in("td", List.of("colspan", Integer.toString(span)), content));
  }

  private void stack(List<String> frames) {
    int shown = Math.min(MOST_FRAMES, frames.size());
    html.in(
        "ol.stack",
        () ->
            frames
                .subList(0, shown)
                .forEach(frame -> html.add("li", frame.replaceFirst("^at ", ""))));
    if (shown < frames.size()) {
      html.add("p.note.cut", "… " + Units.count(frames.size() - shown, "more frame"));
    }
  }

  private boolean isPath(int column) {
    return columns.get(column).type() == Column.Type.PATH;
  }

  private boolean isStack(int column) {
    return columns.get(column).name().equals("stack")
        && columns.get(column).type() == Column.Type.TEXT;
  }
}
