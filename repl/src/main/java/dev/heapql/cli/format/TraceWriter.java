package dev.heapql.cli.format;

import dev.heapql.Column;
import dev.heapql.HeapPath;
import dev.heapql.TraceLine;
import dev.heapql.cli.text.Safe;
import dev.heapql.cli.text.Screen;
import dev.heapql.cli.text.Style;
import dev.heapql.cli.text.TextOutput;
import dev.heapql.cli.text.Units;
import dev.heapql.cli.text.Widths;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Shows each row that has a path as a leak trace, under a heading made of its other columns. */
final class TraceWriter implements RowWriter {
  /** What the trace itself shows. A row that has all of these was not asked for them one by one. */
  static final Set<String> SHOWN_BY_TRACE =
      Set.of("target", "root", "root_kind", "length", "shape");

  private static final int WIDTH_OF_PIPED_HEADING = 100;
  private static final int REFERENCE_MARGIN = 7;
  private static final String GAP = "   ";

  private final List<Column> columns;
  private final Set<String> hidden;
  private final TextOutput out;
  private final Screen screen;
  private final SameCause sameCause;
  private final boolean joinsSizes;
  private boolean empty = true;

  TraceWriter(List<Column> columns, TextOutput out, Screen screen) {
    this.columns = columns;
    this.out = out;
    this.screen = screen;
    List<String> names = columns.stream().map(Column::name).toList();
    this.hidden = names.containsAll(SHOWN_BY_TRACE) ? SHOWN_BY_TRACE : Set.of();
    this.sameCause = new SameCause(hidden.isEmpty() ? List.of() : names);
    this.joinsSizes = !hidden.isEmpty() && names.contains("retained");
  }

  @Override
  public void write(List<@Nullable Object> row) {
    if (sameCause.absorbs(row)) {
      return;
    }
    writeSameCause();
    if (!empty) {
      out.println("");
    }
    empty = false;
    writeHeading(row);
    for (Object value : row) {
      if (value instanceof HeapPath path) {
        writeTrace(path);
      }
    }
  }

  @Override
  public void finish() {
    writeSameCause();
    if (empty) {
      out.println(
          screen.paint(Style.FAINT, sameCause.rowsAreLeaks() ? "(no leaks)" : "(no paths)"));
    }
  }

  private void writeSameCause() {
    sameCause.takeSummary().ifPresent(summary -> writeLine("+ ", "  ", Style.STRONG, summary));
  }

  private void writeHeading(List<@Nullable Object> row) {
    int width = screen.isTerminal() ? screen.width() : WIDTH_OF_PIPED_HEADING;
    int used = 0;
    for (int i = 0; i < columns.size(); i++) {
      Column column = columns.get(i);
      Object value = row.get(i);
      String text = isInHeading(column, value) ? textOf(column, value, row) : "";
      if (text.isEmpty()) {
        continue;
      }
      String label = label(column);
      int needed = text.contains("\n") ? width : Widths.of(label) + Widths.of(text);
      if (used > 0) {
        boolean fits = used + GAP.length() + needed <= width;
        out.print(fits ? GAP : "\n");
        used = fits ? used + GAP.length() : 0;
      }
      writeFact(label, text, column);
      used += needed;
    }
    if (used > 0) {
      out.println("");
    }
  }

  private String textOf(Column column, @Nullable Object value, List<@Nullable Object> row) {
    return joinsSizes && column.name().equals("retained") && value instanceof Long bytes
        ? Units.bytes(bytes, sameCause.bytes(row, "retained_native"))
        : Cells.readable(value, column);
  }

  private boolean isInHeading(Column column, @Nullable Object value) {
    boolean repeatsTrace = hidden.contains(column.name()) && !column.name().equals("target");
    boolean saysNothing = !hidden.isEmpty() && Boolean.FALSE.equals(value);
    boolean isJoined = joinsSizes && column.name().equals("retained_native");
    return value != null
        && !isJoined
        && !(value instanceof HeapPath)
        && !repeatsTrace
        && !saysNothing;
  }

  private String label(Column column) {
    if (column.name().equals(Format.ROW_NUMBER)) {
      return Format.ROW_NUMBER;
    }
    return hidden.contains(column.name()) ? "" : Safe.line(column.name()) + ": ";
  }

  private void writeFact(String label, String text, Column column) {
    int indent = Widths.of(label);
    Style style = Cells.isProse(column) ? Style.PLAIN : Style.STRONG;
    List<String> lines = Widths.wrap(text, screen.width() - indent);
    out.print(screen.paint(Style.FAINT, label));
    out.print(screen.paint(style, String.join("\n" + " ".repeat(indent), lines)));
  }

  private void writeTrace(HeapPath path) {
    for (TraceLine line : TraceLine.of(path, this::underlineWidth)) {
      boolean isObject =
          line.kind() == TraceLine.Kind.OBJECT || line.kind() == TraceLine.Kind.TARGET;
      int available = screen.width() - line.margin().length();
      String text = isObject ? Widths.shorten(Safe.line(line.text()), available) : line.text();
      writeLine(line.margin(), line.continuation(), styleOf(line.kind()), text);
    }
  }

  private int underlineWidth(String reference) {
    return Math.min(
        Widths.of(Safe.line(reference)), Math.max(1, screen.width() - REFERENCE_MARGIN));
  }

  private static Style styleOf(TraceLine.Kind kind) {
    return switch (kind) {
      case ORIGIN -> Style.NOTE;
      case REFERENCE -> Style.ACCENT;
      case SUSPECT -> Style.SUSPECT;
      case OBJECT -> Style.PLAIN;
      case TARGET -> Style.STRONG;
      case LABEL -> Style.FAINT;
    };
  }

  private void writeLine(String margin, String continuation, Style style, String text) {
    String current = margin;
    for (String line : Widths.wrap(Safe.line(text), screen.width() - margin.length())) {
      out.print(screen.paint(Style.FAINT, current)).println(screen.paint(style, line));
      current = continuation;
    }
  }
}
