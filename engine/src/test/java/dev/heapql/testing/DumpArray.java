package dev.heapql.testing;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** An array in a dump under construction. Elements that were never set are zero or null. */
public final class DumpArray extends DumpObject {
  private static final int OBJECT_ARRAY_DUMP = 0x22;
  private static final int PRIMITIVE_ARRAY_DUMP = 0x23;
  private static final int PRIMITIVE_ARRAY_NO_DATA = 0xC3;

  private final DumpClass type;
  private final ValueType elementType;
  private final long length;
  private final List<Object> leadingElements = new ArrayList<>();
  private long recordedLength;
  private int tag;
  private boolean hasBody = true;

  DumpArray(DumpBuilder dump, DumpClass type, ValueType elementType, long length) {
    this(dump, type, elementType, length, dump.allocate(dump.vm.arrayBytes(elementType, length)));
  }

  DumpArray(DumpBuilder dump, DumpClass type, ValueType elementType, long length, long address) {
    super(dump, address);
    this.type = type;
    this.elementType = elementType;
    this.length = length;
    this.recordedLength = length;
    this.tag = elementType == ValueType.OBJECT ? OBJECT_ARRAY_DUMP : PRIMITIVE_ARRAY_DUMP;
  }

  /** Sets an element, as {@link DumpInstance#set} does a field. */
  public DumpArray set(int index, Object value) {
    Objects.checkIndex(index, length);
    while (leadingElements.size() <= index) {
      leadingElements.add(null);
    }
    leadingElements.set(index, dump.storable(elementType, value));
    return this;
  }

  /** The bytes that the VM gives this array. */
  public long size() {
    return dump.vm.aligned(dump.vm.arrayBytes(elementType, length));
  }

  /** Writes Android's record for a primitive array that has a length but no data. */
  public DumpArray withoutData() {
    tag = PRIMITIVE_ARRAY_NO_DATA;
    return stripped();
  }

  /** Drops the elements but keeps the ordinary tag and the length, as some field dumpers do. */
  public DumpArray stripped() {
    hasBody = false;
    return this;
  }

  /** Records a false length before the true elements. */
  public DumpArray claimingLength(long claimed) {
    recordedLength = claimed;
    return this;
  }

  @Override
  void write(RecordBytes out) {
    out.u1(tag).id(address()).u4(allocationTrace).u4(recordedLength);
    if (elementType == ValueType.OBJECT) {
      out.id(type.address());
    } else {
      out.u1(elementType.tag);
    }
    if (hasBody) {
      leadingElements.forEach(element -> out.value(elementType, element));
    }
  }

  @Override
  long trailingZeros() {
    return hasBody ? (length - leadingElements.size()) * elementType.width(dump.vm.idBytes()) : 0;
  }
}
