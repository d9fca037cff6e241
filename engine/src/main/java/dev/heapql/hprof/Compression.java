package dev.heapql.hprof;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** How content is compressed or archived, as its magic number tells. */
enum Compression {
  PLAIN,
  GZIP,
  ZSTD,
  XZ,
  BZIP2,
  ZIP,
  TAR;

  private static final int TAR_MAGIC_OFFSET = 257;

  /** That of the file's outermost layer. */
  static Compression of(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return of(in.readNBytes(Header.SNIFFED_BYTES));
    }
  }

  static Compression of(byte[] firstBytes) {
    String start = new String(firstBytes, StandardCharsets.ISO_8859_1);
    // A dump's own strings could spell tar's magic, which is not at the start.
    if (start.startsWith(Header.MAGIC)) {
      return PLAIN;
    }
    if (start.startsWith("\037\213")) {
      return GZIP;
    }
    if (start.startsWith("(\265/\375") || isSkippableZstdFrame(start)) {
      return ZSTD;
    }
    if (start.startsWith("\3757zXZ\0")) {
      return XZ;
    }
    if (start.startsWith("PK\003\004")) {
      return ZIP;
    }
    if (start.startsWith("ustar", TAR_MAGIC_OFFSET)) {
      return TAR;
    }
    // Last, as a tar starts with the name of a file, which could start with these letters.
    return start.startsWith("BZh") ? BZIP2 : PLAIN;
  }

  /** The output of pzstd starts with one. Their magic numbers are 0x184D2A50 to 0x184D2A5F. */
  private static boolean isSkippableZstdFrame(String start) {
    return start.startsWith("*M\030", 1) && (start.charAt(0) & 0xF0) == 0x50;
  }

  /** Whether it holds several files, and not one stream. */
  boolean isArchive() {
    return this == ZIP || this == TAR;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
