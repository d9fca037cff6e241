package dev.heapql.cli.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Locale;

/**
 * Buffered UTF-8 output for one thread. Unlike a {@code PrintStream} it takes no lock for each
 * cell, and it tells when the reader has gone, so that a query can stop.
 */
public final class TextOutput extends OutputStream {
  private static final int BUFFER_BYTES = 64 * 1024;

  private static final PlainCharacters PRINTABLE = PlainCharacters.except("");
  private static final byte[] HEX_DIGITS = "0123456789abcdef".getBytes(UTF_8);

  private final OutputStream sink;
  private final byte[] buffer = new byte[BUFFER_BYTES];
  private int size;

  public TextOutput(OutputStream sink) {
    this.sink = sink;
  }

  /** The output could not be written. */
  public static final class Failed extends RuntimeException {
    private static final long serialVersionUID = 1;

    private Failed(IOException cause) {
      super(cause.getMessage(), cause);
    }

    /** Whether the reader stopped reading, as {@code head} does. Java has no code for this. */
    public boolean isClosedPipe() {
      return String.valueOf(getMessage()).toLowerCase(Locale.ROOT).contains("pipe");
    }
  }

  public TextOutput print(String text) {
    if (!printIfPlain(text, PRINTABLE)) {
      write(text.getBytes(UTF_8));
    }
    return this;
  }

  /** Prints a text that needs no escape, or else prints nothing and returns false. */
  public boolean printIfPlain(String text, PlainCharacters plain) {
    if (!makeRoom(text.length()) || !copyIfPlain(text, plain, size)) {
      return false;
    }
    size += text.length();
    return true;
  }

  /** As {@link #printIfPlain}, between double quotes. */
  public boolean quoteIfPlain(String text, PlainCharacters plain) {
    if (!makeRoom(text.length() + 2) || !copyIfPlain(text, plain, size + 1)) {
      return false;
    }
    buffer[size] = '"';
    size += text.length() + 1;
    buffer[size++] = '"';
    return true;
  }

  public void print(long number) {
    if (number < 0) {
      print(Long.toString(number));
      return;
    }
    int digits = 1;
    for (long rest = number / 10; rest > 0; rest /= 10) {
      digits++;
    }
    makeRoom(digits);
    long rest = number;
    for (int at = size + digits - 1; at >= size; at--, rest /= 10) {
      buffer[at] = (byte) ('0' + rest % 10);
    }
    size += digits;
  }

  /** As {@link Long#toHexString} gives it. */
  public void printHex(long number) {
    int digits = Math.max(1, (Long.SIZE - Long.numberOfLeadingZeros(number) + 3) / 4);
    makeRoom(digits);
    long rest = number;
    for (int at = size + digits - 1; at >= size; at--, rest >>>= 4) {
      buffer[at] = HEX_DIGITS[(int) rest & 0xF];
    }
    size += digits;
  }

  public void println(String text) {
    print(text).write('\n');
  }

  public void spaces(int count) {
    for (int i = 0; i < count; i++) {
      write(' ');
    }
  }

  @Override
  public void write(int oneByte) {
    if (size == buffer.length) {
      flush();
    }
    buffer[size++] = (byte) oneByte;
  }

  @Override
  public void write(byte[] bytes) {
    write(bytes, 0, bytes.length);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    if (length > buffer.length / 2) {
      flush();
      send(bytes, offset, length);
    } else {
      makeRoom(length);
      System.arraycopy(bytes, offset, buffer, size, length);
      size += length;
    }
  }

  @Override
  public void flush() {
    int length = size;
    size = 0;
    if (length > 0) {
      send(buffer, 0, length);
    }
  }

  /** Tells whether so many bytes fit into the buffer, which is emptied if need be. */
  private boolean makeRoom(int bytes) {
    if (bytes > buffer.length - size) {
      flush();
    }
    return bytes <= buffer.length;
  }

  private boolean copyIfPlain(String text, PlainCharacters plain, int start) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (!plain.contains(c)) {
        return false;
      }
      buffer[start + i] = (byte) c;
    }
    return true;
  }

  private void send(byte[] bytes, int offset, int length) {
    try {
      sink.write(bytes, offset, length);
      sink.flush();
    } catch (IOException e) {
      throw new Failed(e);
    }
  }
}
