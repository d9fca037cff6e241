package dev.heapql.hprof;

import java.io.IOException;
import java.io.InputStream;

/** A stream all of whose reads and skips go through one method. */
abstract class BulkInputStream extends InputStream {
  private final byte[] oneByte = new byte[1];

  @Override
  public abstract int read(byte[] bytes, int offset, int length) throws IOException;

  @Override
  public final int read() throws IOException {
    return read(oneByte, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(oneByte[0]);
  }
}
