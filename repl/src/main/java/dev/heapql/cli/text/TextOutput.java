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
    byte[] bytes = text.getBytes(UTF_8);
    write(bytes, 0, bytes.length);
    return this;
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
  public void write(byte[] bytes, int offset, int length) {
    if (length > buffer.length - size) {
      flush();
    }
    if (length > buffer.length) {
      send(bytes, offset, length);
    } else {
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

  private void send(byte[] bytes, int offset, int length) {
    try {
      sink.write(bytes, offset, length);
      sink.flush();
    } catch (IOException e) {
      throw new Failed(e);
    }
  }
}
