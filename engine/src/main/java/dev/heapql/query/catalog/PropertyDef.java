package dev.heapql.query.catalog;

import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.query.context.Context;
import dev.heapql.query.types.Type;
import dev.heapql.query.vector.LongVector;
import dev.heapql.query.vector.Vector;
import java.util.Arrays;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A built-in property of objects.
 *
 * @param appliesTo the classes whose instances have it
 * @param reader makes what reads it from an id. Making that must be cheap
 * @param kernel makes what reads it from many ids without boxing, where that is worth having
 * @param ofClass reads it from a class, if it is one of the properties that classes have
 */
public record PropertyDef(
    Doc doc,
    Type type,
    BiPredicate<Snapshot, HeapClass> appliesTo,
    Function<Context, IntFunction<@Nullable Object>> reader,
    @Nullable Function<Context, Function<int[], Vector>> kernel,
    @Nullable BiFunction<Snapshot, HeapClass, @Nullable Object> ofClass) {

  @SuppressWarnings("UnnecessaryLambda") // Its identity marks a property as universal.
  private static final BiPredicate<Snapshot, HeapClass> EVERY_CLASS = (snapshot, type) -> true;

  /** A property that every object has. */
  public static PropertyDef of(
      Doc doc, Type type, Function<Context, IntFunction<@Nullable Object>> reader) {
    return new PropertyDef(doc, type, EVERY_CLASS, reader, null, null);
  }

  /** A whole number that every object has. */
  public static PropertyDef ofLongs(
      Doc doc, Type type, Function<Context, IntToLongFunction> reader) {
    return of(doc, type, context -> reader.apply(context)::applyAsLong)
        .withKernel(
            context -> {
              IntToLongFunction read = reader.apply(context);
              return ids -> {
                long[] values = new long[ids.length];
                Arrays.setAll(values, row -> read.applyAsLong(ids[row]));
                return new LongVector(values);
              };
            });
  }

  /**
   * A property of a class, which any other object takes from its class. It is not universal: a
   * field of the same name, such as a {@code loader}, is what is meant wherever there is one.
   */
  public static PropertyDef ofClasses(
      Doc doc, Type type, Function<HeapClass, @Nullable Object> read) {
    return ofClassesInDump(doc, type, (snapshot, owner) -> read.apply(owner));
  }

  /** The same, for a property that the class alone does not tell. */
  public static PropertyDef ofClassesInDump(
      Doc doc, Type type, BiFunction<Snapshot, HeapClass, @Nullable Object> read) {
    return new PropertyDef(
        doc,
        type,
        (snapshot, owner) -> owner.field(doc.name()) == null,
        context -> id -> read.apply(context.snapshot(), context.objects().classOf(id)),
        null,
        read);
  }

  public boolean isUniversal() {
    return appliesTo.equals(EVERY_CLASS);
  }

  public PropertyDef onlyFor(BiPredicate<Snapshot, HeapClass> classes) {
    return new PropertyDef(doc, type, classes, reader, kernel, ofClass);
  }

  public PropertyDef withKernel(Function<Context, Function<int[], Vector>> ofBatch) {
    return new PropertyDef(doc, type, appliesTo, reader, ofBatch, ofClass);
  }

  public PropertyDef andOfClasses(Function<HeapClass, @Nullable Object> read) {
    return new PropertyDef(
        doc, type, appliesTo, reader, kernel, (snapshot, owner) -> read.apply(owner));
  }

  /** What reads it from the classes of a dump; null if classes do not have it. */
  public @Nullable Function<HeapClass, @Nullable Object> ofClassesIn(Snapshot snapshot) {
    BiFunction<Snapshot, HeapClass, @Nullable Object> read = ofClass;
    return read == null ? null : owner -> read.apply(snapshot, owner);
  }
}
