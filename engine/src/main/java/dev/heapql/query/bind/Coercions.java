package dev.heapql.query.bind;

import static java.util.Objects.requireNonNull;

import dev.heapql.ErrorCode;
import dev.heapql.grammar.Span;
import dev.heapql.model.classes.ClassSet;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.query.builtin.sources.ObjectSources;
import dev.heapql.query.context.Context;
import dev.heapql.query.ir.Bound;
import dev.heapql.query.ir.ClassPattern;
import dev.heapql.query.ir.ObjectSets;
import dev.heapql.query.ir.Relation;
import dev.heapql.query.ir.Term;
import dev.heapql.query.types.RowType;
import dev.heapql.query.types.Type;
import dev.heapql.work.QueryError;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Lets a value, rows and classes stand for one another. */
public final class Coercions {
  private final Binder binder;
  private final Context context;

  public Coercions(Binder binder) {
    this.binder = binder;
    this.context = binder.context;
  }

  public Term value(Bound bound, Span span) {
    if (bound instanceof Relation relation) {
      Term subject = relation.read(subject(relation.rowType(), span));
      return relation.isList()
          ? relation.subquery(Term.Subquery.Use.LIST, Type.listOf(subject.type()), subject, span)
          : relation.subquery(Term.Subquery.Use.ONE_VALUE, subject.type(), subject, span);
    }
    if (bound instanceof ClassPattern pattern) {
      return classOf(pattern, span);
    }
    Term term = (Term) bound;
    RowType row = term.type().row();
    if (row == null) {
      return term;
    }
    return Term.field(term, subject(row, span));
  }

  public Relation relation(Bound bound, Span span) {
    if (bound instanceof Relation relation) {
      return relation;
    }
    if (bound instanceof ClassPattern pattern) {
      return instances(pattern, pattern.withSubclasses(), span);
    }
    Term term = value(bound, span);
    return Relation.scan(
        RowType.objects(typeOfRows(term.type())),
        span.text(),
        List.of(term),
        operands -> asRows(operands.get(0)));
  }

  public Relation instances(ClassPattern pattern, ClassSet types, Span span) {
    binder.compilation.classes.requireInstantiable(pattern, span);
    return ObjectSources.instancesOf(pattern, types);
  }

  /** Rows that can stand for objects. A quoted name or regular expression means classes here. */
  public Relation objects(Bound bound, Span span) {
    boolean namesClasses = bound instanceof Term term && term.constantValue() instanceof String;
    Relation relation =
        relation(
            namesClasses
                ? binder.compilation.classes.quoted(
                    (String) requireNonNull(((Term) bound).constantValue()), span)
                : bound,
            span);
    Type type = subject(relation.rowType(), span).type();
    if (!type.mayBeObject() && type.kind() != Type.Kind.LIST) {
      String hint =
          type.kind() == Type.Kind.ADDRESS ? "The object at an address is object(0x…)." : "";
      throw new QueryError(
          ErrorCode.TYPE_MISMATCH,
          span,
          "objects are needed here, and this is " + type.kind().description(),
          hint);
    }
    return relation;
  }

  /** What gives the NodeSet of anything that can stand for objects. */
  public Term objectSet(Bound bound, Span span) {
    Relation rows = objects(bound, span);
    return bound instanceof Term term && !(term.constantValue() instanceof String)
        ? ObjectSets.of(value(term, span), context, span)
        : ObjectSets.of(rows, span);
  }

  public static RowType.Column subject(RowType row, Span span) {
    RowType.Column subject = row.subject();
    if (subject == null) {
      String columns =
          row.shown().stream().map(RowType.Column::name).collect(Collectors.joining(", "));
      throw new QueryError(
          ErrorCode.TYPE_MISMATCH,
          span,
          "one column is needed here, and this has several",
          "Choose among " + columns + ".");
    }
    return subject;
  }

  private static Type typeOfRows(Type value) {
    if (value.kind() == Type.Kind.LIST) {
      return value.ofElements();
    }
    return value.mayBeObject() ? Type.object(value.candidates()) : value;
  }

  public static List<?> asRows(@Nullable Object value) {
    if (value instanceof List<?> list) {
      return list;
    }
    return value == null ? List.of() : List.of(value);
  }

  /** The only row of a relation, as an alias would give it; null if there is none. */
  public Term onlyRow(Relation relation, Span span) {
    return relation.subquery(
        Term.Subquery.Use.ONE_VALUE, relation.row().type(), relation.row(), span);
  }

  private Term classOf(ClassPattern pattern, Span span) {
    binder.compilation.merged.doubtInstancesOf(pattern);
    List<HeapClass> classes = pattern.named().list();
    if (classes.size() != 1) {
      throw new QueryError(
          ErrorCode.AMBIGUOUS_NAME,
          span,
          "one class is needed here, and " + pattern.name() + " means " + classes.size(),
          "Use classes(" + span.text() + ") for all of them.");
    }
    return Term.constant(Type.CLASS, classes.get(0));
  }
}
