package dev.heapql.cli.format;

import dev.heapql.Column;
import dev.heapql.cli.text.Screen;
import dev.heapql.cli.text.Style;
import dev.heapql.cli.text.TextOutput;
import dev.heapql.cli.text.Widths;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table for people. It buffers only one batch of rows to size its columns, so any number of rows
 * can stream through it. On a terminal it fits the width; elsewhere it cuts nothing.
 */
final class TableWriter implements RowWriter {
  private static final int BATCH_ROWS = 1000;
  private static final int GAP = 2;

  /** In a file, one enormous cell sticks out rather than pad every other row. */
  private static final int WIDEST_PADDING = 200;

  /** A column that is wider than this gives way to bars. */
  private static final int AMPLE_WIDTH = 40;

  private final List<Column> columns;
  private final List<TableColumn> layout;
  private final TextOutput out;
  private final Screen screen;
  private final List<List<@Nullable Object>> values = new ArrayList<>();
  private final List<String[]> cells = new ArrayList<>();
  private Bars bars = Bars.NONE;
  private boolean started;
  private boolean asRecords;
  private boolean lastRowWasTall;
  private int pendingSpaces;

  TableWriter(List<Column> columns, TextOutput out, Screen screen) {
    this.columns = columns;
    this.layout = columns.stream().map(TableColumn::new).toList();
    this.out = out;
    this.screen = screen;
  }

  /** One that writes every row downwards, a column to a line. */
  static TableWriter ofRecords(List<Column> columns, TextOutput out) {
    TableWriter writer = new TableWriter(columns, out, Screen.NONE);
    writer.asRecords = true;
    return writer;
  }

  @Override
  public void write(List<@Nullable Object> row) {
    String[] texts = new String[columns.size()];
    for (int i = 0; i < texts.length; i++) {
      texts[i] = Cells.readable(row.get(i), columns.get(i));
      layout.get(i).measure(texts[i]);
    }
    values.add(row);
    cells.add(texts);
    if (cells.size() == BATCH_ROWS) {
      writeBatch();
    }
  }

  @Override
  public void finish() {
    boolean empty = !started && cells.isEmpty();
    writeBatch();
    if (empty) {
      out.println(screen.paint(Style.FAINT, "(no rows)"));
    }
  }

  private void writeBatch() {
    int spare = fitColumns();
    if (!started) {
      // One row alone has the whole screen, so nothing in it need be cut.
      asRecords |=
          spare < 0
              || hasLongSummary()
              || (screen.isTerminal() && cells.size() == 1 && isNarrowed());
      bars = screen.isTerminal() ? Bars.choose(columns, values, spare - 1) : Bars.NONE;
      if (!asRecords) {
        writeHeader();
      }
    } else if (spare <= bars.width()) {
      bars = Bars.NONE;
    }
    for (int i = 0; i < cells.size(); i++) {
      if (asRecords) {
        writeRecord(cells.get(i), values.get(i), started || i > 0);
      } else {
        writeRow(cells.get(i), values.get(i));
      }
    }
    started = true;
    cells.clear();
    values.clear();
  }

  /** Narrows the widest columns until the table fits, and returns the width that is left. */
  private int fitColumns() {
    int cap = screen.isTerminal() ? screen.width() : WIDEST_PADDING;
    while (cap > 0 && totalWidth(cap) > screen.width()) {
      cap--;
    }
    boolean wantsBars =
        screen.isTerminal() && Bars.choose(columns, values, Bars.NARROWEST).width() > 0;
    while (wantsBars && cap > AMPLE_WIDTH && totalWidth(cap) >= screen.width() - Bars.NARROWEST) {
      cap--;
    }
    for (TableColumn column : layout) {
      column.limitTo(cap);
    }
    return screen.width() - totalWidth(cap);
  }

  private int totalWidth(int cap) {
    return layout.stream().mapToInt(column -> column.widthUnder(cap) + GAP).sum() - GAP;
  }

  private boolean isNarrowed() {
    return layout.stream().anyMatch(TableColumn::isNarrowed);
  }

  /** A paragraph amid other columns would be a few words wide, or push them out of sight. */
  private boolean hasLongSummary() {
    return layout.stream()
        .limit(Math.max(0, layout.size() - 1))
        .anyMatch(column -> column.heading.equals("summary") && column.isNarrowed());
  }

  private void writeHeader() {
    for (int i = 0; i < layout.size(); i++) {
      TableColumn column = layout.get(i);
      String heading = column.heading;
      writeCell(
          column,
          screen.isTerminal() ? Widths.clip(heading, column.width()) : heading,
          Style.STRONG);
      pendingSpaces += barWidth(i);
    }
    endLine();
    for (int i = 0; i < layout.size(); i++) {
      writeCell(layout.get(i), "─".repeat(layout.get(i).width()), Style.FAINT);
      pendingSpaces += barWidth(i);
    }
    endLine();
  }

  private void writeRow(String[] texts, List<@Nullable Object> row) {
    List<List<String>> lines = new ArrayList<>(texts.length);
    int height = 1;
    for (int i = 0; i < texts.length; i++) {
      lines.add(linesOf(texts[i], layout.get(i)));
      height = Math.max(height, lines.get(i).size());
    }
    if (lastRowWasTall) {
      endLine();
    }
    lastRowWasTall = height > 1;
    for (int line = 0; line < height; line++) {
      for (int i = 0; i < texts.length; i++) {
        String text = line < lines.get(i).size() ? lines.get(i).get(line) : "";
        writeCell(layout.get(i), text, styleOf(row, i));
        writeBar(i, line == 0 ? row.get(i) : null);
      }
      endLine();
    }
  }

  private List<String> linesOf(String cell, TableColumn column) {
    if (screen.isTerminal()) {
      return column.fit(cell);
    }
    return cell.indexOf('\n') < 0 ? List.of(cell) : cell.lines().toList();
  }

  private Style styleOf(List<@Nullable Object> row, int column) {
    if (!screen.colour()) {
      return Style.PLAIN;
    }
    boolean faint = row.get(column) == null || layout.get(column).isRowNumber();
    return faint ? Style.FAINT : Style.PLAIN;
  }

  /** Spaces are deferred, so that no line ends with them. */
  private void writeCell(TableColumn column, String text, Style style) {
    int padding = Math.max(0, column.width() - Widths.of(text));
    boolean alignsRight = Cells.isQuantity(column.column);
    pendingSpaces += alignsRight ? padding : 0;
    writeText(text, style);
    pendingSpaces += (alignsRight ? 0 : padding) + GAP;
  }

  private void writeBar(int column, @Nullable Object value) {
    if (column == bars.column()) {
      String bar = bars.draw(value);
      pendingSpaces -= GAP - 1;
      writeText(bar, Style.ACCENT);
      pendingSpaces += bars.width() - bar.length() + GAP;
    }
  }

  private int barWidth(int column) {
    return column == bars.column() ? bars.width() + 1 : 0;
  }

  private void writeText(String text, Style style) {
    if (!text.isEmpty()) {
      out.spaces(pendingSpaces);
      pendingSpaces = 0;
      out.print(screen.paint(style, text));
    }
  }

  private void endLine() {
    pendingSpaces = 0;
    out.write('\n');
  }

  /** Writes a row downwards, a column to a line, when it cannot go across. */
  private void writeRecord(String[] texts, List<@Nullable Object> row, boolean afterAnother) {
    if (afterAnother) {
      endLine();
    }
    int widestHeading = layout.stream().mapToInt(c -> Widths.of(c.heading)).max().orElse(0);
    int margin = Math.min(widestHeading, screen.width() / 3) + GAP;
    for (int i = 0; i < texts.length; i++) {
      if (!layout.get(i).isRowNumber()) {
        writeField(layout.get(i), texts[i], margin);
      } else if (row.get(i) != null) {
        writeText(Format.ROW_NUMBER + texts[i], Style.FAINT);
        endLine();
      }
    }
  }

  private void writeField(TableColumn column, String text, int margin) {
    String heading = Widths.clip(column.heading, margin - GAP);
    writeText(heading, Style.STRONG);
    int indent = margin - Widths.of(heading);
    int available = screen.width() - margin;
    for (String line :
        cells.size() == 1 ? Widths.wrap(text, available) : column.fit(text, available)) {
      pendingSpaces = indent;
      writeText(line, Style.PLAIN);
      endLine();
      indent = margin;
    }
  }
}
