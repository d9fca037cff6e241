package dev.heapql.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import shark.HprofPrimitiveArrayStripper;

/** Copies of a dump that have the same objects and references, but tell less about them. */
public final class LesserDumps {
  private static final int UTF8_RECORD = 0x01;

  /** A tag, a time and a length. */
  private static final int RECORD_HEADER_BYTES = 9;

  private LesserDumps() {}

  /** With every primitive array overwritten, as LeakCanary does before it shares a dump. */
  public static Path stripped(Path dump, Path copy) {
    new HprofPrimitiveArrayStripper().stripPrimitiveArrays(dump.toFile(), copy.toFile());
    return copy;
  }

  /**
   * With no field of some name. The slot stays, under a name that nothing reads: to take a
   * reference away would make another heap, in which the assertion might rightly hold.
   */
  public static Path withoutField(Path dump, String field, Path copy) {
    try {
      ByteBuffer file = ByteBuffer.wrap(Files.readAllBytes(dump));
      renameSymbol(file, field.getBytes(UTF_8));
      return Files.write(copy, file.array());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void renameSymbol(ByteBuffer file, byte[] name) {
    int endOfVersion = "JAVA PROFILE 1.0.2\0".length();
    int idBytes = file.getInt(endOfVersion);
    int record = endOfVersion + Integer.BYTES + Long.BYTES;
    while (record < file.limit()) {
      int length = file.getInt(record + RECORD_HEADER_BYTES - Integer.BYTES);
      int text = record + RECORD_HEADER_BYTES + idBytes;
      if (file.get(record) == UTF8_RECORD
          && file.slice(text, length - idBytes).equals(ByteBuffer.wrap(name))) {
        file.put(text, "Z".repeat(name.length).getBytes(UTF_8));
      }
      record += RECORD_HEADER_BYTES + length;
    }
  }
}
