package dev.heapql.query.builtin;

import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.query.plan.Context;
import dev.heapql.query.plan.Type;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A built-in property of objects.
 *
 * @param appliesTo the classes whose instances have it
 * @param reader makes what reads it from an id. Making that must be cheap
 * @param ofClass reads it from a class, if it is one of the properties that classes have
 */
public record PropertyDef(
    Doc doc,
    Type type,
    BiPredicate<Snapshot, HeapClass> appliesTo,
    Function<Context, IntFunction<@Nullable Object>> reader,
    @Nullable Function<HeapClass, @Nullable Object> ofClass) {

  @SuppressWarnings("UnnecessaryLambda") // Its identity marks a property as universal.
  private static final BiPredicate<Snapshot, HeapClass> EVERY_CLASS = (snapshot, type) -> true;

  /** A property that every object has. */
  public static PropertyDef of(
      Doc doc, Type type, Function<Context, IntFunction<@Nullable Object>> reader) {
    return new PropertyDef(doc, type, EVERY_CLASS, reader, null);
  }

  /**
   * A property of a class, which any other object takes from its class. It is not universal: a
   * field of the same name, such as a {@code loader}, is what is meant wherever there is one.
   */
  static PropertyDef ofClasses(Doc doc, Type type, Function<HeapClass, @Nullable Object> read) {
    return new PropertyDef(
        doc,
        type,
        (snapshot, owner) -> owner.field(doc.name()) == null,
        context -> id -> read.apply(context.objects().classOf(id)),
        read);
  }

  public boolean isUniversal() {
    return appliesTo.equals(EVERY_CLASS);
  }

  public PropertyDef onlyFor(BiPredicate<Snapshot, HeapClass> classes) {
    return new PropertyDef(doc, type, classes, reader, ofClass);
  }

  PropertyDef andOfClasses(Function<HeapClass, @Nullable Object> read) {
    return new PropertyDef(doc, type, appliesTo, reader, read);
  }
}
