package dev.heapql.graph.reachability;

import dev.heapql.graph.Bits;
import dev.heapql.graph.EdgeFilter;
import dev.heapql.graph.EdgeKind;
import dev.heapql.graph.Graph;
import dev.heapql.graph.Strength;
import dev.heapql.store.LongColumn;
import dev.heapql.store.LongStack;
import dev.heapql.store.Stage;
import dev.heapql.store.StageWriter;
import dev.heapql.work.Job;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * The reachability of each node, as {@code java.lang.ref} defines it: the weakest edge of its
 * strongest path.
 *
 * <pre>
 * reachability.STRONG     long[bitmapWords]  bit i % 64 of word i / 64 is set if node i is strongly
 *                                            reachable. The super-root is included
 * reachability.SOFT       long[bitmapWords]  the same, if it is at least softly reachable
 * reachability.WEAK       long[bitmapWords]  at least weakly
 * reachability.FINALIZER  long[bitmapWords]  at least by a finalizer's reference
 * reachability.PHANTOM    long[bitmapWords]  reachable at all
 * reachability.counts     long[2]            the number of objects, and of reachable ones
 * </pre>
 */
public final class Reachability {
  /** Not loaded until an edge is asked about: most queries ask only about nodes. */
  private final Supplier<Graph> lazyGraph;

  /** For each strength, the nodes that are at least so strongly reachable. */
  private final List<LongColumn> heldAtLeast;

  private final LongColumn strong;
  private final LongColumn reached;

  /** Of all nodes, and of the reachable ones. */
  private final LongColumn counts;

  public Reachability(Supplier<Graph> graph, Stage stage) {
    this.lazyGraph = graph;
    this.heldAtLeast =
        Strength.OF_REFERENCES.stream().map(strength -> stage.longs(strength.name())).toList();
    this.strong = heldAtLeast.get(0);
    this.reached = heldAtLeast.get(heldAtLeast.size() - 1);
    this.counts = stage.longs("counts");
  }

  /** Marks from the roots once for each strength, deferring weaker edges to their own round. */
  public static void write(Graph graph, StageWriter stage) {
    Job.phase(0.95);
    Bits marked = new Bits(graph.nodeCount() + 1);
    Marker marker = new Marker(graph, marked);
    LongStack weakEdges = stage.scratch().stack(graph.edgeCount());

    marker.start(graph.superRoot());
    for (Strength round : Strength.OF_REFERENCES) {
      for (int i = 0; i < weakEdges.size(); i++) {
        int edge = LongColumn.low(weakEdges.get(i));
        if (graph.strength(LongColumn.high(weakEdges.get(i)), edge) == round) {
          marker.start(graph.target(edge));
        }
      }
      marker.markReachable(
          (source, edge) -> {
            boolean strongEnough = graph.strength(source, edge).isAtLeast(round);
            if (!strongEnough) {
              weakEdges.push(LongColumn.pair(source, edge));
            }
            return strongEnough;
          });
      marked.write(stage, round.name());
    }
    stage.put("counts", graph.nodeCount(), marked.count() - 1L);
  }

  public Strength of(int node) {
    if (isStrong(node)) {
      return Strength.STRONG;
    }
    for (int i = 1; i < heldAtLeast.size(); i++) {
      if (Bits.get(heldAtLeast.get(i), node)) {
        return Strength.OF_REFERENCES.get(i);
      }
    }
    return Strength.UNREACHABLE;
  }

  public boolean isStrong(int node) {
    return Bits.get(strong, node);
  }

  public boolean isReachable(int node) {
    return Bits.get(reached, node);
  }

  /** A quick test that may say no in error, as it looks at whole words of the bitmap. */
  public boolean areSurelyReachable(int first, int last) {
    for (int word = first / Long.SIZE; word <= last / Long.SIZE; word++) {
      if (reached.get(word) != -1L) {
        return false;
      }
    }
    return true;
  }

  /** The nodes that no root reaches, in order. */
  public IntStream unreachable() {
    int nodeCount = (int) counts.get(0);
    return IntStream.range(0, reached.length())
        .filter(word -> reached.get(word) != -1L)
        .flatMap(
            word -> IntStream.range(word * Long.SIZE, Math.min(nodeCount, (word + 1) * Long.SIZE)))
        .filter(node -> !isReachable(node));
  }

  public int reachableCount() {
    return (int) counts.get(1);
  }

  /** The edges that give their targets their reachability. */
  public EdgeFilter retainingEdges() {
    Graph graph = lazyGraph.get();
    return (source, edge) -> retains(graph, source, edge);
  }

  private boolean retains(Graph graph, int source, int edge) {
    if (graph.kind(edge) != EdgeKind.REFERENT && isStrong(source)) {
      return true;
    }
    Strength through = of(source).weakest(graph.strength(source, edge));
    return through != Strength.UNREACHABLE && through == of(graph.target(edge));
  }
}
