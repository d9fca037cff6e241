package dev.heapql.hprof;

import dev.heapql.ErrorCode;
import dev.heapql.work.InputError;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;

/** Removes the layers around a dump, such as the gzip and then the tar of a {@code .tgz}. */
final class Layers {
  /** A file can be made that decompresses to itself. */
  private static final int MOST_IN_A_ROW = 4;

  /** 900 kB of runs, where 5 bytes stand for up to 255. */
  private static final long LARGEST_BZIP2_BLOCK = 900_000 / 5 * 255;

  private Layers() {}

  /**
   * The content of a file, decompressed; of an archive, that of its one dump. Reading it throws
   * {@link EOFException} if a layer is truncated, and {@link java.util.zip.ZipException} if one is
   * corrupt. Closes {@code raw} if it fails.
   */
  static InputStream unwrap(InputStream raw, Path file) throws IOException {
    BufferedInputStream content = decompress(raw, file);
    try {
      Compression format = Compression.of(peek(content));
      return format.isArchive()
          ? new ArchivedDump(new DecodedLayer(format, content, file), file)
          : content;
    } catch (IOException | RuntimeException e) {
      content.close();
      throw e;
    }
  }

  /** Removes all compression, but opens no archive. Closes {@code raw} if it fails. */
  static BufferedInputStream decompress(InputStream raw, Path file) throws IOException {
    BufferedInputStream content = buffered(raw);
    try {
      for (int removed = 0; removed <= MOST_IN_A_ROW; removed++) {
        Compression format = Compression.of(peek(content));
        if (format == Compression.PLAIN || format.isArchive()) {
          return content;
        }
        content = buffered(new DecodedLayer(format, content, file));
      }
      throw new InputError(
          ErrorCode.LIMIT_EXCEEDED,
          file + " is compressed more than " + MOST_IN_A_ROW + " times over");
    } catch (IOException | RuntimeException e) {
      content.close();
      throw e;
    }
  }

  /**
   * Reads on as far as a checksum. A flipped bit garbles a whole block of bzip2, which would
   * otherwise be taken for some other kind of file.
   */
  static void verifyFirstBlock(InputStream content) throws IOException {
    try {
      content.skipNBytes(LARGEST_BZIP2_BLOCK);
    } catch (EOFException e) {
      // It is shorter, and nothing was wrong with it.
    }
  }

  /** Enough of the next bytes to tell what they are. They stay to be read. */
  static byte[] peek(BufferedInputStream in) throws IOException {
    in.mark(Header.SNIFFED_BYTES);
    byte[] start = in.readNBytes(Header.SNIFFED_BYTES);
    in.reset();
    return start;
  }

  private static BufferedInputStream buffered(InputStream in) {
    return new BufferedInputStream(in, DecodedLayer.LONGEST_READ);
  }
}
