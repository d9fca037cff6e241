package dev.heapql.cli.page;

import dev.heapql.Column;
import dev.heapql.HeapObject;
import dev.heapql.HeapPath;
import dev.heapql.NumberFormats;
import dev.heapql.Row;
import dev.heapql.cli.format.Cells;
import dev.heapql.cli.text.Units;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes the cells of a table that hold no amount. A column's name and type decide their look. */
public final class CellWriter {
  private static final int MOST_CHARACTERS = 1000;
  private static final int MOST_ELEMENTS = 20;

  /** Columns of constants, which read better as words. */
  private static final Set<String> WORDS =
      Set.of(
          "state",
          "status",
          "problem",
          "kind",
          "strength",
          "reachability",
          "root_kind",
          "severity",
          "pattern",
          "trend");

  private final Html html;
  private final Widgets widgets;
  private final Medium medium;

  public CellWriter(Section section) {
    this.html = section.html;
    this.widgets = section.widgets;
    this.medium = section.medium;
  }

  public void write(Row row, int index) {
    Column column = row.columns().get(index);
    Object value = row.get(index);
    if (value == null) {
      absent(column);
    } else if (value instanceof Boolean yes && column.type() == Column.Type.BOOLEAN) {
      html.add("td.word", yes ? "yes" : "no");
    } else if (value instanceof Long address && column.type() == Column.Type.ADDRESS) {
      html.in("td.word.code", () -> address(address));
    } else if (value instanceof String text && column.type() == Column.Type.TEXT) {
      text(row, column, text);
    } else {
      html.in("td.code", () -> value(value, column));
    }
  }

  /** A blank among sizes would be read as nothing, and not as unknown. */
  private void absent(Column column) {
    if (Cells.isQuantity(column)) {
      html.add("td.number.absent", "–");
    } else {
      html.add("td.code.absent", Cells.readable(null, column));
    }
  }

  private void address(long address) {
    html.link(
        medium.linkTo(new Destination.OfObject(address)), () -> html.text(Units.address(address)));
  }

  private void text(Row row, Column column, String text) {
    if (column.name().equals("class")) {
      html.in("td", () -> widgets.linkedClass(text));
    } else if (column.name().equals("field")) {
      html.in("td.code", () -> field(row, text));
    } else if (column.name().equals("query")) {
      html.in(
          "td.code",
          () -> html.link(medium.linkTo(new Destination.Answer(text)), () -> html.text(text)));
    } else if (WORDS.contains(column.name()) && text.matches("[A-Z_]+")) {
      html.add("td.word", Widgets.words(text));
    } else if (column.name().equals("holder")) {
      html.in("td.code", () -> widgets.wrappable(text));
    } else {
      html.in("td.code", () -> value(text, column));
    }
  }

  private void field(Row row, String field) {
    widgets.wrappable(field);
    List<String> names = row.columns().stream().map(Column::name).toList();
    // A name such as <super> is that of a reference which only the VM has.
    if (!field.startsWith("<")
        && names.containsAll(List.of("source", "target"))
        && row.get("source") instanceof HeapObject source
        && row.get("target") instanceof HeapObject target) {
      html.text(" ");
      widgets.action(
          "If cleared", new Destination.Clearing(source.address(), field, target.address()));
    }
  }

  private void value(@Nullable Object value, Column column) {
    if (value instanceof HeapObject object) {
      widgets.object(object);
    } else if (value instanceof HeapPath path) {
      widgets.trace(path);
    } else if (value instanceof List<?> list) {
      list(list, new Column(column.name(), Column.Type.ANY));
    } else if (value instanceof String text) {
      longText(text, column);
    } else {
      html.text(Cells.readable(value, column));
    }
  }

  private void longText(String text, Column column) {
    Preview start = Preview.of(text, MOST_CHARACTERS);
    html.add("span.lines", Cells.readable(start.toString(), column));
    if (start.isCut()) {
      html.add("div.note.cut", Units.count(text.length(), "character") + " in all");
    }
  }

  private void list(List<?> list, Column column) {
    int shown = Math.min(MOST_ELEMENTS, list.size());
    for (int i = 0; i < shown; i++) {
      Object element = list.get(i);
      html.in("div", () -> value(element, column));
    }
    if (shown < list.size()) {
      html.add("div.note.cut", "… " + NumberFormats.count(list.size() - shown) + " more");
    }
  }
}
