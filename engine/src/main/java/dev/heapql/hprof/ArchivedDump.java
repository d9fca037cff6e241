package dev.heapql.hprof;

import dev.heapql.ErrorCode;
import dev.heapql.work.InputError;
import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The one dump in a zip or tar archive, where it may be compressed too. At its end the stream fails
 * if another dump follows, as either might be meant.
 */
final class ArchivedDump extends BulkInputStream {
  private final DecodedLayer archive;
  private final Path file;
  private final InputStream dump;
  private boolean ended;

  ArchivedDump(DecodedLayer archive, Path file) throws IOException {
    this.archive = archive;
    this.file = file;
    InputStream first = nextDump();
    if (first == null) {
      throw new InputError(
          ErrorCode.NOT_A_DUMP,
          file + " is a " + archive.compression() + " archive with no heap dump in it");
    }
    this.dump = first;
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    if (ended) {
      return -1;
    }
    int count = dump.read(bytes, offset, length);
    if (count < 0) {
      ended = true;
      requireNoOtherDump();
    }
    return count;
  }

  @Override
  public void close() throws IOException {
    try (archive) {
      dump.close();
    }
  }

  private void requireNoOtherDump() throws IOException {
    try (InputStream other = nextDump()) {
      if (other != null) {
        throw new InputError(
            ErrorCode.UNSUPPORTED_DUMP, file + " holds several heap dumps; unpack it and open one");
      }
    }
  }

  private @Nullable InputStream nextDump() throws IOException {
    while (archive.nextEntry()) {
      BufferedInputStream content = Layers.decompress(currentEntry(), file);
      if (isDump(Layers.peek(content))) {
        return content;
      }
      content.close();
    }
    return null;
  }

  private static boolean isDump(byte[] start) {
    return new String(start, StandardCharsets.ISO_8859_1).startsWith(Header.MAGIC)
        || Header.startsTrace(start);
  }

  private InputStream currentEntry() {
    return new FilterInputStream(archive) {
      @Override
      public void close() {
        // The archive stays open for the entries that follow.
      }
    };
  }
}
