package dev.heapql.hprof.perfetto;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.WireFormat;
import it.unimi.dsi.fastutil.longs.LongList;
import java.io.IOException;
import java.nio.ByteBuffer;

/**
 * A cursor over the fields of one protobuf message. A generated parser would build every object of
 * a packet on the Java heap, and lose them all to one bad byte. Any {@link IOException} means that
 * the message is malformed.
 */
final class ProtoReader {
  private final byte[] bytes;
  private final int start;
  private final int length;
  private final CodedInputStream in;
  private int tag;
  private boolean isValueUnread;

  ProtoReader(byte[] bytes) {
    this(bytes, 0, bytes.length);
  }

  private ProtoReader(byte[] bytes, int start, int length) {
    this.bytes = bytes;
    this.start = start;
    this.length = length;
    this.in = CodedInputStream.newInstance(bytes, start, length);
  }

  /** Moves to the next field, past the value of this one if that was not read. */
  boolean next() throws IOException {
    if (isValueUnread) {
      in.skipField(tag);
    }
    tag = in.readTag();
    isValueUnread = tag != 0;
    return isValueUnread;
  }

  int field() {
    return WireFormat.getTagFieldNumber(tag);
  }

  long varint() throws IOException {
    take(WireFormat.WIRETYPE_VARINT);
    return in.readRawVarint64();
  }

  /** Adds the values of a repeated field, packed or not. */
  void addVarints(LongList values) throws IOException {
    if (WireFormat.getTagWireType(tag) == WireFormat.WIRETYPE_VARINT) {
      values.add(varint());
      return;
    }
    take(WireFormat.WIRETYPE_LENGTH_DELIMITED);
    int outer = in.pushLimit(in.readRawVarint32());
    while (!in.isAtEnd()) {
      values.add(in.readRawVarint64());
    }
    in.popLimit(outer);
  }

  String string() throws IOException {
    take(WireFormat.WIRETYPE_LENGTH_DELIMITED);
    return in.readString();
  }

  /** A reader of the nested message. If that is malformed, this one can still go on. */
  ProtoReader message() throws IOException {
    take(WireFormat.WIRETYPE_LENGTH_DELIMITED);
    int size = in.readRawVarint32();
    int offset = start + in.getTotalBytesRead();
    in.skipRawBytes(size);
    return new ProtoReader(bytes, offset, size);
  }

  /** The whole message, without a copy. */
  ByteBuffer encoded() {
    return ByteBuffer.wrap(bytes, start, length);
  }

  private void take(int wireType) throws IOException {
    if (WireFormat.getTagWireType(tag) != wireType) {
      throw new InvalidProtocolBufferException("field " + field() + " has the wrong wire type");
    }
    isValueUnread = false;
  }
}
