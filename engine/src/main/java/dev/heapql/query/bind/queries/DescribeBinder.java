package dev.heapql.query.bind.queries;

import dev.heapql.grammar.Expr;
import dev.heapql.query.bind.Binder;
import dev.heapql.query.bind.names.BareSources;
import dev.heapql.query.bind.names.NameBinder;
import dev.heapql.query.builtin.sources.PathRows;
import dev.heapql.query.catalog.SourceDef;
import dev.heapql.query.ir.Bound;
import dev.heapql.query.ir.ClassPattern;
import dev.heapql.query.ir.Relation;
import dev.heapql.query.types.RowType;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Binds {@code describe}. Its subject is bound too, but never run. */
public final class DescribeBinder {
  private final Binder binder;
  private final Descriptions descriptions;

  public DescribeBinder(Binder binder) {
    this.binder = binder;
    this.descriptions = new Descriptions(binder.compilation);
  }

  public Relation bind(Expr.Describe describe) {
    Supplier<List<Descriptions.Entry>> entries = entries(describe.subject());
    String label = "describe " + describe.subject().span().text();
    return Relation.scan(Descriptions.ROW_TYPE, label, List.of(), operands -> entries.get());
  }

  private Supplier<List<Descriptions.Entry>> entries(Expr subject) {
    Optional<RowType> declared = declaredRows(subject);
    if (declared.isPresent()) {
      return () -> descriptions.ofRows(declared.get());
    }
    Bound bound = SourcesBinder.bindRows(binder, subject);
    if (bound instanceof ClassPattern pattern) {
      return () -> descriptions.ofClasses(pattern.named().list());
    }
    RowType rows = binder.relation(bound, subject.span()).rowType();
    return () -> descriptions.ofRows(rows);
  }

  /** The columns of a source that is named without the arguments that it needs. */
  private Optional<RowType> declaredRows(Expr subject) {
    if (!(subject instanceof Expr.Word word)
        || new NameBinder(binder).lookUp(word, null).isPresent()) {
      return Optional.empty();
    }
    if (word.name().equalsIgnoreCase("paths")) {
      return Optional.of(PathRows.TYPE);
    }
    return BareSources.named(binder.compilation.catalog, word)
        .filter(source -> !source.doc().accepts(0))
        .map(SourceDef::rowType)
        .map(rowType -> rowType.apply(binder.context))
        .filter(rows -> rows.isObjects() || !rows.columns().isEmpty());
  }
}
