package dev.heapql.cli.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heapql.Column;
import dev.heapql.ColumnVector;
import dev.heapql.cli.text.TextOutput;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * A format in which a row's bytes depend on that row alone, so that any thread can encode it. A row
 * is its cells, with fixed punctuation around them. Immutable.
 */
final class LineFormat {
  final Framing framing;
  private final Column.Type[] types;
  private final byte[][] punctuation;
  private final Function<TextOutput, CellEncoder> newEncoder;

  /** What stands before the first row, between rows, after the last, and in place of none. */
  record Framing(String opening, String separator, String closing, String empty) {
    static Framing header(String lines) {
      return new Framing(lines, "", "", lines);
    }
  }

  /** The punctuation is what stands before each cell, and then what ends the row. */
  LineFormat(
      List<Column> columns,
      Framing framing,
      List<String> punctuation,
      Function<TextOutput, CellEncoder> newEncoder) {
    this.framing = framing;
    this.types = columns.stream().map(Column::type).toArray(Column.Type[]::new);
    this.punctuation =
        punctuation.stream().map(text -> text.getBytes(UTF_8)).toArray(byte[][]::new);
    this.newEncoder = newEncoder;
  }

  /** The punctuation of a format that has the same separator between all cells. */
  static List<String> punctuation(int cells, String start, String separator, String end) {
    List<String> punctuation = new ArrayList<>();
    for (int cell = 0; cell < cells; cell++) {
      punctuation.add(cell == 0 ? start : separator);
    }
    punctuation.add(end);
    return punctuation;
  }

  RowEncoder encoderTo(TextOutput out) {
    return new RowEncoder(out);
  }

  /** Writes rows to one output. */
  final class RowEncoder {
    private final TextOutput out;
    private final CellEncoder cells;

    private RowEncoder(TextOutput out) {
      this.out = out;
      this.cells = newEncoder.apply(out);
    }

    /** Writes a row, and before any but a batch's first, what separates it from the last. */
    void write(ColumnVector[] columns, int row) {
      if (row > 0) {
        out.print(framing.separator());
      }
      for (int i = 0; i < columns.length; i++) {
        out.write(punctuation[i]);
        if (types[i] != Column.Type.TEXT && columns[i].isLong(row)) {
          cells.writeLong(columns[i].getLong(row), types[i]);
        } else {
          cells.writeValue(columns[i].get(row), types[i]);
        }
      }
      out.write(punctuation[columns.length]);
    }
  }
}
