package dev.heapql.query.plan;

import dev.heapql.model.ClassSet;
import dev.heapql.model.Classes;
import dev.heapql.model.HeapClass;
import java.util.function.Predicate;

/**
 * The classes that a name means.
 *
 * @param named the classes themselves, as a bare {@code from} wants them
 * @param isInterface whether these are the known implementations of an interface
 */
public record ClassPattern(
    String name, ClassSet named, ClassSet withSubclasses, boolean isInterface) implements Bound {
  public static ClassPattern of(String name, Classes classes, Predicate<HeapClass> test) {
    ClassSet named = classes.where(test);
    return new ClassPattern(name, named, classes.where(type -> descendsFrom(type, named)), false);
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
