package dev.heapql.cli.format;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.heapql.Column;
import dev.heapql.HeapObject;
import dev.heapql.cli.format.LineFormat.Framing;
import dev.heapql.cli.text.PlainCharacters;
import dev.heapql.cli.text.Safe;
import dev.heapql.cli.text.TextOutput;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One JSON object to a line, either bare or as the elements of an array. Most cells need no escape,
 * and are written directly.
 */
final class JsonEncoder implements CellEncoder {
  private static final PlainCharacters PLAIN = PlainCharacters.except("\"\\");
  private static final Framing ARRAY = new Framing("[\n", ",\n", "\n]\n", "[]\n");

  private final TextOutput out;
  private @Nullable JsonValues otherValues;

  private JsonEncoder(TextOutput out) {
    this.out = out;
  }

  static LineFormat array(List<Column> columns) {
    return new LineFormat(columns, ARRAY, punctuation(columns, ""), JsonEncoder::new);
  }

  static LineFormat lines(List<Column> columns) {
    return new LineFormat(
        columns, Framing.header(""), punctuation(columns, "\n"), JsonEncoder::new);
  }

  @Override
  public void writeLong(long number, Column.Type type) {
    if (type == Column.Type.ADDRESS) {
      out.write('"');
      Cells.writeExact(number, type, out);
      out.write('"');
    } else {
      out.print(number);
    }
  }

  @Override
  public void writeValue(@Nullable Object cell, Column.Type type) {
    if (cell instanceof String text && out.quoteIfPlain(text, PLAIN)) {
      return;
    }
    if (cell instanceof Long number) {
      writeLong(number, type);
    } else if (cell instanceof HeapObject object) {
      writeValue(JsonValues.valueOf(object), Column.Type.ANY);
    } else if (cell == null || cell instanceof Boolean) {
      out.print(String.valueOf(cell));
    } else {
      if (otherValues == null) {
        otherValues = new JsonValues(out);
      }
      otherValues.write(cell, type);
    }
  }

  private static List<String> punctuation(List<Column> columns, String afterRow) {
    List<String> punctuation = new ArrayList<>();
    for (Column column : columns) {
      char[] key = JsonStringEncoder.getInstance().quoteAsString(Safe.line(column.name()));
      punctuation.add((punctuation.isEmpty() ? "{\"" : ",\"") + new String(key) + "\":");
    }
    punctuation.add((columns.isEmpty() ? "{}" : "}") + afterRow);
    return punctuation;
  }
}
