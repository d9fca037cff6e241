package dev.heapql.model;

import dev.heapql.hprof.BasicType;

/** The shallow sizes of objects. */
public final class Sizes {
  private final HeapObjects objects;
  private final Rules rules;

  /** By class, or 0 until it is first asked for. A race only repeats the work. */
  private final int[] instanceSizes;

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

    Layout layout();
  }

  Sizes(Classes classes, HeapObjects objects, Rules rules) {
    this.objects = objects;
    this.rules = rules;
    this.instanceSizes = new int[classes.count()];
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
    int size = instanceSizes[type.index()];
    return size > 0 ? size : computeOnce(id, type);
  }

  private long computeOnce(int instance, HeapClass type) {
    long size = rules.instanceSize(type);
    if (size == Rules.VARIES) {
      return rules.variableSize(instance);
    }
    // One too large for the table is worked out each time.
    instanceSizes[type.index()] = size == (int) size ? (int) size : 0;
    return size;
  }

  public Layout layout() {
    return rules.layout();
  }
}
