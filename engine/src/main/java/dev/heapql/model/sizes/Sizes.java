package dev.heapql.model.sizes;

import dev.heapql.hprof.BasicType;
import dev.heapql.model.classes.Classes;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.classes.PerClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.ObjectEntry;

/** The shallow sizes of objects. */
public final class Sizes {
  private final HeapObjects objects;
  private final Rules rules;

  private final PerClass<Long> instanceSizes;

  /** How one kind of VM, or one tool, sizes objects. */
  interface Rules {
    /** What {@link #instanceSize} gives for a class whose instances differ in size. */
    long VARIES = -1;

    long instanceSize(HeapClass type);

    /** The size of an instance of a class for which {@link #instanceSize} gave {@link #VARIES}. */
    default long variableSize(int id) {
      throw new IllegalStateException("no class has instances of varying size");
    }

    long arraySize(int id, BasicType element, int length);

    long classSize(HeapClass type);

    ObjectLayout layout();
  }

  public Sizes(Classes classes, HeapObjects objects, Rules rules) {
    this.objects = objects;
    this.rules = rules;
    this.instanceSizes = classes.table(rules::instanceSize);
  }

  public long shallow(int id) {
    long entry = objects.entry(id);
    HeapClass type = objects.classIn(entry);
    if (ObjectEntry.isClass(entry)) {
      return rules.classSize(type);
    }
    BasicType element = type.elementType();
    if (element != null) {
      return rules.arraySize(id, element, objects.lengthIn(entry));
    }
    long size = instanceSizes.of(type);
    return size == Rules.VARIES ? rules.variableSize(id) : size;
  }

  public long[] shallow(int[] ids) {
    long[] sizes = new long[ids.length];
    for (int i = 0; i < ids.length; i++) {
      sizes[i] = shallow(ids[i]);
    }
    return sizes;
  }

  public ObjectLayout layout() {
    return rules.layout();
  }
}
