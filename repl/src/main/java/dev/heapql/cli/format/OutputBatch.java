package dev.heapql.cli.format;

import dev.heapql.ColumnVector;
import dev.heapql.cli.text.TextOutput;
import java.io.OutputStream;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows on their way to a {@link RowWriter}, and their bytes if another thread has encoded them. */
public final class OutputBatch {
  /** Fewer rows are not worth a buffer of their own. */
  private static final int LEAST_ROWS_TO_ENCODE = 64;

  /**
   * A text can be of any length, so a batch that outgrows this is left for the writer to stream.
   */
  private static final int MOST_BYTES = 2 << 20;

  final ColumnVector[] columns;
  final int size;
  private List<byte[]> encoded = List.of();

  OutputBatch(ColumnVector[] columns, int size) {
    this.columns = columns;
    this.size = size;
  }

  static OutputBatch ofRow(List<@Nullable Object> row) {
    return new OutputBatch(row.stream().map(OutputBatch::constant).toArray(ColumnVector[]::new), 1);
  }

  static ColumnVector constant(@Nullable Object value) {
    return row -> value;
  }

  void encode(LineFormat format) {
    if (size < LEAST_ROWS_TO_ENCODE) {
      return;
    }
    Chunks chunks = new Chunks();
    TextOutput out = new TextOutput(chunks);
    LineFormat.RowEncoder encoder = format.encoderTo(out);
    for (int row = 0; row < size && chunks.areWhole(); row++) {
      encoder.write(columns, row);
    }
    out.flush();
    if (chunks.areWhole()) {
      encoded = chunks.kept;
    }
  }

  boolean isEncoded() {
    return !encoded.isEmpty();
  }

  void copyTo(TextOutput out) {
    encoded.forEach(out::write);
  }

  /** The values of a row, as a view. */
  List<@Nullable Object> row(int row) {
    return new AbstractList<@Nullable Object>() {
      @Override
      public @Nullable Object get(int column) {
        return columns[column].get(row);
      }

      @Override
      public int size() {
        return columns.length;
      }
    };
  }

  /** Keeps what is written to it, up to the limit. */
  private static final class Chunks extends OutputStream {
    final List<byte[]> kept = new ArrayList<>();
    private long written;

    boolean areWhole() {
      return written <= MOST_BYTES;
    }

    @Override
    public void write(int oneByte) {
      write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
      written += length;
      if (areWhole()) {
        kept.add(Arrays.copyOfRange(bytes, offset, offset + length));
      }
    }
  }
}
