package dev.heapql.cli.report;

import dev.heapql.Column;
import dev.heapql.HeapObject;
import dev.heapql.NumberFormats;
import dev.heapql.Row;
import dev.heapql.cli.format.Cells;
import dev.heapql.cli.text.Safe;
import dev.heapql.cli.text.Units;
import java.util.List;
import java.util.Set;

/** Shows rows as a table. A column's name and type decide how it looks. */
final class Table {
  private static final int USUAL_ROWS = 300;
  private static final int MOST_FRAMES = 200;

  /** Columns of constants, which read better as words. */
  private static final Set<String> WORDS = Set.of("state", "status", "problem", "kind");

  /** Columns of the heap's own text, as opposed to names from the code. */
  private static final Set<String> QUOTES = Set.of("name", "example", "value");

  private final Html html;
  private final Widgets widgets;
  private final List<Row> rows;
  private final String barColumn;
  private final double longestBar;

  private Table(Section section, List<Row> rows, String barColumn) {
    this.html = section.html;
    this.widgets = section.widgets;
    this.rows = rows;
    this.barColumn = barColumn;
    this.longestBar =
        barColumn.isEmpty() ? 0 : rows.stream().mapToDouble(this::barLength).max().orElse(0);
  }

  /**
   * Adds a table of some rows, which must not be none.
   *
   * @param barColumn the column whose figures are also drawn, or empty
   */
  static void add(Section section, List<Row> rows, String barColumn) {
    add(section, rows, barColumn, USUAL_ROWS);
  }

  static void add(Section section, List<Row> rows, String barColumn, int mostRows) {
    new Table(section, rows.subList(0, Math.min(mostRows, rows.size())), barColumn).write();
    section.sayIfCut(mostRows, rows.size(), "row");
  }

  private void write() {
    List<Column> columns = rows.get(0).columns().stream().filter(this::hasValues).toList();
    html.in(
        "div.table",
        () ->
            html.in(
                "table",
                () -> {
                  html.in("thead", () -> html.in("tr", () -> columns.forEach(this::heading)));
                  html.in("tbody", () -> rows.forEach(row -> row(row, columns)));
                }));
  }

  private boolean hasValues(Column column) {
    return rows.stream()
        .map(row -> row.get(column.name()))
        .anyMatch(value -> value != null && !"".equals(value));
  }

  private void heading(Column column) {
    String title = Widgets.words(column.name().replace("_delta", " change"));
    html.add(Cells.isQuantity(column) ? "th.number" : "th", title, "scope", "col");
  }

  private void row(Row row, List<Column> columns) {
    html.in("tr", () -> columns.forEach(column -> cell(row, column)));
  }

  private void cell(Row row, Column column) {
    Object value = row.get(column.name());
    if (value instanceof Number number && Cells.isQuantity(column)) {
      html.in(
          "td.number",
          List.of("data-value", number.toString()),
          () -> quantity(row, column, number));
    } else if (value instanceof HeapObject object) {
      html.in("td", () -> widgets.object(object));
    } else if (value instanceof Boolean yes) {
      html.add("td.word", yes ? "yes" : "no");
    } else {
      text(column.name(), value == null ? "" : value.toString());
    }
  }

  private void quantity(Row row, Column column, Number number) {
    boolean grew = column.name().endsWith("_delta") && number.doubleValue() > 0;
    boolean whole =
        column.type() == Column.Type.NUMBER
            && number instanceof Long
            && !column.name().equals("pid");
    html.text(grew ? "+" : "");
    html.text(whole ? NumberFormats.count(number.longValue()) : Cells.readable(number, column));
    if (column.name().equals(barColumn) && longestBar > 0) {
      widgets.bar(100 * barLength(row) / longestBar);
    }
  }

  private double barLength(Row row) {
    return row.get(barColumn) instanceof Number number ? Math.max(0, number.doubleValue()) : 0;
  }

  private void text(String column, String text) {
    if (column.equals("class")) {
      html.in("td", () -> widgets.className(text));
    } else if (column.equals("stack") && !text.isEmpty()) {
      html.in("td.stack", () -> html.in("details", () -> stack(text.lines().toList())));
    } else if (QUOTES.contains(column)) {
      html.add("td.code", Safe.line(text));
    } else if (WORDS.contains(column)) {
      html.add("td.word", Widgets.words(text));
    } else {
      html.in("td.code", () -> widgets.wrappable(text));
    }
  }

  private void stack(List<String> frames) {
    int shown = Math.min(MOST_FRAMES, frames.size());
    String rest =
        shown == frames.size() ? "" : "\n… " + Units.count(frames.size() - shown, "more frame");
    html.add("summary", Units.count(frames.size(), "frame"));
    html.add("pre", String.join("\n", frames.subList(0, shown)) + rest);
  }
}
