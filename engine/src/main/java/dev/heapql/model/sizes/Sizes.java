package dev.heapql.model.sizes;

import dev.heapql.hprof.BasicType;
import dev.heapql.model.classes.Classes;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.classes.PerClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.ObjectEntry;
import dev.heapql.work.Lazy;
import java.util.Arrays;

/** The shallow sizes of objects. */
public final class Sizes {
  private static final int FEWEST_FOR_TABLE = 64;

  private final HeapObjects objects;
  private final Rules rules;

  private final PerClass<Long> instanceSizes;

  private final Lazy<SizeTable> table;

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
    this.table = new Lazy<>(() -> new SizeTable(this, objects, classes.count()));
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

  /** The same for many objects. */
  public long[] shallow(int[] ids) {
    return ids.length < FEWEST_FOR_TABLE
        ? Arrays.stream(ids).mapToLong(this::shallow).toArray()
        : table.get().sizesOf(ids);
  }

  /** Whether all objects with the class and the length that this entry has are of one size. */
  public boolean isSizeShared(long entry) {
    HeapClass type = objects.classIn(entry);
    return ObjectEntry.shortLength(entry) >= 0
        && (type.isArray() ? rules.sizesArraysByLength() : instanceSizes.of(type) != Rules.VARIES);
  }

  public ObjectLayout layout() {
    return rules.layout();
  }
}
