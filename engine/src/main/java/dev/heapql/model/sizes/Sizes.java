package dev.heapql.model.sizes;

import dev.heapql.hprof.BasicType;
import dev.heapql.model.classes.Classes;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.classes.PerClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.ObjectEntry;
import java.util.Arrays;

/** The shallow sizes of objects. */
public final class Sizes {
  private static final int[] NONE_KNOWN = new int[ObjectEntry.LENGTH_CODES];

  private final HeapObjects objects;
  private final Rules rules;

  private final PerClass<Long> instanceSizes;

  /**
   * By class and then by the length in an {@link ObjectEntry}: the size of all such objects, or 0
   * if it is not known yet or they differ. Threads that race write the same values.
   */
  private final int[][] knownSizes;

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

    /** Whether {@link #arraySize} is the same for all arrays of one type and length. */
    default boolean sizesArraysByLength() {
      return true;
    }

    long classSize(HeapClass type);

    ObjectLayout layout();
  }

  public Sizes(Classes classes, HeapObjects objects, Rules rules) {
    this.objects = objects;
    this.rules = rules;
    this.knownSizes = new int[classes.count()][];
    Arrays.fill(knownSizes, NONE_KNOWN);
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

  /**
   * The same for many objects, most of whose sizes take two lookups and no branch on their kind.
   */
  public long[] shallow(int[] ids) {
    long[] sizes = new long[ids.length];
    // With no call in this loop, the JIT keeps all that it needs in registers.
    for (int i = 0; i < ids.length; i++) {
      long entry = objects.entry(ids[i]);
      sizes[i] = knownSizes[ObjectEntry.classIndex(entry)][ObjectEntry.lengthCode(entry)];
    }
    for (int i = 0; i < ids.length; i++) {
      if (sizes[i] == 0) {
        sizes[i] = computeOnce(ids[i]);
      }
    }
    return sizes;
  }

  private long computeOnce(int id) {
    long size = shallow(id);
    long entry = objects.entry(id);
    HeapClass type = objects.classIn(entry);
    boolean isShared =
        ObjectEntry.shortLength(entry) >= 0
            && (type.isArray()
                ? rules.sizesArraysByLength()
                : instanceSizes.of(type) != Rules.VARIES);
    if (isShared && size <= Integer.MAX_VALUE) {
      int[] before = knownSizes[type.index()];
      int[] ofClass = before == NONE_KNOWN ? new int[ObjectEntry.LENGTH_CODES] : before;
      ofClass[ObjectEntry.lengthCode(entry)] = (int) size;
      knownSizes[type.index()] = ofClass;
    }
    return size;
  }

  public ObjectLayout layout() {
    return rules.layout();
  }
}
