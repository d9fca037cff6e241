package dev.heapql.query.bind.members;

import dev.heapql.model.classes.Field;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.query.catalog.PropertyDef;
import dev.heapql.query.context.Context;
import dev.heapql.query.ir.PropertyCall;
import dev.heapql.query.vector.CodedVector;
import dev.heapql.query.vector.LongVector;
import dev.heapql.query.vector.Vector;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Reads a member from the objects of one class. The caller is the defined property that asks. */
public interface Getter {
  /** For a class that lacks the member. */
  Getter NOTHING = (id, caller) -> null;

  @Nullable Object get(int id, @Nullable PropertyCall caller);

  default Vector getAll(int[] ids, @Nullable PropertyCall caller) {
    return Vector.generate(ids.length, row -> get(ids[row], caller));
  }

  static Getter of(PropertyDef builtIn, Context context) {
    IntFunction<@Nullable Object> read = builtIn.reader().apply(context);
    Getter one = (id, caller) -> read.apply(id);
    return builtIn.kernel() == null ? one : one.withKernel(builtIn.kernel().apply(context));
  }

  /** An instance field. A class object has none, though its class may declare them. */
  static Getter of(Field field, Context context) {
    HeapObjects objects = context.objects();
    if (objects.isHidden(field)) {
      return (id, caller) -> context.values().fieldOf(id, field);
    }
    Getter one = (id, caller) -> objects.hasInstanceFields(id) ? objects.value(id, field) : null;
    // The getters of java.lang.Class are asked for one object at a time, so these meet none of it.
    return switch (field.type()) {
      case OBJECT -> one.withKernel(ids -> CodedVector.ofObjects(objects.references(ids, field)));
      case BYTE, SHORT, INT, LONG ->
          one.withKernel(ids -> new LongVector(objects.bits(ids, field)));
      case BOOLEAN, CHAR, FLOAT, DOUBLE -> one;
    };
  }

  /** The same getter, with a faster way to read many objects. */
  default Getter withKernel(Function<int[], Vector> kernel) {
    Getter one = this;
    return new Getter() {
      @Override
      public @Nullable Object get(int id, @Nullable PropertyCall caller) {
        return one.get(id, caller);
      }

      @Override
      public Vector getAll(int[] ids, @Nullable PropertyCall caller) {
        return kernel.apply(ids);
      }
    };
  }
}
