package dev.heapql.model.references;

import dev.heapql.graph.Graph;
import dev.heapql.graph.NodeSet;
import dev.heapql.model.classes.ClassSet;
import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.work.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.Predicate;

/** Gives the graph's edges their names. */
public final class Links {
  private final Graph graph;
  private final References references;

  public Links(Graph graph, References references) {
    this.graph = graph;
    this.references = references;
  }

  /** Visits the references of an object, in the order of its edges. */
  public void forEach(int source, Consumer<Link> action) {
    forEach(source, edge -> true, action);
  }

  /** The references of an object whose edges pass a test. */
  public List<Link> of(int source, IntPredicate edges) {
    List<Link> links = new ArrayList<>();
    forEach(source, edges, links::add);
    return links;
  }

  private void forEach(int source, IntPredicate edges, Consumer<Link> action) {
    int[] nextEdge = {graph.firstEdge(source)};
    references.forEach(
        source,
        (target, kind, slot) -> {
          int edge = nextEdge[0]++;
          if (edges.test(edge)) {
            action.accept(link(source, slot, edge));
          }
        });
    int implied = graph.impliedEdge(source);
    if (implied != Graph.NONE && edges.test(implied)) {
      action.accept(link(source, References.CLASS, implied));
    }
  }

  /** The edges that are this field of the instances of these classes, or this static of theirs. */
  public void addEdges(HeapObjects objects, ClassSet types, Predicate<Field> field, NodeSet edges) {
    Consumer<Link> addIfWanted =
        link -> {
          if (link.field() != null && field.test(link.field())) {
            edges.add(link.edge());
          }
        };
    boolean anyInstanceField = false;
    for (HeapClass type : types.list()) {
      anyInstanceField |= type.fields().stream().anyMatch(field);
      if (type.objectId() != HeapObjects.NONE) {
        forEach(type.objectId(), addIfWanted);
      }
    }
    for (int id : anyInstanceField ? objects.instancesOf(types) : new int[0]) {
      Job.checkpoint(edges.size());
      forEach(id, addIfWanted);
    }
  }

  /** The reference that {@link References} visits with this slot, and that is this edge. */
  public Link link(int source, int slot, int edge) {
    return new Link(
        source,
        graph.target(edge),
        references.fieldAt(source, slot),
        slot,
        graph.kind(edge),
        graph.strength(source, edge),
        edge);
  }
}
