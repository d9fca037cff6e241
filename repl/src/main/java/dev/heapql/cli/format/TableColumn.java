package dev.heapql.cli.format;

import dev.heapql.Column;
import dev.heapql.cli.text.Safe;
import dev.heapql.cli.text.Widths;
import java.util.ArrayList;
import java.util.List;

/** One column of a table: how wide it would like to be, how wide it is, and how its cells fit. */
final class TableColumn {
  private static final int NARROWEST_NAME = 12;
  private static final int NARROWEST_SENTENCE = 28;
  private static final String STACK_FRAME = "at ";

  final Column column;
  final String heading;
  private int wanted;
  private int width;
  private boolean hasSentences;

  TableColumn(Column column) {
    this.column = column;
    this.heading = Safe.line(column.name());
    this.wanted = Widths.of(heading);
  }

  /** Widens the column for a cell. */
  void measure(String cell) {
    if (cell.indexOf('\n') < 0) {
      wanted = Math.max(wanted, Widths.of(cell));
    } else {
      cell.lines().forEach(this::measure);
    }
    hasSentences |=
        Cells.isProse(column) && cell.length() > NARROWEST_SENTENCE && cell.contains(" ");
  }

  int width() {
    return width;
  }

  boolean isNarrowed() {
    return width < wanted;
  }

  /** The least width that is still of use. Numbers and addresses are never cut. */
  int narrowest() {
    if (Cells.isQuantity(column) || column.type() == Column.Type.ADDRESS) {
      return wanted;
    }
    return Math.min(wanted, hasSentences ? NARROWEST_SENTENCE : NARROWEST_NAME);
  }

  /**
   * The width that this column takes when none may be wider than {@code cap}, if it can help it.
   */
  int widthUnder(int cap) {
    return Math.max(narrowest(), Math.min(wanted, cap));
  }

  void limitTo(int cap) {
    width = widthUnder(cap);
  }

  /** The lines of a cell: sentences are wrapped, and anything else is shortened. */
  List<String> fit(String cell) {
    return isNarrowed() || cell.indexOf('\n') >= 0 ? fit(cell, width) : List.of(cell);
  }

  List<String> fit(String cell, int available) {
    List<String> lines = new ArrayList<>();
    for (String line : cell.split("\n", -1)) {
      if (line.startsWith(STACK_FRAME) && line.endsWith(")")) {
        String frame = line.substring(STACK_FRAME.length());
        lines.add(STACK_FRAME + Widths.shorten(frame, available - STACK_FRAME.length()));
      } else if (hasSentences) {
        lines.addAll(Widths.wrap(line, available));
      } else {
        lines.add(Widths.shorten(line, available));
      }
    }
    return lines;
  }

  boolean isRowNumber() {
    return column.name().equals(Format.ROW_NUMBER);
  }
}
