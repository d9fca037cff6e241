package dev.heapql.cli.format;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.StreamWriteFeature;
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

/** Writes any value as JSON, through Jackson. */
final class JsonValues {
  private static final JsonFactory FACTORY =
      JsonFactory.builder().disable(StreamWriteFeature.FLUSH_PASSED_TO_STREAM).build();

  private final JsonGenerator json;

  JsonValues(TextOutput out) {
    try {
      json = FACTORY.createGenerator(out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    json.setRootValueSeparator(null).setCharacterEscapes(new TerminalSafeEscapes());
  }

  /** Holds nothing back, so that the caller may write to the same output between values. */
  void write(Object value, Column.Type type) {
    try {
      writeValue(value, type);
      json.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** What stands for an object: its value if JSON has such values, or else its text. */
  static Object valueOf(HeapObject object) {
    Object plain = object.value();
    boolean isJson = plain instanceof String || plain instanceof Number || plain instanceof Boolean;
    return plain != null && isJson ? plain : object.toString();
  }

  private void writeValue(@Nullable Object value, Column.Type type) throws IOException {
    if (value == null) {
      json.writeNull();
    } else if (value instanceof Long number) {
      json.writeNumber(number);
    } else if (value instanceof Double number) {
      json.writeNumber(number);
    } else if (value instanceof Number exact) {
      json.writeNumber(exact.toString());
    } else if (value instanceof Boolean truth) {
      json.writeBoolean(truth);
    } else if (value instanceof HeapObject object) {
      writeValue(valueOf(object), Column.Type.ANY);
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
