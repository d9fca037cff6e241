package dev.heapql.cli.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heapql.Column;
import dev.heapql.cli.text.Screen;
import dev.heapql.cli.text.TextOutput;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Rows as lines of text, for output that must know its height or come after something else. */
public final class RenderedRows {
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private final TextOutput text = new TextOutput(bytes);
  private final RowWriter writer;

  RenderedRows(Function<TextOutput, RowWriter> open) {
    this.writer = open.apply(text);
  }

  public static RenderedRows table(List<Column> columns, Screen screen) {
    return new RenderedRows(out -> Format.TABLE.open(columns, out, screen));
  }

  /** Each row downwards, a column to a line, with nothing cut. */
  public static RenderedRows records(List<Column> columns) {
    return new RenderedRows(out -> TableWriter.ofRecords(columns, out));
  }

  public void write(List<@Nullable Object> row) {
    writer.write(row);
  }

  /** Ends the rows. */
  public List<String> lines() {
    writer.finish();
    text.flush();
    return bytes.toString(UTF_8).lines().toList();
  }
}
