package dev.heapql.graph;

import dev.heapql.store.IntColumn;
import dev.heapql.store.Stage;
import dev.heapql.store.StageWriter;
import dev.heapql.work.Parallel;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Nodes and their outgoing edges, as compressed sparse rows (CSR).
 *
 * <p>Nodes are numbered from 0. One more, the synthetic {@link #superRoot()}, has an edge to each
 * GC root. An edge is named by its index; those of a node run from {@link #firstEdge} up to {@link
 * #endEdge}, and one more may be {@linkplain #impliedEdge implied}.
 */
public final class Graph {
  /** No node, or no edge. */
  public static final int NONE = -1;

  private final IntColumn starts;
  private final IntColumn edges;
  private final ImpliedEdges implied;
  private final IntFunction<Strength> referentStrength;
  private final int nodeCount;
  private final int storedEdges;

  /** Makes, for one thread, what lists the edges of a range of nodes into a sink. */
  public interface Edges {
    /** The last range ends with the super-root. */
    Parallel.Block into(EdgeSink sink);
  }

  /** Takes edges, in the order of their sources. */
  public interface EdgeSink {
    void add(int source, int target, EdgeKind kind);
  }

  /** Opens what {@link #write} wrote, given the strength of each node's referent edges. */
  public Graph(Stage stage, ImpliedEdges implied, IntFunction<Strength> referentStrength) {
    this.starts = stage.ints("starts");
    this.edges = stage.ints("edges");
    this.implied = implied;
    this.referentStrength = referentStrength;
    this.nodeCount = starts.length() - 2;
    this.storedEdges = edges.length();
  }

  public static void write(StageWriter stage, int nodeCount, Edges edges) {
    new GraphWriter(stage, nodeCount + 1, edges).write();
  }

  /** The number of nodes, without the super-root. */
  public int nodeCount() {
    return nodeCount;
  }

  /** A bound on the indexes of edges. Those of implied edges come last, and not all are in use. */
  public int edgeCount() {
    return storedEdges + nodeCount;
  }

  public int storedEdgeCount() {
    return storedEdges;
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

  /** A node's {@linkplain ImpliedEdges implied edge}, or {@link #NONE}. */
  public int impliedEdge(int node) {
    return node == nodeCount || implied.targetOf().applyAsInt(node) == NONE
        ? NONE
        : storedEdges + node;
  }

  /**
   * Whether an implied edge may lead to a node that passes a test. If not, a search can skip them.
   */
  public boolean impliesEdgesTo(IntPredicate nodes) {
    return implied.targets().intStream().anyMatch(nodes);
  }

  /** All edges of a node, the implied one last. */
  public IntStream edgesOf(int node) {
    IntStream stored = IntStream.range(firstEdge(node), endEdge(node));
    int last = impliedEdge(node);
    return last == NONE ? stored : IntStream.concat(stored, IntStream.of(last));
  }

  /** The number of a node's edges, without that to its class, which is its last. */
  public int referenceCount(int node) {
    int first = firstEdge(node);
    int end = endEdge(node);
    return end > first && kind(end - 1) == EdgeKind.CLASS ? end - first - 1 : end - first;
  }

  /** The node that an edge leaves, found by binary search. */
  public int source(int edge) {
    if (edge >= storedEdges) {
      return edge - storedEdges;
    }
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
    return edge < storedEdges
        ? EdgeKind.targetOf(edges.get(edge))
        : implied.targetOf().applyAsInt(edge - storedEdges);
  }

  public EdgeKind kind(int edge) {
    return edge < storedEdges ? EdgeKind.unpack(edges.get(edge)) : EdgeKind.CLASS;
  }

  public Strength strength(int source, int edge) {
    return kind(edge) == EdgeKind.REFERENT ? referentStrength.apply(source) : Strength.STRONG;
  }
}
