package dev.heapql.cli.format;

import dev.heapql.cli.text.TextOutput;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes a result in a {@link LineFormat}. */
final class LineWriter implements RowWriter {
  private final LineFormat.Framing framing;
  private final LineFormat.RowEncoder encoder;
  private final TextOutput out;
  private boolean hasRows;

  LineWriter(LineFormat format, TextOutput out) {
    this.framing = format.framing;
    this.encoder = format.encoderTo(out);
    this.out = out;
  }

  @Override
  public void write(List<@Nullable Object> row) {
    write(OutputBatch.ofRow(row), () -> {});
  }

  @Override
  public void write(OutputBatch batch, Runnable throwIfStopped) {
    out.print(hasRows ? framing.separator() : framing.opening());
    hasRows = true;
    if (batch.isEncoded()) {
      batch.copyTo(out);
      return;
    }
    for (int row = 0; row < batch.size; row++) {
      throwIfStopped.run();
      encoder.write(batch.columns, row);
    }
  }

  @Override
  public void finish() {
    out.print(hasRows ? framing.closing() : framing.empty());
  }
}
