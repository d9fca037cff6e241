package dev.heapql.query.bind;

import static java.util.Objects.requireNonNull;

import dev.heapql.analysis.paths.Neighbours;
import dev.heapql.grammar.Expr;
import dev.heapql.graph.NodeSet;
import dev.heapql.model.Snapshot;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.references.Link;
import dev.heapql.query.plan.Bound;
import dev.heapql.query.plan.Frame;
import dev.heapql.query.plan.Relation;
import dev.heapql.query.plan.RowType;
import dev.heapql.query.plan.Scalar;
import dev.heapql.query.plan.Slots;
import dev.heapql.query.plan.Values;
import dev.heapql.work.Job;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Binds an expression that stands for references, and not for the objects that they lead to. */
final class EdgeSets {
  private final Binder binder;

  /** Edges of the graph. */
  record Edges(Slots uses, Function<Frame, NodeSet> set) {}

  EdgeSets(Binder binder) {
    this.binder = binder;
  }

  /**
   * The edges of a {@code Class.field}, or of rows that have a source and a target.
   *
   * @param bound binds the expression in the ordinary way
   */
  Optional<Edges> find(Expr expr, Supplier<Bound> bound) {
    Optional<Supplier<NodeSet>> field = new StaticBinder(binder).references(expr);
    if (field.isPresent()) {
      return Optional.of(new Edges(Slots.NONE, frame -> field.get().get()));
    }
    Bound rows = bound.get();
    if (rows instanceof Scalar alias && alias.type().row() != null) {
      return ofRows(
          alias.type().row(), alias.uses(), frame -> Collections.singletonList(alias.in(frame)));
    }
    if (!(rows instanceof Relation relation)) {
      return Optional.empty();
    }
    Optional<Edges> edges = ofRows(relation.rowType(), relation.uses(), relation::rows);
    edges.ifPresent(found -> binder.compilation.addSubquery(relation));
    return edges;
  }

  private Optional<Edges> ofRows(RowType type, Slots uses, Function<Frame, Iterable<?>> rows) {
    if (type.column("source") == null || type.column("target") == null) {
      return Optional.empty();
    }
    Snapshot snapshot = binder.context.snapshot();
    Neighbours neighbours = Neighbours.of(snapshot);
    Function<Frame, NodeSet> collect =
        frame -> {
          NodeSet edges = new NodeSet(snapshot.graph().edgeCount());
          for (Object row : rows.apply(frame)) {
            Job.checkpoint(edges.size());
            (row instanceof Link link ? List.of(link) : findAgain(row, type, neighbours))
                .forEach(link -> edges.add(link.edge()));
          }
          return edges;
        };
    return Optional.of(new Edges(uses, Coercions.once(uses, collect)));
  }

  /** A select list keeps the columns of a reference, and loses the reference itself. */
  private List<Link> findAgain(@Nullable Object row, RowType type, Neighbours neighbours) {
    int source = Values.id(requireNonNull(type.column("source")).of(row));
    int target = Values.id(requireNonNull(type.column("target")).of(row));
    if (source == HeapObjects.NONE || target == HeapObjects.NONE) {
      return List.of();
    }
    RowType.Column field = type.column("field");
    List<Link> links =
        neighbours.links(source, NodeSet.of(binder.context.objects().count(), target));
    return field == null
        ? links
        : links.stream().filter(link -> link.label().equals(field.of(row))).toList();
  }
}
