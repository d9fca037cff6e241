package dev.heapql.hprof;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** A class as the dump records it, with ids where the model has names and objects. */
public final class ClassRecord {
  /** Superclass, loader, signers, protection domain, and two that are reserved. */
  private static final int LINKS = 6;

  private final Hprof hprof;
  private final long record;

  /**
   * A field as declared.
   *
   * @param position where a static's value is in the dump, or an instance field's among those that
   *     its class declares
   */
  public record Slot(long nameId, BasicType type, long position, boolean isStatic) {}

  public ClassRecord(Hprof hprof, long record) {
    this.hprof = hprof;
    this.record = record;
  }

  public long address() {
    return hprof.address(record);
  }

  public long superclass() {
    return hprof.id(link(0));
  }

  public long loader() {
    return hprof.id(link(1));
  }

  public long signers() {
    return hprof.id(link(2));
  }

  public long protectionDomain() {
    return hprof.id(link(3));
  }

  /** With the header on Android. On HotSpot, just the fields as the dump writes them. */
  public long instanceSize() {
    return hprof.u4(link(LINKS));
  }

  /** The statics, then the instance fields, that this class declares. */
  public List<Slot> slots() {
    List<Slot> slots = new ArrayList<>();
    new Reader(hprof, hprof.size(), skipped -> {}, slots::add).read(link(LINKS) + Integer.BYTES);
    return slots;
  }

  /** The constant pool, which only the hprof agent writes. Its values are like nameless statics. */
  public List<Slot> constants() {
    List<Slot> constants = new ArrayList<>();
    new Reader(hprof, hprof.size(), constants::add, skipped -> {})
        .read(link(LINKS) + Integer.BYTES);
    return constants;
  }

  /** As {@link Hprof#end}. */
  static long end(Hprof hprof, long record, long limit) {
    return new Reader(hprof, limit, skipped -> {}, skipped -> {})
        .read(new ClassRecord(hprof, record).link(LINKS) + Integer.BYTES);
  }

  private long link(int index) {
    return record + 1 + Integer.BYTES + (1L + index) * hprof.idSize();
  }

  /** Reads the three tables that end the record. Each entry is a key, a type and maybe a value. */
  private record Reader(Hprof hprof, long limit, Consumer<Slot> constants, Consumer<Slot> found) {
    private enum Table {
      CONSTANTS,
      STATICS,
      FIELDS
    }

    long read(long start) {
      long position = start;
      for (Table table : Table.values()) {
        if (position == Hprof.MALFORMED || position > limit - Short.BYTES) {
          return position == Hprof.MALFORMED ? position : Hprof.TRUNCATED;
        }
        position = read(table, position + Short.BYTES, hprof.u2(position));
      }
      return position;
    }

    private long read(Table table, long start, int entries) {
      int keySize = table == Table.CONSTANTS ? Short.BYTES : hprof.idSize();
      long position = start;
      long fieldOffset = 0;
      for (int i = 0; i < entries; i++) {
        long afterType = position + keySize + 1;
        if (afterType > limit) {
          return Hprof.TRUNCATED;
        }
        BasicType type = BasicType.withCode(hprof.u1(afterType - 1));
        if (type == null) {
          return Hprof.MALFORMED;
        }
        int width = type.width(hprof.idSize());
        if (table == Table.CONSTANTS) {
          constants.accept(new Slot(0, type, afterType, true));
        } else {
          boolean isStatic = table == Table.STATICS;
          found.accept(
              new Slot(hprof.id(position), type, isStatic ? afterType : fieldOffset, isStatic));
        }
        fieldOffset += width;
        position = table == Table.FIELDS ? afterType : afterType + width;
      }
      return position;
    }
  }
}
