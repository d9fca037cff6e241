package dev.heapql.hprof;

import dev.heapql.ErrorCode;
import dev.heapql.work.InputError;
import dev.heapql.work.Job;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import java.util.zip.ZipInputStream;

/** How a dump is compressed, as its magic number tells. */
enum Compression {
  PLAIN,
  GZIP,
  ZIP;

  private static final int BUFFER = 1 << 16;
  private static final byte[] MAGIC = Header.MAGIC.getBytes(StandardCharsets.US_ASCII);

  static Compression of(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      String magic = new String(in.readNBytes(4), StandardCharsets.ISO_8859_1);
      if (magic.startsWith("\037\213")) {
        return GZIP;
      }
      return magic.equals("PK\003\004") ? ZIP : PLAIN;
    }
  }

  InputStream open(Path file) throws IOException {
    return unwrap(Files.newInputStream(file), file);
  }

  /** Closes {@code raw} if it fails. */
  InputStream unwrap(InputStream raw, Path file) throws IOException {
    try {
      return switch (this) {
        case PLAIN -> raw;
        case GZIP -> new GZIPInputStream(cancellable(raw), BUFFER);
        case ZIP ->
            dumpIn(
                new ZipInputStream(
                    new BufferedInputStream(cancellable(raw), BUFFER), StandardCharsets.ISO_8859_1),
                file);
      };
    } catch (IOException | RuntimeException e) {
      raw.close();
      throw e;
    }
  }

  /** One read of an archive may pass over gigabytes of other entries, or of empty members. */
  private static InputStream cancellable(InputStream raw) {
    return new FilterInputStream(raw) {
      @Override
      public int read(byte[] bytes, int offset, int length) throws IOException {
        Job.checkpoint();
        return super.read(bytes, offset, length);
      }
    };
  }

  /** The zip's dump. At its end the stream fails if another follows, as either might be meant. */
  private static InputStream dumpIn(ZipInputStream zip, Path file) throws IOException {
    if (findDump(zip)) {
      InputStream rest =
          new FilterInputStream(zip) {
            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
              int count = super.read(bytes, offset, length);
              if (count < 0 && findDump(zip)) {
                throw new InputError(
                    ErrorCode.UNSUPPORTED_DUMP,
                    file + " holds several heap dumps; unzip it and open one");
              }
              return count;
            }
          };
      return new SequenceInputStream(new ByteArrayInputStream(MAGIC), rest);
    }
    throw new InputError(ErrorCode.NOT_A_DUMP, file + " is a zip archive with no heap dump in it");
  }

  /** Moves on to the next entry that is a dump, and past its magic. */
  private static boolean findDump(ZipInputStream zip) throws IOException {
    try {
      while (zip.getNextEntry() != null) {
        if (Arrays.equals(zip.readNBytes(MAGIC.length), MAGIC)) {
          return true;
        }
      }
      return false;
    } catch (IllegalArgumentException e) {
      throw new ZipException("an entry has a malformed name");
    }
  }
}
