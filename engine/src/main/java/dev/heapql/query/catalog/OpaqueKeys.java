package dev.heapql.query.catalog;

import dev.heapql.query.context.Context;
import dev.heapql.query.ir.ScalarFunction;
import dev.heapql.query.ir.Term;
import dev.heapql.query.types.OpaqueValues;
import dev.heapql.query.types.Type;

/** Raises the doubt of {@link OpaqueValues} for what is sorted, grouped or ranked. */
public final class OpaqueKeys {
  private OpaqueKeys() {}

  /** The same values, with a doubt if one is opaque. */
  public static Term doubted(Term key, Context context) {
    if (key.type().kind() != Type.Kind.ANY || key.isConstant()) {
      return key;
    }
    return key.converted(
        key.type(),
        new ScalarFunction.KeepingWholeNumbers(new OpaqueValues(context)::doubtIfOpaque));
  }
}
