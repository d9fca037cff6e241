package dev.heapql.hprof;

import dev.heapql.ErrorCode;
import dev.heapql.work.InputError;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;

/**
 * The content of one layer of compression, or of the current entry of an archive. Whatever the
 * library, it fails as {@link DecoderInput#explain} says.
 */
final class DecodedLayer extends BulkInputStream {
  /** Some decoders lose all that a read has decoded if they reach a cut during it. */
  static final int LONGEST_READ = 1 << 15;

  private final Compression compression;
  private final Path file;
  private final DecoderInput input;
  private final InputStream decoder;

  DecodedLayer(Compression compression, InputStream packed, Path file) throws IOException {
    this.compression = compression;
    this.file = file;
    this.input = new DecoderInput(packed);
    this.decoder = decoding(() -> Decoders.open(compression, input, file));
  }

  Compression compression() {
    return compression;
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    int count = decoding(() -> decoder.read(bytes, offset, Math.min(length, LONGEST_READ)));
    if (count < 0 && !compression.isArchive()) {
      input.drain();
    }
    return count;
  }

  /** Moves on to the next entry of an archive. False after the last. */
  boolean nextEntry() throws IOException {
    boolean found = decoding(() -> Decoders.nextEntry(decoder));
    if (!found) {
      input.drain();
    }
    return found;
  }

  @Override
  public void close() throws IOException {
    decoder.close();
  }

  private interface Step<T> {
    T run() throws IOException;
  }

  private <T> T decoding(Step<T> step) throws IOException {
    try {
      return step.run();
    } catch (IOException | IllegalArgumentException | IndexOutOfBoundsException e) {
      if (Decoders.needsMoreMemory(e)) {
        throw new InputError(
            ErrorCode.LIMIT_EXCEEDED,
            file + " needs over half of Java's heap to be decompressed; decompress it first");
      }
      throw input.explain(e);
    }
  }
}
