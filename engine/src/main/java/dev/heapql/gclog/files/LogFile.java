package dev.heapql.gclog.files;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.attribute.FileTime;
import java.util.zip.GZIPInputStream;

/**
 * One file of a log, on disk or in a zip archive.
 *
 * @param name without the folder of the log
 */
public record LogFile(String name, FileTime modified, Bytes bytes) {
  private static final int SNIFFED_BYTES = 128;
  private static final int GZIP_BUFFER = 1 << 16;
  private static final String GZIP_MAGIC = "\037\213";
  private static final String DUMP_MAGIC = "JAVA PROFILE ";

  /** Opens the file as it is stored. */
  public interface Bytes {
    InputStream open() throws IOException;
  }

  /** The file is something other than a log. The message says what. */
  public static final class NotText extends IOException {
    private static final long serialVersionUID = 1;

    public final boolean isHeapDump;

    NotText(boolean isHeapDump) {
      super(
          isHeapDump
              ? "it is a heap dump, not a GC log"
              : "it is not UTF-8 text, plain or gzipped; unpack it, or convert it if it is UTF-16");
      this.isHeapDump = isHeapDump;
    }
  }

  /** The name of the log that it was rotated from. */
  public String log() {
    return RotatedName.of(name).base();
  }

  /** Opens the text. The file is opened only once, so that it may be a pipe. */
  public Lines open() throws IOException {
    InputStream stored = bytes.open();
    try {
      PushbackInputStream text = new PushbackInputStream(stored, SNIFFED_BYTES);
      if (peek(text).startsWith(GZIP_MAGIC)) {
        text = new PushbackInputStream(gunzip(text), SNIFFED_BYTES);
      }
      // A log that was truncated while a JVM wrote to it starts with zeros, which trim() drops.
      String start = peek(text).trim();
      if (start.indexOf('\0') >= 0) {
        throw new NotText(start.startsWith(DUMP_MAGIC));
      }
      return new Lines(text);
    } catch (IOException e) {
      stored.close();
      throw e;
    }
  }

  /** The JDK asks what is available before it reads a further member, which a pipe cannot say. */
  private static InputStream gunzip(InputStream zipped) throws IOException {
    InputStream alwaysAvailable =
        new FilterInputStream(zipped) {
          @Override
          public int available() {
            return 1;
          }
        };
    return new GZIPInputStream(alwaysAvailable, GZIP_BUFFER);
  }

  private static String peek(PushbackInputStream in) throws IOException {
    byte[] start = in.readNBytes(SNIFFED_BYTES);
    in.unread(start);
    return new String(start, StandardCharsets.ISO_8859_1);
  }
}
