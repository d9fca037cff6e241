package dev.heapql.hprof;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heapql.ErrorCode;
import dev.heapql.store.ColumnFile;
import dev.heapql.work.InputError;
import it.unimi.dsi.fastutil.longs.LongList;
import it.unimi.dsi.fastutil.objects.Object2IntLinkedOpenHashMap;
import it.unimi.dsi.fastutil.objects.Object2IntMap;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * Writes a heap that came in another format as Android's hprof: the header, the heap records, and
 * then the names. Where hprof has the serial number of an object's allocation site, this has the
 * {@linkplain Hprof#recordedSize object's size}.
 */
public final class HprofOutput {
  /** A class record counts its statics, and its fields, in 16 bits. */
  public static final int MOST_FIELDS = 0xFFFF;

  /** Signers, protection domain, and two that are reserved. */
  private static final int UNUSED_CLASS_LINKS = 4;

  private final ColumnFile file;
  private final int idSize;
  private final Object2IntMap<String> symbols = new Object2IntLinkedOpenHashMap<>();
  private ByteBuffer buffer = ByteBuffer.allocate(2 * SubRecordScanner.RUN_BYTES);
  private long flushed;
  private boolean isInSegment;
  private int threads;
  private int loadedClasses;

  /** The heap of the objects that come next, and the one that this segment last named. */
  private String heap = "";

  private String heapOfSegment = "";

  /** A static, which refers to {@code value}, or an instance field, which has none. */
  public record Member(String name, BasicType type, long value) {}

  /** What a class record says. The size is that of the class object. */
  public record ClassDump(
      long id,
      long size,
      long superclass,
      long loader,
      long instanceSize,
      List<Member> statics,
      List<Member> fields) {}

  public HprofOutput(ColumnFile file, int idSize, long timestampMillis) {
    this.file = file;
    this.idSize = idSize;
    buffer.put((Header.MAGIC + "3\0").getBytes(US_ASCII)).putInt(idSize).putLong(timestampMillis);
    flush();
  }

  /** Names the heap of the objects that follow. The empty name stands for none. */
  public void setHeap(String name) {
    heap = name;
  }

  /** Writes a root that belongs to no known thread or frame. */
  public void root(RootKind kind, long id) {
    int size = kind.recordSize(idSize);
    startHeapRecord(size);
    int end = buffer.position() + size;
    buffer.put((byte) kind.tag());
    putId(id);
    if (kind == RootKind.THREAD_OBJECT) {
      buffer.putInt(++threads);
    }
    while (buffer.position() < end) {
      buffer.putInt(RootRecord.NONE);
    }
  }

  /** Like the other methods for objects, returns the offset of the record. */
  public long instance(long id, long size, long classId, ByteBuffer fields) {
    long record = startObject(Hprof.INSTANCE, id, size, fields.remaining());
    putId(classId);
    buffer.putInt(fields.remaining()).put(fields);
    return record;
  }

  public long objectArray(long id, long size, long classId, LongList elements) {
    long record = startObject(Hprof.OBJECT_ARRAY, id, size, (long) elements.size() * idSize);
    buffer.putInt(elements.size());
    putId(classId);
    for (int i = 0; i < elements.size(); i++) {
      putId(elements.getLong(i));
    }
    return record;
  }

  public long primitiveArray(long id, long size, BasicType type, int length) {
    long record = startObject(Hprof.PRIMITIVE_ARRAY_WITHOUT_DATA, id, size, 0);
    buffer.putInt(length).put((byte) type.code());
    return record;
  }

  public long classObject(ClassDump type) {
    startHeapRecord(mostBytesOf(type));
    return putClass(type);
  }

  /** Ends the heap records. Only the methods below may follow. */
  public void endHeap() {
    endSegment();
    startRecord(TopLevelRecords.HEAP_END, 0);
  }

  public void className(long classId, String name) {
    startRecord(TopLevelRecords.LOAD_CLASS, 2 * (Integer.BYTES + idSize));
    buffer.putInt(++loadedClasses);
    putId(classId);
    buffer.putInt(0);
    putId(symbol(name));
  }

  /** Gives a name the record that it needs, if it is to be used after the symbols are written. */
  public void intern(String name) {
    symbol(name);
  }

  /** Writes the last of the records, and returns where they end. */
  public long writeSymbols() {
    for (Object2IntMap.Entry<String> symbol : symbols.object2IntEntrySet()) {
      byte[] text = symbol.getKey().getBytes(UTF_8);
      startRecord(TopLevelRecords.SYMBOL, idSize + text.length);
      putId(symbol.getIntValue());
      buffer.put(text);
    }
    flush();
    return flushed;
  }

  /** Writes a class past the end of the records, where no scan takes it for an object. */
  public long classWithoutObject(ClassDump type) {
    reserve(mostBytesOf(type));
    long record = putClass(type);
    flush();
    return record;
  }

  private long mostBytesOf(ClassDump type) {
    return (type.statics().size() + type.fields().size() + 8L) * (2 * idSize + 1);
  }

  private long putClass(ClassDump type) {
    long record = putPrefix(Hprof.CLASS, type.id(), type.size());
    putId(type.superclass());
    putId(type.loader());
    for (int link = 0; link < UNUSED_CLASS_LINKS; link++) {
      putId(0);
    }
    short constants = 0;
    buffer.putInt((int) type.instanceSize()).putShort(constants);
    buffer.putShort((short) type.statics().size());
    for (Member member : type.statics()) {
      putDeclaration(member);
      putId(member.value());
    }
    buffer.putShort((short) type.fields().size());
    type.fields().forEach(this::putDeclaration);
    return record;
  }

  private void putDeclaration(Member member) {
    putId(symbol(member.name()));
    buffer.put((byte) member.type().code());
  }

  private long startObject(int tag, long id, long size, long contentBytes) {
    startHeapRecord(1 + 2L * (idSize + Integer.BYTES) + contentBytes);
    return putPrefix(tag, id, size);
  }

  private long putPrefix(int tag, long id, long size) {
    long record = flushed + buffer.position();
    buffer.put((byte) tag);
    putId(id);
    buffer.putInt((int) size);
    return record;
  }

  private void startHeapRecord(long mostBytes) {
    if (buffer.position() >= SubRecordScanner.RUN_BYTES) {
      endSegment();
    }
    if (!isInSegment) {
      startRecord(TopLevelRecords.HEAP_SEGMENT, 0);
      isInSegment = true;
      heapOfSegment = "";
    }
    reserve(1 + Integer.BYTES + idSize + mostBytes);
    if (!heap.equals(heapOfSegment)) {
      buffer.put((byte) Hprof.HEAP_INFO).putInt(0);
      putId(heap.isEmpty() ? 0 : symbol(heap));
      heapOfSegment = heap;
    }
  }

  /** The buffer holds exactly the open segment, whose length is known only now. */
  private void endSegment() {
    if (isInSegment) {
      int header = TopLevelRecords.RECORD_HEADER;
      buffer.putInt(header - Integer.BYTES, buffer.position() - header);
      isInSegment = false;
      flush();
    }
  }

  private void startRecord(int tag, int length) {
    if (buffer.position() >= SubRecordScanner.RUN_BYTES) {
      flush();
    }
    reserve(TopLevelRecords.RECORD_HEADER + (long) length);
    int time = 0;
    buffer.put((byte) tag).putInt(time).putInt(length);
  }

  private int symbol(String name) {
    return symbols.computeIfAbsent(name, absent -> symbols.size() + 1);
  }

  private void putId(long id) {
    if (idSize == Long.BYTES) {
      buffer.putLong(id);
    } else {
      buffer.putInt((int) id);
    }
  }

  private void reserve(long bytes) {
    if (bytes <= buffer.remaining()) {
      return;
    }
    long needed = buffer.position() + bytes + SubRecordScanner.RUN_BYTES;
    if (needed > Integer.MAX_VALUE) {
      throw new InputError(ErrorCode.LIMIT_EXCEEDED, "the heap graph has an object of over 2 GB");
    }
    buffer = ByteBuffer.allocate((int) needed).put(buffer.flip());
  }

  private void flush() {
    int length = buffer.position();
    file.write(buffer.flip(), flushed);
    buffer.clear();
    flushed += length;
    if (flushed > DumpCatalog.MAX_BYTES) {
      throw new InputError(
          ErrorCode.LIMIT_EXCEEDED, "the heap graph unpacks to more than the limit of 256 GB");
    }
  }
}
