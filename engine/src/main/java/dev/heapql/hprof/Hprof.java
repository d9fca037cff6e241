package dev.heapql.hprof;

import static java.util.Objects.requireNonNull;

import dev.heapql.store.Region;
import java.util.function.IntToLongFunction;

/**
 * The bytes of a dump, and the layout of the records inside its heap segments. A record is named by
 * the offset of its tag.
 */
public final class Hprof {
  public static final int CLASS = 0x20;
  public static final int INSTANCE = 0x21;
  public static final int OBJECT_ARRAY = 0x22;
  public static final int PRIMITIVE_ARRAY = 0x23;
  public static final int PRIMITIVE_ARRAY_WITHOUT_DATA = 0xC3;
  static final int HEAP_INFO = 0xFE;
  static final int UNREACHABLE = 0x90;

  /** What {@link #end} gives for a record that cannot be one. */
  static final long MALFORMED = -1;

  /** What {@link #end} gives for a record that runs past the limit. */
  static final long TRUNCATED = Long.MAX_VALUE;

  private static final int PREFETCH_BYTES = 1 << 14;

  private final Region bytes;
  private final Header header;
  private final int idSize;

  /** Past the tag, the object's id and the serial number of its stack trace. */
  private final int afterPrefix;

  private final long[] fileEnds;
  private final boolean arrayBodies;

  /** Keeps the JIT from dropping reads whose only purpose is to fill the cache. */
  @SuppressWarnings("UnusedVariable")
  private int prefetched;

  /** The bytes of one file, or of a dump and its {@link PartFiles} end to end. */
  Hprof(Region bytes, Header header, long... fileEnds) {
    this(bytes, header, fileEnds, true);
  }

  private Hprof(Region bytes, Header header, long[] fileEnds, boolean arrayBodies) {
    this.bytes = bytes;
    this.header = header;
    this.fileEnds = fileEnds;
    this.arrayBodies = arrayBodies;
    this.idSize = header.idSize();
    this.afterPrefix = 1 + idSize + Integer.BYTES;
  }

  /** The same bytes, read as if a tool had cut the elements out of each primitive array. */
  Hprof withoutArrayBodies() {
    return new Hprof(bytes, header, fileEnds, false);
  }

  boolean hasArrayBodies() {
    return arrayBodies;
  }

  long[] fileEnds() {
    return fileEnds.clone();
  }

  public Header header() {
    return header;
  }

  public int idSize() {
    return idSize;
  }

  public long size() {
    return bytes.size();
  }

  public int u1(long offset) {
    return Byte.toUnsignedInt(bytes.getByte(offset));
  }

  int u2(long offset) {
    return Short.toUnsignedInt(bytes.getBigEndianShort(offset));
  }

  long u4(long offset) {
    return Integer.toUnsignedLong(bytes.getBigEndianInt(offset));
  }

  int int32(long offset) {
    return bytes.getBigEndianInt(offset);
  }

  public long id(long offset) {
    return idSize == Long.BYTES ? bytes.getBigEndianLong(offset) : u4(offset);
  }

  public byte[] bytes(long offset, int length) {
    return bytes.getBytes(offset, length);
  }

  void copy(long offset, byte[] into, int index, int length) {
    bytes.copy(offset, into, index, length);
  }

  /** A value as a long: an id, a number with its sign, or the raw bits of a float or double. */
  public long value(long offset, BasicType type) {
    return switch (type) {
      case OBJECT -> id(offset);
      case BOOLEAN, BYTE -> bytes.getByte(offset);
      case CHAR -> u2(offset);
      case SHORT -> bytes.getBigEndianShort(offset);
      case INT, FLOAT -> bytes.getBigEndianInt(offset);
      case LONG, DOUBLE -> bytes.getBigEndianLong(offset);
    };
  }

  public static boolean isObject(int tag) {
    return (tag >= CLASS && tag <= PRIMITIVE_ARRAY) || tag == PRIMITIVE_ARRAY_WITHOUT_DATA;
  }

  /** Whether a record starts with the address of a GC root, or of what Android calls garbage. */
  public static boolean isRoot(int tag) {
    return tag == UNREACHABLE || RootKind.withTag(tag) != null;
  }

  public long address(long record) {
    return id(record + 1);
  }

  /** The serial number of the stack trace at which an object was allocated. */
  public int allocationTrace(long record) {
    return bytes.getBigEndianInt(record + 1 + idSize);
  }

  /** In a {@link PerfettoGraph}, which has no allocation sites, an object's size is there. */
  public long recordedSize(long record) {
    return u4(record + 1 + idSize);
  }

  public long instanceClass(long record) {
    return id(record + afterPrefix);
  }

  public long instanceByteCount(long record) {
    return u4(record + afterPrefix + idSize);
  }

  public long instanceFields(long record) {
    return record + afterPrefix + idSize + Integer.BYTES;
  }

  public int arrayLength(long record) {
    return bytes.getBigEndianInt(record + afterPrefix);
  }

  /** Whether an array's record holds its elements. */
  public boolean hasElements(long record) {
    int tag = u1(record);
    return tag == OBJECT_ARRAY || (tag == PRIMITIVE_ARRAY && arrayBodies);
  }

  /**
   * Prefetches the records from here on for a pass that walks them.
   *
   * @return the offset at which to call this again
   */
  public long prefetch(long record) {
    prefetched = bytes.prefetch(record, record + PREFETCH_BYTES);
    return record + PREFETCH_BYTES;
  }

  /** Prefetches the starts of some scattered records, for a loop that is about to read them. */
  public void prefetch(IntToLongFunction records, int from, int to) {
    int sum = 0;
    long last = bytes.size() - 1;
    for (int i = from; i < to; i++) {
      long record = records.applyAsLong(i);
      sum += bytes.getByte(record) + bytes.getByte(Math.min(last, record + Region.CACHE_LINE - 1));
    }
    prefetched = sum;
  }

  /** Prefetches the values at some of these offsets. */
  public void prefetchValues(long[] offsets, int from, int to) {
    int sum = 0;
    for (int i = from; i < to; i++) {
      sum += bytes.getByte(offsets[i]);
    }
    prefetched = sum;
  }

  public long objectArrayClass(long record) {
    return id(record + afterPrefix + Integer.BYTES);
  }

  public long objectArrayElements(long record) {
    return record + afterPrefix + Integer.BYTES + idSize;
  }

  public BasicType primitiveArrayType(long record) {
    return requireNonNull(BasicType.withCode(u1(record + afterPrefix + Integer.BYTES)));
  }

  public long primitiveArrayElements(long record) {
    return record + afterPrefix + Integer.BYTES + 1;
  }

  /**
   * Where a record ends, or {@link #MALFORMED}. An end past {@code limit} means that the record is
   * truncated. Nothing at or after the limit is read.
   */
  public long end(long record, long limit) {
    int tag = u1(record);
    return switch (tag) {
      case INSTANCE -> instanceEnd(record, limit);
      case OBJECT_ARRAY -> arrayEnd(record, objectArrayElements(record), limit, idSize);
      case PRIMITIVE_ARRAY -> primitiveArrayEnd(record, limit, arrayBodies);
      default -> rareEnd(record, limit, tag);
    };
  }

  private long instanceEnd(long record, long limit) {
    long fields = instanceFields(record);
    return fields > limit ? TRUNCATED : fields + instanceByteCount(record);
  }

  private long primitiveArrayEnd(long record, long limit, boolean hasData) {
    long elements = primitiveArrayElements(record);
    if (elements > limit) {
      return TRUNCATED;
    }
    BasicType type = BasicType.withCode(u1(elements - 1));
    if (type == null || type == BasicType.OBJECT) {
      return MALFORMED;
    }
    return arrayEnd(record, elements, limit, hasData ? type.width(idSize) : 0);
  }

  private long arrayEnd(long record, long elements, long limit, int width) {
    if (elements > limit) {
      return TRUNCATED;
    }
    int length = arrayLength(record);
    return length < 0 ? MALFORMED : elements + (long) length * width;
  }

  private long rareEnd(long record, long limit, int tag) {
    return switch (tag) {
      case CLASS -> ClassRecord.end(this, record, limit);
      case PRIMITIVE_ARRAY_WITHOUT_DATA -> primitiveArrayEnd(record, limit, false);
      case HEAP_INFO -> record + 1 + Integer.BYTES + idSize;
      case UNREACHABLE -> record + 1 + idSize;
      default -> {
        RootKind kind = RootKind.withTag(tag);
        yield kind == null ? MALFORMED : record + kind.recordSize(idSize);
      }
    };
  }
}
