package dev.heapql.query.bind;

import static java.util.Objects.requireNonNull;

import dev.heapql.ErrorCode;
import dev.heapql.grammar.Span;
import dev.heapql.graph.NodeSet;
import dev.heapql.model.classes.ClassSet;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.query.builtin.ObjectSources;
import dev.heapql.query.plan.Bound;
import dev.heapql.query.plan.ClassPattern;
import dev.heapql.query.plan.Context;
import dev.heapql.query.plan.Frame;
import dev.heapql.query.plan.Inputs;
import dev.heapql.query.plan.ObjectScan;
import dev.heapql.query.plan.ObjectSets;
import dev.heapql.query.plan.PlanNode;
import dev.heapql.query.plan.Relation;
import dev.heapql.query.plan.RowType;
import dev.heapql.query.plan.Rows;
import dev.heapql.query.plan.Scalar;
import dev.heapql.query.plan.Slots;
import dev.heapql.query.plan.Type;
import dev.heapql.work.QueryError;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Lets a value, rows and classes stand for one another. */
final class Coercions {
  private final Binder binder;
  private final Context context;

  Coercions(Binder binder) {
    this.binder = binder;
    this.context = binder.context;
  }

  Scalar value(Bound bound, Span span) {
    if (bound instanceof Relation relation) {
      return relation.isList()
          ? listOf(relation, span)
          : value(onlyRow(relation, span), span).once();
    }
    if (bound instanceof ClassPattern pattern) {
      return classOf(pattern, span);
    }
    Scalar scalar = (Scalar) bound;
    RowType row = scalar.type().row();
    if (row == null) {
      return scalar;
    }
    RowType.Column subject = subject(row, span);
    return scalar.map(subject.type(), subject::of);
  }

  Relation relation(Bound bound, Span span) {
    if (bound instanceof Relation relation) {
      return relation;
    }
    if (bound instanceof ClassPattern pattern) {
      return instances(pattern, pattern.withSubclasses(), span);
    }
    Scalar scalar = value(bound, span);
    return Relation.of(
        RowType.objects(typeOfRows(scalar.type())),
        Inputs.value(scalar),
        new PlanNode(span.text()),
        frame -> asRows(scalar.in(frame)));
  }

  Relation instances(ClassPattern pattern, ClassSet types, Span span) {
    binder.compilation.classes.requireInstantiable(pattern, span);
    return Relation.of(
        ObjectSources.rowsOf(types),
        Slots.NONE,
        new PlanNode("instances of " + pattern.name()),
        frame -> ObjectScan.visible(context, types));
  }

  /** Rows that can stand for objects. A quoted name or regular expression means classes here. */
  Relation objects(Bound bound, Span span) {
    boolean namesClasses =
        bound instanceof Scalar scalar && scalar.constantValue() instanceof String;
    Relation relation =
        relation(
            namesClasses
                ? binder.compilation.classes.quoted(
                    (String) requireNonNull(((Scalar) bound).constantValue()), span)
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

  /** Reads a relation as a set, and only once if it depends on no row. */
  Function<Frame, NodeSet> set(Relation relation, Span span) {
    return once(relation.uses(), frame -> ObjectSets.of(context, relation, frame, span));
  }

  static <T> Function<Frame, T> once(Slots uses, Function<Frame, T> compute) {
    return uses.isEmpty() ? Inputs.NONE.reuse(compute, value -> 1) : compute;
  }

  static RowType.Column subject(RowType row, Span span) {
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

  private static List<?> asRows(@Nullable Object value) {
    if (value instanceof List<?> list) {
      return list;
    }
    return value == null ? List.of() : List.of(value);
  }

  private Scalar listOf(Relation relation, Span span) {
    binder.compilation.addSubquery(relation);
    return relation.summarized(
        Type.listOf(subject(relation.rowType(), span).type()),
        frame -> Rows.keep(relation.subjects(frame)));
  }

  /** The only row of a relation, as an alias would give it; null if there is none. */
  Scalar onlyRow(Relation relation, Span span) {
    binder.compilation.addSubquery(relation);
    Scalar.Eval only =
        frame -> {
          Iterator<?> rows = relation.rows(frame).iterator();
          Object first = rows.hasNext() ? rows.next() : null;
          if (rows.hasNext()) {
            throw new QueryError(
                ErrorCode.TOO_MANY_ROWS,
                span,
                "one value is needed here, and this gives several rows",
                "Use 'in', an aggregate, or 'limit 1'.");
          }
          return first;
        };
    return relation.summarized(relation.rowType().wholeType(), only);
  }

  private Scalar classOf(ClassPattern pattern, Span span) {
    binder.compilation.merged.doubtInstancesOf(pattern);
    List<HeapClass> classes = pattern.named().list();
    if (classes.size() != 1) {
      throw new QueryError(
          ErrorCode.AMBIGUOUS_NAME,
          span,
          "one class is needed here, and " + pattern.name() + " means " + classes.size(),
          "Use classes(" + span.text() + ") for all of them.");
    }
    return Scalar.constant(Type.CLASS, classes.get(0));
  }
}
