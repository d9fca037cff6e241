package dev.heapql.model.sizes;

import dev.heapql.hprof.BasicType;
import dev.heapql.hprof.ClassRecord;
import dev.heapql.model.classes.ClassSet;
import dev.heapql.model.classes.Classes;
import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.classes.Vm;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.NamedField;

/** Sizes as ART and Dalvik have them. Arrays that exist only in the dump have size 0. */
public final class AndroidSizes implements Sizes.Rules {
  static final ObjectLayout LAYOUT = new ObjectLayout(8, 4, 8, 12, true);
  private static final int STRING_HEADER = 16;

  private final Classes classes;
  private final HeapObjects objects;
  private final NamedField value;

  /** Those that hold their characters. */
  private final ClassSet inlineStrings;

  public AndroidSizes(Vm vm, Classes classes, HeapObjects objects) {

    this.classes = classes;
    this.objects = objects;
    this.value = objects.field("value");
    this.inlineStrings =
        classes.where(type -> vm == Vm.ART && type.name().equals("java.lang.String"));
  }

  @Override
  public long instanceSize(HeapClass type) {
    return inlineStrings.contains(type.index()) ? VARIES : recordedSize(type);
  }

  @Override
  public long variableSize(int string) {
    int array = value.reference(string);
    BasicType element = array == HeapObjects.NONE ? null : objects.classOf(array).elementType();
    if (element == null || !isInsideString(array)) {
      return recordedSize(objects.classOf(string));
    }
    return aligned(
        STRING_HEADER + (long) objects.length(array) * element.width(LAYOUT.referenceBytes()));
  }

  @Override
  public long arraySize(int id, BasicType element, int length) {
    boolean insideAnother = objects.address(id) % LAYOUT.alignment() != 0 || isInsideString(id);
    return insideAnother ? 0 : LAYOUT.arraySize(element, length);
  }

  @Override
  public boolean sizesArraysByLength() {
    return false;
  }

  @Override
  public long classSize(HeapClass type) {
    Field recorded = type.staticField("$class$classSize");
    if (recorded != null) {
      return aligned(Math.max(0, objects.bits(HeapObjects.NONE, recorded)));
    }
    long overhead = 0;
    for (Field field : type.statics()) {
      int array =
          field.name().equals("$staticOverhead") || field.name().equals("$classOverhead")
              ? objects.reference(HeapObjects.NONE, field)
              : HeapObjects.NONE;
      if (array != HeapObjects.NONE && objects.classOf(array).isArray()) {
        overhead = objects.length(array);
      }
    }
    return aligned(recordedSize(classes.classClass()) + overhead);
  }

  @Override
  public ObjectLayout layout() {
    return LAYOUT;
  }

  /** From Android 6 on, a String holds its characters, and the dump shows them as an array. */
  private boolean isInsideString(int array) {
    int before = array - 1;
    return before >= 0
        && inlineStrings.contains(objects.classIndex(before))
        && objects.address(array) - objects.address(before) <= STRING_HEADER
        && value.reference(before) == array;
  }

  private static long recordedSize(HeapClass type) {
    ClassRecord record = type.record();
    return aligned(Math.max(LAYOUT.headerBytes(), record == null ? 0 : record.instanceSize()));
  }

  private static long aligned(long size) {
    return ObjectLayout.alignUp(size, LAYOUT.alignment());
  }
}
