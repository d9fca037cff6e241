package dev.heapql.hprof;

import dev.heapql.work.Job;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Objects;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/**
 * What a decoder reads. Each library reports a truncated file in its own way, and most as they do a
 * corrupt one. This tells them apart by whether the decoder had run out of input.
 */
final class DecoderInput extends BulkInputStream {
  private final InputStream in;
  private boolean ended;

  /** Kept, since a decoder may swallow it while it looks for a further frame. */
  private @Nullable IOException failure;

  DecoderInput(InputStream in) {
    this.in = in;
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    // One read of a decoder may pass over gigabytes of other entries, or of empty frames.
    Job.checkpoint();
    if (failure != null) {
      throw failure;
    }
    try {
      int count = in.read(bytes, offset, length);
      ended |= count < 0;
      return count;
    } catch (IOException e) {
      failure = e;
      throw e;
    }
  }

  /** The JDK's gzip looks for a further member only if this is positive. */
  @Override
  public int available() {
    return ended ? 0 : 1;
  }

  /** Reads what the decoder left, so that the layers around it verify their checksums. */
  void drain() throws IOException {
    transferTo(OutputStream.nullOutputStream());
  }

  /**
   * Why the decoder failed: an {@link EOFException} if its input is truncated, a {@link
   * ZipException} if it is corrupt, or else what reading it threw.
   */
  IOException explain(Exception ofDecoder) {
    if (failure != null) {
      return failure;
    }
    String reason = Objects.requireNonNullElse(ofDecoder.getMessage(), "it cannot be decoded");
    return ended ? new EOFException(reason) : new ZipException(reason);
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
