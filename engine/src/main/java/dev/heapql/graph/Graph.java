package dev.heapql.graph;

import dev.heapql.store.IntColumn;
import dev.heapql.store.Stage;
import dev.heapql.store.StageWriter;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;

/**
 * Nodes and their outgoing edges, as compressed sparse rows (CSR).
 *
 * <p>Nodes are numbered from 0. One more, the synthetic {@link #superRoot()}, has an edge to each
 * GC root. An edge is named by its index; those of a node run from {@link #firstEdge} up to {@link
 * #endEdge}.
 */
public final class Graph {
  private static final int TARGET_MASK = (1 << EdgeKind.SHIFT) - 1;

  private final IntColumn starts;
  private final IntColumn edges;
  private final IntFunction<Strength> referentStrength;
  private final int nodeCount;

  /** Makes, for one thread, what lists the edges of any node or of the super-root into a sink. */
  public interface Edges {
    IntConsumer into(EdgeSink sink);
  }

  /** Takes edges. */
  public interface EdgeSink {
    void add(int target, EdgeKind kind);
  }

  /** Opens what {@link #write} wrote, given the strength of each node's referent edges. */
  public Graph(Stage stage, IntFunction<Strength> referentStrength) {
    this.starts = stage.ints("starts");
    this.edges = stage.ints("edges");
    this.referentStrength = referentStrength;
    this.nodeCount = starts.length() - 2;
  }

  public static void write(StageWriter stage, int nodeCount, Edges edges) {
    new GraphWriter(stage, nodeCount + 1, edges).write();
  }

  /** The number of nodes, without the super-root. */
  public int nodeCount() {
    return nodeCount;
  }

  public int edgeCount() {
    return edges.length();
  }

  public int superRoot() {
    return nodeCount;
  }

  public int firstEdge(int node) {
    return starts.get(node);
  }

  public int endEdge(int node) {
    return starts.get(node + 1);
  }

  /** The node that an edge leaves, found by binary search. */
  public int source(int edge) {
    int low = 0;
    int high = superRoot();
    while (low < high) {
      int middle = (low + high + 1) >>> 1;
      if (firstEdge(middle) <= edge) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }

  public int target(int edge) {
    return edges.get(edge) & TARGET_MASK;
  }

  public EdgeKind kind(int edge) {
    return EdgeKind.unpack(edges.get(edge));
  }

  public Strength strength(int source, int edge) {
    return kind(edge) == EdgeKind.REFERENT ? referentStrength.apply(source) : Strength.STRONG;
  }
}
