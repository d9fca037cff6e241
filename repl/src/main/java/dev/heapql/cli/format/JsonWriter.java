package dev.heapql.cli.format;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.CharacterEscapes;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.heapql.Column;
import dev.heapql.HeapObject;
import dev.heapql.HeapPath;
import dev.heapql.cli.text.Safe;
import dev.heapql.cli.text.TextOutput;
import dev.heapql.cli.text.Units;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One JSON object to a line, either bare or as the elements of an array. */
final class JsonWriter implements RowWriter {
  private final List<Column> columns;
  private final List<SerializedString> keys;
  private final boolean asArray;
  private final JsonGenerator json;
  private boolean empty = true;

  JsonWriter(List<Column> columns, TextOutput out, boolean asArray) {
    this.columns = columns;
    this.keys = columns.stream().map(c -> new SerializedString(Safe.line(c.name()))).toList();
    this.asArray = asArray;
    try {
      json = new JsonFactory().createGenerator(out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    json.setRootValueSeparator(null).setCharacterEscapes(new TerminalSafeEscapes());
  }

  @Override
  public void write(List<@Nullable Object> row) {
    try {
      if (asArray) {
        json.writeRaw(empty ? "[\n" : ",\n");
      }
      empty = false;
      json.writeStartObject();
      for (int i = 0; i < columns.size(); i++) {
        json.writeFieldName(keys.get(i));
        writeValue(row.get(i), columns.get(i).type());
      }
      json.writeEndObject();
      if (!asArray) {
        json.writeRaw('\n');
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void finish() {
    try {
      if (asArray) {
        json.writeRaw(empty ? "[]\n" : "\n]\n");
      }
      json.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void writeValue(@Nullable Object value, Column.Type type) throws IOException {
    if (value == null) {
      json.writeNull();
    } else if (value instanceof Long number && type != Column.Type.ADDRESS) {
      json.writeNumber(number);
    } else if (value instanceof Double number) {
      json.writeNumber(number);
    } else if (value instanceof Boolean truth) {
      json.writeBoolean(truth);
    } else if (value instanceof HeapObject object) {
      Object plain = object.value();
      writeValue(plain == null ? object.toString() : plain, Column.Type.ANY);
    } else if (value instanceof HeapPath path) {
      writePath(path);
    } else if (value instanceof List<?> list) {
      writeList(list);
    } else {
      json.writeString(Cells.exact(value, type));
    }
  }

  private void writeList(List<?> list) throws IOException {
    json.writeStartArray();
    for (Object element : list) {
      writeValue(element, Column.Type.ANY);
    }
    json.writeEndArray();
  }

  private void writePath(HeapPath path) throws IOException {
    json.writeStartObject();
    json.writeStringField("origin", path.origin());
    json.writeArrayFieldStart("steps");
    for (HeapPath.Step step : path.steps()) {
      writeStep(step);
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  private void writeStep(HeapPath.Step step) throws IOException {
    json.writeStartObject();
    json.writeStringField("reference", step.reference());
    json.writeStringField("object", step.object().identity());
    json.writeStringField("address", Units.address(step.object().address()));
    json.writeStringField("class", step.object().className());
    json.writeNumberField("repeats", step.repeats());
    json.writeStringField("strength", step.strength());
    json.writeStringField("remark", step.remark());
    json.writeBooleanField("suspect", step.suspect());
    json.writeFieldName("labels");
    writeList(step.labels());
    json.writeEndObject();
  }

  /** JSON allows raw control characters above U+007E, and terminals obey some of them. */
  private static final class TerminalSafeEscapes extends CharacterEscapes {
    private static final long serialVersionUID = 1;

    private final int[] ascii = standardAsciiEscapesForJSON();

    TerminalSafeEscapes() {
      ascii[0x7F] = ESCAPE_STANDARD;
    }

    @Override
    public int[] getEscapeCodesForAscii() {
      return ascii;
    }

    @Override
    public @Nullable SerializableString getEscapeSequence(int c) {
      return Safe.isUnsafe(c) ? new SerializedString(Safe.toEscape((char) c)) : null;
    }
  }
}
