package dev.heapql.model.trace;

import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.references.ReferenceRules;
import org.jspecify.annotations.Nullable;

/**
 * One way in which the instances of a class, or the class itself, can refer to an object. There is
 * one {@code Hop} for each, so they compare by identity.
 */
final class Hop {
  /** What a hop means to someone who reads a path. */
  enum Role {
    /** A static field. */
    STATIC,
    /** A field of the program's own. */
    FIELD,
    /** A field of a string, or one of a collection that does not lead to its content. */
    DETAIL,
    /** From a collection, or a part of one, to another part. */
    STRUCTURE,
    /** From an array, a collection or a part of one, to what it contains. */
    CONTENT,
    /** A reference that no code made. */
    IMPLICIT
  }

  final Role role;

  /** The class of the source, or the class that the source is. */
  final HeapClass source;

  final @Nullable Field field;

  /** As in {@code Node.next} or {@code <loader>}. Interned. */
  final String name;

  /** The name as a trace shows it, with {@code static} before it if it is one. */
  final String reference;

  /** Whether it leaves a collection or a part that has a layout rule, or enters such a part. */
  final boolean isRuled;

  Hop(Role role, HeapClass source, @Nullable Field field, String name, boolean isRuled) {
    this.isRuled = isRuled;
    this.role = role;
    this.source = source;
    this.field = field;
    this.name = name.intern();
    this.reference = role == Role.STATIC && !isVmStatic() ? "static " + name : name;
  }

  /** Whether it is a field that someone could be blamed for. */
  boolean isOwnField() {
    return role == Role.STATIC || role == Role.FIELD;
  }

  boolean isInsideCollection() {
    return role == Role.STRUCTURE || role == Role.CONTENT;
  }

  /** What the field captures, if it is synthetic. */
  String remark() {
    return field == null ? "" : field.capture();
  }

  private boolean isVmStatic() {
    return field != null && ReferenceRules.isVmStatic(field);
  }
}
