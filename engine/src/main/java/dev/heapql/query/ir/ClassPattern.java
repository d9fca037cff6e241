package dev.heapql.query.ir;

import dev.heapql.model.classes.ClassSet;
import dev.heapql.model.classes.Classes;
import dev.heapql.model.classes.HeapClass;
import java.util.function.Predicate;

/**
 * The classes that a name means.
 *
 * @param named the classes themselves, as a bare {@code from} wants them
 */
public record ClassPattern(String name, ClassSet named, ClassSet withSubclasses) implements Bound {
  public static ClassPattern of(String name, Classes classes, Predicate<HeapClass> test) {
    ClassSet named = classes.where(test);
    return new ClassPattern(name, named, classes.where(type -> descendsFrom(type, named)));
  }

  private static boolean descendsFrom(HeapClass type, ClassSet ancestors) {
    for (HeapClass ancestor = type; ancestor != null; ancestor = ancestor.superclass()) {
      if (ancestors.contains(ancestor)) {
        return true;
      }
    }
    return false;
  }
}
