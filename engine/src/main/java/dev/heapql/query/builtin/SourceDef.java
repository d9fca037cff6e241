package dev.heapql.query.builtin;

import dev.heapql.model.RequiredField;
import dev.heapql.query.plan.Candidates;
import dev.heapql.query.plan.Context;
import dev.heapql.query.plan.Frame;
import dev.heapql.query.plan.RowType;
import java.util.List;
import java.util.function.Function;

/**
 * A source of rows.
 *
 * @param rowType must not open the dump, as the reference page is made without one
 * @param filtersItself whether in {@code f(X where c)} the condition is on its rows, and not on X
 */
public record SourceDef(
    Doc doc, Function<Context, RowType> rowType, boolean filtersItself, Body body) {
  /** Binds a call. The slow work belongs in the function that it returns. */
  public interface Body {
    Function<Frame, Iterable<?>> bind(Arguments arguments);
  }

  public static SourceDef of(Doc doc, RowType rowType, Body body) {
    return new SourceDef(doc, context -> rowType, false, body);
  }

  public static SourceDef of(Doc doc, Function<Context, RowType> rowType, Body body) {
    return new SourceDef(doc, rowType, false, body);
  }

  /** A source of objects of mixed classes. */
  public static SourceDef ofObjects(Doc doc, Body body) {
    return of(doc, RowType.objects(Candidates.MIXED), body);
  }

  /** For a source that raises a doubt if the dump lacks one of these fields. */
  public SourceDef requiring(List<RequiredField> fields) {
    return new SourceDef(
        doc,
        rowType,
        filtersItself,
        arguments -> {
          arguments.context().require(fields);
          return body.bind(arguments);
        });
  }

  /** For a source whose argument is a name, which no condition could be about. */
  public SourceDef filteringItself() {
    return new SourceDef(doc, rowType, true, body);
  }
}
