package dev.heapql.query.catalog;

import dev.heapql.model.RequiredField;
import dev.heapql.query.context.Context;
import dev.heapql.query.ir.Relation;
import dev.heapql.query.ir.RowSource;
import dev.heapql.query.types.Candidates;
import dev.heapql.query.types.RowType;
import java.util.List;
import java.util.function.Function;

/**
 * A source of rows.
 *
 * @param rowType must not open the dump, as the reference page is made without one
 * @param filtersItself whether in {@code f(X where c)} the condition is on its rows, and not on X
 */
public record SourceDef(
    Doc doc,
    Function<Context, RowType> rowType,
    boolean filtersItself,
    Function<Arguments, Relation> body) {
  /** Binds a call. The slow work belongs in the source that it returns. */
  public interface Body {
    RowSource bind(Arguments arguments);
  }

  public static SourceDef of(Doc doc, RowType rowType, Body body) {
    return of(doc, context -> rowType, body);
  }

  public static SourceDef of(Doc doc, Function<Context, RowType> rowType, Body body) {
    return new SourceDef(
        doc, rowType, false, arguments -> arguments.scan(body.bind(arguments), rowType));
  }

  /** A source that is an operator of its own, which rules can see into. */
  public static SourceDef planned(Doc doc, RowType rowType, Function<Arguments, Relation> body) {
    return new SourceDef(doc, context -> rowType, false, body);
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
          return body.apply(arguments);
        });
  }

  /** For a source whose argument is a name, which no condition could be about. */
  public SourceDef filteringItself() {
    return new SourceDef(doc, rowType, true, body);
  }
}
