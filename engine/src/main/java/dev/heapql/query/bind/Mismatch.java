package dev.heapql.query.bind;

import dev.heapql.grammar.Span;
import dev.heapql.query.plan.Context;
import dev.heapql.query.plan.Values;
import org.jspecify.annotations.Nullable;

/**
 * Notices a test that never met a value of the right sort, as {@code customer = "ada"} does not.
 * That is a note and no error: dumps do not record the types of fields, so another may hold one.
 */
final class Mismatch {
  private volatile @Nullable Object misfit;
  private volatile boolean anyFit;

  Mismatch(Context context, Span test) {
    context.note(this, () -> describe(test, context.values()));
  }

  /**
   * Takes a value that is not null. Each field is written about once, so threads do not contend.
   */
  void see(Object value, boolean fits) {
    if (anyFit) {
      return;
    }
    if (fits) {
      anyFit = true;
    } else if (misfit == null) {
      misfit = value;
    }
  }

  private String describe(Span test, Values values) {
    Object example = misfit;
    return anyFit || example == null
        ? ""
        : "'"
            + test.text()
            + "' met no value of the sort that it compares with, only such as "
            + values.describeType(example);
  }
}
