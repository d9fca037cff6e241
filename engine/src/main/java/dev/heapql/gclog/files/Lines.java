package dev.heapql.gclog.files;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A file's lines, in a fixed buffer. {@code BufferedReader} would hold a line of any length. */
public final class Lines implements Closeable {
  /** A longer line comes in pieces. No collector writes one. */
  private static final int MAX_LINE = 1 << 16;

  /** Logcat and the tools of containers colour their lines, also in a file if they are told to. */
  private static final Pattern COLOUR = Pattern.compile("\\e\\[[\\d;]*+m");

  private final Reader reader;
  private final char[] buffer = new char[MAX_LINE];
  private int start;
  private int end;

  Lines(InputStream text) {
    reader = new InputStreamReader(text, StandardCharsets.UTF_8);
  }

  /** The next line without colours or trailing white space, or null at the end of the file. */
  public @Nullable String next() throws IOException {
    int searched = 0;
    do {
      for (int index = start + searched; index < end; index++) {
        if (buffer[index] == '\n') {
          return takeUpTo(index + 1);
        }
        if (followsLoneReturn(index)) {
          return takeUpTo(index);
        }
      }
      searched = end - start;
    } while (refill());
    return start < end ? takeUpTo(end) : null;
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }

  /** Old versions of adb end a line with CR CR LF, which is still one line. */
  private boolean followsLoneReturn(int index) {
    return index > start && buffer[index - 1] == '\r' && buffer[index] != '\r';
  }

  /** Returns false at the end of the file, and when one line fills the buffer. */
  private boolean refill() throws IOException {
    System.arraycopy(buffer, start, buffer, 0, end - start);
    end -= start;
    start = 0;
    int count = reader.read(buffer, end, buffer.length - end);
    end += Math.max(0, count);
    return count > 0;
  }

  private String takeUpTo(int next) {
    int last = next;
    while (last > start && buffer[last - 1] <= ' ') {
      last--;
    }
    String line = new String(buffer, start, last - start);
    start = next;
    if (line.indexOf('\033') >= 0) {
      line = COLOUR.matcher(line).replaceAll("").stripTrailing();
    }
    // A log that was copied from a web page or a chat has spaces that do not break.
    return line.replace('\u00A0', ' ');
  }
}
