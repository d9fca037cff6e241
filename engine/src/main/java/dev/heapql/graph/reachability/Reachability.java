package dev.heapql.graph.reachability;

import dev.heapql.graph.Bits;
import dev.heapql.graph.EdgeFilter;
import dev.heapql.graph.EdgeKind;
import dev.heapql.graph.Graph;
import dev.heapql.graph.Strength;
import dev.heapql.store.LongColumn;
import dev.heapql.store.LongStack;
import dev.heapql.store.PackedColumn;
import dev.heapql.store.Stage;
import dev.heapql.store.StageWriter;
import dev.heapql.work.Job;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The reachability of each node, as {@code java.lang.ref} defines it: the weakest edge of its
 * strongest path.
 *
 * <pre>
 * reachability.strong     long[bitmapWords]  bit i % 64 of word i / 64 is set if node i is strongly
 *                                            reachable. The super-root is included
 * reachability.reached    long[bitmapWords]  the same, if it is reachable at all
 * reachability.SOFT       packed[halfWords]  bit i % 32 of value i / 32 is set if node i is softly
 *                                            reachable, and no more
 * reachability.WEAK       packed[halfWords]  the same, if weakly
 * reachability.FINALIZER  packed[halfWords]  by a finalizer's reference
 * reachability.PHANTOM    packed[halfWords]  by a phantom reference
 * reachability.counts     long[2]            the number of objects, and of reachable ones
 * </pre>
 */
public final class Reachability {
  private static final List<Strength> WEAKER =
      Strength.OF_REFERENCES.subList(1, Strength.OF_REFERENCES.size());

  /** Not loaded until an edge is asked about: most queries ask only about nodes. */
  private final Supplier<Graph> lazyGraph;

  /** For each weaker strength, the nodes that have it. */
  private final List<PackedColumn> weaker;

  private final LongColumn strong;
  private final LongColumn reached;

  /** Of all nodes, and of the reachable ones. */
  private final LongColumn counts;

  public Reachability(Supplier<Graph> graph, Stage stage) {
    this.lazyGraph = graph;
    this.weaker = WEAKER.stream().map(strength -> stage.packed(strength.name())).toList();
    this.strong = stage.longs("strong");
    this.reached = stage.longs("reached");
    this.counts = stage.longs("counts");
  }

  /**
   * Marks from the roots once for each strength, deferring weaker edges to their own round.
   *
   * @param searched the first round, if a search has done it already. It is used up
   */
  public static void write(Graph graph, @Nullable StrongMarks searched, StageWriter stage) {
    Job.phase(0.95);
    StrongMarks marks = searched != null ? searched : StrongMarks.empty(graph, stage.scratch());
    LongStack weakEdges = marks.weakEdges();
    Marker marker = new Marker(graph, marks.nodes());
    marker.start(graph.superRoot());

    marker.markReachable(marks.following(graph, Strength.STRONG));
    marks.nodes().write(stage, "strong");
    for (Strength round : WEAKER) {
      Bits before = marks.nodes().copy(graph.nodeCount() + 1);
      for (int i = 0; i < weakEdges.size(); i++) {
        int edge = LongColumn.low(weakEdges.get(i));
        if (graph.strength(LongColumn.high(weakEdges.get(i)), edge) == round) {
          marker.start(graph.target(edge));
        }
      }
      marker.markReachable(marks.following(graph, round));
      Bits added = marks.nodes().copy(graph.nodeCount() + 1);
      added.removeAll(before);
      added.pack(stage, round.name());
    }
    marks.nodes().write(stage, "reached");
    stage.put("counts", graph.nodeCount(), marks.nodes().count() - 1L);
  }

  public Strength of(int node) {
    if (isStrong(node)) {
      return Strength.STRONG;
    }
    for (int i = 0; i < weaker.size(); i++) {
      if (Bits.get(weaker.get(i), node)) {
        return WEAKER.get(i);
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

  /** A new set of the nodes that are reachable, but not strongly. */
  public Bits weaklyHeld() {
    Bits nodes = Bits.read(reached);
    nodes.removeAll(Bits.read(strong));
    return nodes;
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
