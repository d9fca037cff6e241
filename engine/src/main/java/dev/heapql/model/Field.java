package dev.heapql.model;

import dev.heapql.hprof.BasicType;

/**
 * A field of a class.
 *
 * @param position where a static's value is in the dump, or an instance field's among the values of
 *     the instances that it was looked up for. A subclass has its own {@code Field} for each that
 *     it inherits, since the dump puts the subclass's values first
 */
public record Field(HeapClass owner, String name, BasicType type, long position, boolean isStatic) {
  /** As in {@code Leaks.cachedView}. */
  public String qualifiedName() {
    return owner.simpleName() + "." + name;
  }

  Field shiftedBy(long bytes) {
    return new Field(owner, name, type, position + bytes, isStatic);
  }
}
