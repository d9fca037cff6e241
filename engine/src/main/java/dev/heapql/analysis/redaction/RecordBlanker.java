package dev.heapql.analysis.redaction;

import static java.util.Objects.requireNonNull;

import dev.heapql.hprof.BasicType;
import dev.heapql.hprof.ClassRecord;
import dev.heapql.hprof.CopiedBytes;
import dev.heapql.hprof.CopyWriter;
import dev.heapql.hprof.Hprof;
import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.Classes;
import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.classes.PerClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.Redaction;
import dev.heapql.model.sizes.ObjectLayout;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;

/** Overwrites with zeros all that a redaction removes, and all whose meaning is not known. */
final class RecordBlanker implements CopyWriter.Editor {
  private final Hprof hprof;
  private final Classes classes;
  private final HeapObjects objects;
  private final Redaction redaction;
  private final PerClass<Blanks> blanks;

  /**
   * Where the removed fields are among the values of a class's instances.
   *
   * @param ranges alternating starts and ends
   * @param length that of all the values
   */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record Blanks(int[] ranges, long length) {}

  RecordBlanker(Snapshot snapshot, Redaction redaction) {
    this.hprof = snapshot.catalog().hprof();
    this.classes = snapshot.classes();
    this.objects = snapshot.objects();
    this.redaction = redaction;
    this.blanks = classes.table(this::findBlanks);
  }

  @Override
  public void edit(long record, long end, CopiedBytes copy) {
    switch (hprof.u1(record)) {
      case Hprof.INSTANCE -> blankInstance(record, end, copy);
      case Hprof.PRIMITIVE_ARRAY -> blankArray(record, end, copy);
      case Hprof.CLASS -> blankClass(record, copy);
      default -> {}
    }
  }

  private void blankInstance(long record, long end, CopiedBytes copy) {
    long values = hprof.instanceFields(record);
    HeapClass type = classes.at(hprof.instanceClass(record));
    Blanks removed = type == null ? null : blanks.of(type);
    if (removed == null || removed.length() > end - values) {
      copy.zero(values, end);
      return;
    }
    int[] ranges = removed.ranges();
    if (ranges.length > 0 && !isWhole(record)) {
      for (int i = 0; i < ranges.length; i += 2) {
        copy.zero(values + ranges[i], values + ranges[i + 1]);
      }
    }
    copy.zero(values + removed.length(), end);
  }

  private void blankArray(long record, long end, CopiedBytes copy) {
    if (!hprof.hasElements(record)) {
      // A tool has cut them out. The copy says so in the way that the format has for it.
      copy.putByte(record, Hprof.PRIMITIVE_ARRAY_WITHOUT_DATA);
    } else if (!isWhole(record)) {
      copy.zero(hprof.primitiveArrayElements(record), end);
    }
  }

  private void blankClass(long record, CopiedBytes copy) {
    ClassRecord dumped = new ClassRecord(hprof, record);
    dumped.constants().forEach(constant -> blankPrimitive(constant, copy));
    if (!isTheRecordInUse(record)) {
      dumped.slots().stream()
          .filter(ClassRecord.Slot::isStatic)
          .forEach(slot -> blankPrimitive(slot, copy));
      return;
    }
    for (Field field : requireNonNull(classes.at(dumped.address())).statics()) {
      if (redaction.removes(field)) {
        copy.zero(field.position(), field.position() + widthOf(field.type()));
      }
    }
  }

  private void blankPrimitive(ClassRecord.Slot slot, CopiedBytes copy) {
    if (slot.type() != BasicType.OBJECT) {
      copy.zero(slot.position(), slot.position() + widthOf(slot.type()));
    }
  }

  private boolean isWhole(long record) {
    return redaction.isWhole(hprof.address(record)) && isTheRecordInUse(record);
  }

  /** Of several records for one address, only the first is ever read. */
  private boolean isTheRecordInUse(long record) {
    int id = objects.idOf(hprof.address(record));
    return id != HeapObjects.NONE && objects.record(id) == record;
  }

  private Blanks findBlanks(HeapClass type) {
    List<Field> fields = type.fields();
    IntList ranges = new IntArrayList();
    for (Field field : fields) {
      if (redaction.removes(field)) {
        int start = (int) field.position();
        boolean adjoins = !ranges.isEmpty() && ranges.getInt(ranges.size() - 1) == start;
        if (adjoins) {
          ranges.removeInt(ranges.size() - 1);
        } else {
          ranges.add(start);
        }
        ranges.add(start + widthOf(field.type()));
      }
    }
    return new Blanks(ranges.toIntArray(), ObjectLayout.bytesOf(fields, hprof.idSize()));
  }

  private int widthOf(BasicType type) {
    return type.width(hprof.idSize());
  }
}
