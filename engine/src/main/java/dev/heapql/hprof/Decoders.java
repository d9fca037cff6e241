package dev.heapql.hprof;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.heapql.ErrorCode;
import dev.heapql.work.InputError;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.tukaani.xz.MemoryLimitException;
import org.tukaani.xz.XZInputStream;

/**
 * The library that decodes each {@link Compression}. No other class names them, so that reading a
 * plain dump loads none.
 */
public final class Decoders {
  private static final int GZIP_BUFFER = 1 << 16;

  /** The most that {@code zstd --long} can use. The window is in native memory. */
  private static final int ZSTD_WINDOW_BITS = 31;

  private Decoders() {}

  /** Each decoder reads on through concatenated frames, which parallel compressors write. */
  static InputStream open(Compression compression, InputStream in, Path file) throws IOException {
    return switch (compression) {
      case PLAIN -> in;
      case GZIP -> new GZIPInputStream(in, GZIP_BUFFER);
      case ZSTD -> zstd(in, file);
      case XZ -> new XZInputStream(in, xzMemoryLimitKilobytes());
      case BZIP2 -> new BZip2CompressorInputStream(in, /* decompressConcatenated= */ true);
      // Names are not used, and any bytes are a name in this character set.
      case ZIP -> new ZipInputStream(in, ISO_8859_1);
      case TAR -> new TarArchiveInputStream(in, ISO_8859_1.name());
    };
  }

  /** Moves the decoder of an archive on to its next entry. False after the last. */
  static boolean nextEntry(InputStream decoder) throws IOException {
    if (decoder instanceof ZipInputStream zip) {
      return zip.getNextEntry() != null;
    }
    TarArchiveEntry entry = ((TarArchiveInputStream) decoder).getNextEntry();
    if (entry != null && !entry.isCheckSumOK()) {
      throw new IOException("the header of an entry has a wrong checksum");
    }
    return entry != null;
  }

  /** Whether a decoder failed for lack of memory, and not because of damage. */
  static boolean needsMoreMemory(Exception failure) {
    return failure instanceof MemoryLimitException;
  }

  public static InputStream zstd(InputStream in, Path file) throws IOException {
    try {
      return new ZstdInputStreamNoFinalizer(in).setLongMax(ZSTD_WINDOW_BITS);
    } catch (LinkageError e) {
      throw new InputError(
          ErrorCode.CANNOT_READ,
          "cannot read "
              + file
              + ": zstd's native library cannot be loaded from "
              + System.getProperty("java.io.tmpdir")
              + "; set java.io.tmpdir to a folder where programs may run, or use zstd -d");
    }
  }

  /** The dictionary is on the Java heap, and a file may ask for one of gigabytes. */
  private static int xzMemoryLimitKilobytes() {
    return (int) Math.min(Integer.MAX_VALUE, Runtime.getRuntime().maxMemory() / 2 / 1024);
  }
}
