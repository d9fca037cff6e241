package dev.heapql.testing;

import java.io.ByteArrayOutputStream;
import java.util.function.Consumer;

/** Big-endian bytes under construction, for the builder and for a test's own raw records. */
public final class RecordBytes {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final int idBytes;

  RecordBytes(int idBytes) {
    this.idBytes = idBytes;
  }

  public RecordBytes u1(long value) {
    return number(value, 1);
  }

  public RecordBytes u2(long value) {
    return number(value, 2);
  }

  public RecordBytes u4(long value) {
    return number(value, 4);
  }

  public RecordBytes u8(long value) {
    return number(value, 8);
  }

  public RecordBytes id(long value) {
    return number(value, idBytes);
  }

  public RecordBytes bytes(byte[] bytes) {
    out.writeBytes(bytes);
    return this;
  }

  RecordBytes value(ValueType type, Object value) {
    return number(type.bits(value), type.width(idBytes));
  }

  /** Appends a top-level record. */
  RecordBytes record(int tag, Consumer<RecordBytes> content) {
    RecordBytes body = new RecordBytes(idBytes);
    content.accept(body);
    return recordHeader(tag, body.size()).bytes(body.toArray());
  }

  RecordBytes recordHeader(int tag, long length) {
    return u1(tag).u4(0).u4(length);
  }

  int size() {
    return out.size();
  }

  byte[] toArray() {
    return out.toByteArray();
  }

  private RecordBytes number(long value, int width) {
    for (int shift = Byte.SIZE * (width - 1); shift >= 0; shift -= Byte.SIZE) {
      out.write((int) (value >>> shift));
    }
    return this;
  }
}
