package dev.heapql.model.classes;

import dev.heapql.hprof.BasicType;

/**
 * A field of a class.
 *
 * @param sourceClass the name of the class that declares it in the source. It is the owner's,
 *     unless R8 moved the field
 * @param position where a static's value is in the dump, or an instance field's among the values of
 *     the instances that it was looked up for. A subclass has its own {@code Field} for each that
 *     it inherits, since the dump puts the subclass's values first
 */
public record Field(
    HeapClass owner,
    String sourceClass,
    String name,
    BasicType type,
    long position,
    boolean isStatic) {
  /** As in {@code Leaks.cachedView}. */
  public String qualifiedName() {
    return sourceClass.substring(sourceClass.lastIndexOf('.') + 1) + "." + name;
  }

  /** What a synthetic field captures, in words; empty if it was declared. */
  public String capture() {
    if (isStatic) {
      return "";
    }
    if (name.startsWith("this$")) {
      return "outer instance";
    }
    if (name.startsWith("arg$") || name.startsWith("f$") || name.startsWith("-$f")) {
      return "captured by a lambda";
    }
    if (name.startsWith("L$")) {
      return "local of a suspended function";
    }
    if (name.equals("receiver") && owner.name().equals("kotlin.jvm.internal.CallableReference")) {
      return "bound by a function reference";
    }
    boolean kotlinCapture = name.startsWith("$") && owner.name().contains("$");
    return name.startsWith("val$") || kotlinCapture ? "captured variable" : "";
  }

  /**
   * Whether it holds a number or a character: one may be a PIN, and a hash code tells whether a
   * guess at a text is right. An enum constant's ordinal says no more than its name.
   */
  public boolean mayBeSecret() {
    return type != BasicType.OBJECT
        && type != BasicType.BOOLEAN
        && !owner.name().equals("java.lang.Enum");
  }

  /** What is equal for this field in all classes that inherit it. Only a static's can be read. */
  public Field declaration() {
    return isStatic ? this : shiftedBy(-position);
  }

  Field shiftedBy(long bytes) {
    return new Field(owner, sourceClass, name, type, position + bytes, isStatic);
  }
}
