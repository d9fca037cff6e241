package dev.heapql.analysis.redaction;

import dev.heapql.hprof.BasicType;
import dev.heapql.hprof.ClassRecord;
import dev.heapql.hprof.CopiedBytes;
import dev.heapql.hprof.CopyWriter;
import dev.heapql.hprof.Hprof;
import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.Classes;
import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.HeapObjects;

/**
 * In a damaged dump, what passes for a reference may be a secret: an array with a wrong length
 * takes in the records after it. So this overwrites each that leads to no object, with an address
 * that leads to none either.
 */
final class DanglingBlanker implements CopyWriter.Editor {
  private final Hprof hprof;
  private final Classes classes;
  private final HeapObjects objects;
  private final int idSize;

  DanglingBlanker(Snapshot snapshot) {
    this.hprof = snapshot.catalog().hprof();
    this.classes = snapshot.classes();
    this.objects = snapshot.objects();
    this.idSize = hprof.idSize();
  }

  @Override
  public void edit(long record, long end, CopiedBytes copy) {
    int tag = hprof.u1(record);
    switch (tag) {
      case Hprof.INSTANCE -> editInstance(record, end, copy);
      case Hprof.OBJECT_ARRAY -> editArray(record, end, copy);
      case Hprof.CLASS -> editClass(new ClassRecord(hprof, record), copy);
      default -> {
        if (Hprof.isRoot(tag) && blankIfDangling(record + 1, copy)) {
          copy.zero(record + 1 + idSize, end);
        }
      }
    }
  }

  private void editInstance(long record, long end, CopiedBytes copy) {
    HeapClass type = classes.at(hprof.instanceClass(record));
    if (type == null) {
      return;
    }
    for (Field field : type.fields()) {
      long offset = hprof.instanceFields(record) + field.position();
      if (field.type() == BasicType.OBJECT && offset + idSize <= end) {
        blankIfDangling(offset, copy);
      }
    }
  }

  private void editArray(long record, long end, CopiedBytes copy) {
    long first = hprof.objectArrayElements(record);
    long skipped = Math.max(0, copy.from() - first) / idSize * idSize;
    for (long offset = first + skipped; offset < Math.min(end, copy.to()); offset += idSize) {
      blankIfDangling(offset, copy);
    }
  }

  private void editClass(ClassRecord type, CopiedBytes copy) {
    for (ClassRecord.Slot slot : type.slots()) {
      if (slot.isStatic() && slot.type() == BasicType.OBJECT) {
        blankIfDangling(slot.position(), copy);
      }
    }
  }

  private boolean blankIfDangling(long offset, CopiedBytes copy) {
    long address = hprof.id(offset);
    boolean dangles = address != 0 && objects.idOf(address) == HeapObjects.NONE;
    if (dangles) {
      // No VM has an object at the address 1.
      copy.zero(offset, offset + idSize);
      copy.putByte(offset + idSize - 1, 1);
    }
    return dangles;
  }
}
