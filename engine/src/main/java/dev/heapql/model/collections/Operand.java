package dev.heapql.model.collections;

import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.Ref;
import org.jspecify.annotations.Nullable;

/** An expression in a layout rule, which gives a value as {@link HeapObjects} defines them. */
interface Operand {
  /** What {@link #find} gives for a field that the object lacks. */
  Object ABSENT = new Object();

  /** A number that a redacted copy lacks. It can be an element, but nothing can be made of it. */
  Object REMOVED = new Object();

  @Nullable Object value(RecipeScope scope);

  /** The value, or {@link #ABSENT} where {@link #value} would fail for lack of a field. */
  default @Nullable Object find(RecipeScope scope) {
    return value(scope);
  }

  /** The object, or {@link HeapObjects#NONE} for null. */
  default int reference(RecipeScope scope) {
    Object value = value(scope);
    if (value instanceof Ref ref) {
      return ref.id();
    }
    if (value != null) {
      throw Misfit.contradiction();
    }
    return HeapObjects.NONE;
  }

  /** A whole number, the code of a char, or the number in a box or an AtomicInteger. */
  default long number(RecipeScope scope) {
    Object value = value(scope);
    if (value instanceof Ref box) {
      value = scope.objects().field("value").value(box.id());
    }
    if (value instanceof Long number) {
      return number;
    }
    if (value instanceof String character && character.length() == 1) {
      return character.charAt(0);
    }
    throw value == REMOVED ? Misfit.redacted() : Misfit.contradiction();
  }

  /** A number from 0 to a limit, as an index or a size must be. */
  default int atMost(long limit, RecipeScope scope) {
    long number = number(scope);
    if (number < 0 || number > Math.min(limit, Integer.MAX_VALUE)) {
      throw Misfit.contradiction();
    }
    return (int) number;
  }

  default int count(RecipeScope scope) {
    return atMost(Integer.MAX_VALUE, scope);
  }

  default boolean isTrue(RecipeScope scope) {
    Object value = value(scope);
    if (value != null && !(value instanceof Boolean)) {
      throw Misfit.contradiction();
    }
    return Boolean.TRUE.equals(value);
  }

  /** The array, also if it is in an AtomicReferenceArray, or {@link HeapObjects#NONE} for null. */
  default int array(RecipeScope scope) {
    return scope.reading().arrayIn(reference(scope));
  }
}
