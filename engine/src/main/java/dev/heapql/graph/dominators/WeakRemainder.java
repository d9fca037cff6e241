package dev.heapql.graph.dominators;

import dev.heapql.graph.Bits;
import dev.heapql.graph.EdgeFilter;
import dev.heapql.graph.EdgeKind;
import dev.heapql.graph.Graph;
import dev.heapql.graph.ImpliedEdges;
import dev.heapql.graph.Strength;
import dev.heapql.graph.reachability.Reachability;
import dev.heapql.store.CountingSort;
import dev.heapql.store.IntColumn;
import dev.heapql.store.LongColumn;
import dev.heapql.store.LongStack;
import dev.heapql.store.Scratch;
import dev.heapql.store.SparseRows;
import dev.heapql.store.Stage;
import dev.heapql.work.Job;

/**
 * Adds the nodes that are only weakly held to the dominators of the strongly held ones. Solving
 * them apart spares a pass over the whole graph to learn, before the search, which edges retain.
 *
 * <p>No retaining edge leads from them to a strong node, so they change no strong node's dominator.
 * And to them the strong part looks like its dominator tree: a node cuts off a reference exactly if
 * it dominates it. So a small graph has their dominators. It has them, and the paths of that tree
 * to the references that hold them.
 */
final class WeakRemainder {
  private final Graph graph;
  private final SemiNca whole;
  private final EdgeFilter retaining;
  private final Bits weak;
  private final Scratch scratch;

  /** The small graph's vertices are in the order of their nodes, and so end with the super-root. */
  private final RankedBits vertices;

  private final IntColumn nodeOfVertex;

  /** The weak edges are the {@link StrongMarks} of the search that solved the strong part. */
  WeakRemainder(
      Graph graph, SemiNca whole, Reachability reachability, LongStack weakEdges, Scratch scratch) {
    this.graph = graph;
    this.whole = whole;
    this.retaining = reachability.retainingEdges();
    this.weak = reachability.weaklyHeld();
    this.scratch = scratch;
    Bits members = withPathsToHolders(weakEdges);
    this.vertices = new RankedBits(members);
    this.nodeOfVertex = scratch.ints(vertices.count());
    int vertex = 0;
    for (int node = members.next(0); node >= 0; node = members.next(node + 1)) {
      nodeOfVertex.set(vertex++, node);
    }
  }

  private Bits withPathsToHolders(LongStack weakEdges) {
    Bits members = weak.copy(graph.nodeCount() + 1);
    members.set(graph.superRoot());
    for (int i = 0; i < weakEdges.size(); i++) {
      Job.checkpoint(i);
      int node = LongColumn.high(weakEdges.get(i));
      if (weak.get(graph.target(LongColumn.low(weakEdges.get(i))))) {
        while (members.add(node)) {
          node = whole.dominatorOf(node);
        }
      }
    }
    return members;
  }

  void solve() {
    SemiNca small = new SemiNca(smallGraph(), scratch);
    small.searchAlongAllEdges();
    small.solve();
    for (int rank = 1; rank < small.count(); rank++) {
      Job.checkpoint(rank);
      int vertex = small.nodes().get(rank);
      if (weak.get(nodeOfVertex.get(vertex))) {
        whole.append(nodeOfVertex.get(vertex), nodeOfVertex.get(small.dominatorOf(vertex)));
      }
    }
  }

  private Graph smallGraph() {
    int count = vertices.count();
    SparseRows successors =
        CountingSort.sort(count, count, into -> (from, to) -> listEdges(from, to, into), scratch);
    Graph.Edges edges = sink -> (from, to) -> copy(successors, from, to, sink);
    Stage stage = scratch.stage(writer -> Graph.write(writer, count - 1, edges));
    return new Graph(stage, ImpliedEdges.NONE, vertex -> Strength.STRONG);
  }

  private void listEdges(int from, int to, CountingSort.Feeder into) {
    for (int vertex = from; vertex < to; vertex++) {
      int node = nodeOfVertex.get(vertex);
      if (!weak.get(node) && node != graph.superRoot()) {
        into.add(vertices.rank(whole.dominatorOf(node)), vertex);
      }
      int end = graph.endEdge(node);
      for (int edge = graph.firstEdge(node); edge < end; edge++) {
        if (weak.get(graph.target(edge)) && retaining.allows(node, edge)) {
          into.add(vertex, vertices.rank(graph.target(edge)));
        }
      }
    }
  }

  private static void copy(SparseRows successors, int from, int to, Graph.EdgeSink sink) {
    for (int vertex = from; vertex < to; vertex++) {
      for (int at = successors.start(vertex); at < successors.end(vertex); at++) {
        sink.add(vertex, successors.value(at), EdgeKind.ORDINARY);
      }
    }
  }
}
