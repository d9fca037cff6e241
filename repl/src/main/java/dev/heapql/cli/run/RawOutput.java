package dev.heapql.cli.run;

import dev.heapql.Column;
import dev.heapql.HeapObject;
import dev.heapql.Result;
import dev.heapql.Row;
import dev.heapql.cli.format.Cells;
import dev.heapql.cli.text.Safe;
import dev.heapql.cli.text.Screen;
import dev.heapql.cli.text.TextOutput;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The format {@code raw}: the bytes of one String or array, and nothing else. */
public final class RawOutput {
  /** A terminal is for a look, and a file for the rest. */
  private static final int MOST_BYTES_ON_TERMINAL = 1 << 20;

  private static final String TO_A_FILE = "Write it to a file, with > FILE or :export FILE.bin.";

  private final InputStream bytes;

  private RawOutput(InputStream bytes) {
    this.bytes = bytes;
  }

  /** The only cell of a result, or the object of its only row. */
  public static RawOutput of(Result result) {
    List<Row> rows = result.stream().limit(2).toList();
    if (rows.size() != 1) {
      throw Failure.usage(
          "the format raw writes one value, and there "
              + (rows.isEmpty() ? "is no row" : "are several rows"),
          rows.isEmpty() ? "" : "Choose one, or add 'limit 1'.");
    }
    Row row = rows.get(0);
    if (row.columns().size() == 1) {
      return new RawOutput(bytesOf(row.get(0), row.columns().get(0)));
    }
    HeapObject object =
        row.object()
            .orElseThrow(
                () ->
                    Failure.usage(
                        "the format raw writes one value, and there are several columns",
                        "Select one."));
    return new RawOutput(bytesOf(object, row.columns().get(0)));
  }

  /** A terminal would obey control characters, so it gets only text, with those escaped. */
  public void writeTo(TextOutput out, Screen screen) {
    try {
      if (screen.isTerminal()) {
        String text = Safe.escape(asText(bytes.readNBytes(MOST_BYTES_ON_TERMINAL + 1)), "\n\t");
        out.print(text.endsWith("\n") ? text : text + "\n");
      } else {
        bytes.transferTo(out);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String asText(byte[] start) {
    if (start.length > MOST_BYTES_ON_TERMINAL) {
      throw Failure.usage("this is too long for a terminal", TO_A_FILE);
    }
    try {
      return StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(start)).toString();
    } catch (CharacterCodingException e) {
      throw Failure.usage("these bytes are no text, and could upset the terminal", TO_A_FILE);
    }
  }

  private static InputStream bytesOf(@Nullable Object value, Column column) {
    if (value == null) {
      throw Failure.usage("the format raw has nothing to write, as the value is null");
    }
    if (value instanceof HeapObject object) {
      Optional<InputStream> content = object.bytes();
      if (content.isPresent()) {
        return content.get();
      }
      if (object.toString().equals(object.identity())) {
        throw withoutBytes(object);
      }
    }
    return new ByteArrayInputStream(
        Cells.exact(value, column.type()).getBytes(StandardCharsets.UTF_8));
  }

  private static Failure withoutBytes(HeapObject object) {
    String type = object.className();
    return type.matches("[a-z]+\\[]|java\\.lang\\.String(Builder|Buffer)?")
        ? Failure.usage("the dump lacks the content of this " + type, "")
        : Failure.usage(
            "the format raw writes a text or a primitive array, and this is a " + type,
            "Select one of its fields, or json(x).");
  }
}
