package dev.heapql.query.bind.queries;

import static java.util.Objects.requireNonNull;

import dev.heapql.analysis.paths.Neighbours;
import dev.heapql.grammar.Expr;
import dev.heapql.graph.NodeSet;
import dev.heapql.model.Snapshot;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.references.Link;
import dev.heapql.query.bind.Binder;
import dev.heapql.query.bind.names.StaticBinder;
import dev.heapql.query.ir.Bound;
import dev.heapql.query.ir.Relation;
import dev.heapql.query.ir.Term;
import dev.heapql.query.types.RowType;
import dev.heapql.query.types.Type;
import dev.heapql.query.types.Values;
import dev.heapql.work.Job;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Binds an expression that stands for references, and not for the objects that they lead to. */
public final class EdgeSets {
  private final Binder binder;

  public EdgeSets(Binder binder) {
    this.binder = binder;
  }

  /**
   * What gives the NodeSet of the edges of a {@code Class.field}, or of rows that have a source and
   * a target.
   *
   * @param bound binds the expression in the ordinary way
   */
  public Optional<Term> find(Expr expr, Supplier<Bound> bound) {
    Optional<Supplier<NodeSet>> field = new StaticBinder(binder).references(expr);
    if (field.isPresent()) {
      return Optional.of(
          Term.function(Type.LIST, expr.span().text(), List.of(), given -> field.get().get()));
    }
    Bound rows = bound.get();
    if (rows instanceof Term alias && alias.type().row() != null) {
      return ofRows(
          alias.type().row(),
          alias.converted(Type.LIST, given -> Collections.singletonList(given[0])));
    }
    return rows instanceof Relation relation
        ? ofRows(relation.rowType(), relation.stream(relation.row(), expr.span()))
        : Optional.empty();
  }

  private Optional<Term> ofRows(RowType type, Term rows) {
    if (type.column("source") == null || type.column("target") == null) {
      return Optional.empty();
    }
    Snapshot snapshot = binder.context.snapshot();
    Neighbours neighbours = Neighbours.of(snapshot);
    Function<Object, @Nullable Object> collect =
        all -> {
          NodeSet edges = new NodeSet(snapshot.graph().edgeCount());
          for (Object row : (Iterable<?>) all) {
            Job.checkpoint(edges.size());
            (row instanceof Link link ? List.of(link) : findAgain(row, type, neighbours))
                .forEach(link -> edges.add(link.edge()));
          }
          return edges;
        };
    return Optional.of(rows.map(Type.LIST, collect));
  }

  /** Most rows have the columns of a reference, and not the reference itself. */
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
