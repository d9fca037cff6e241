package dev.heapql.graph;

/**
 * The edge ranges of some nodes, prefetched together.
 *
 * <p>A search waits on two cache misses for each node. In branch-free loops the CPU overlaps dozens
 * of them (memory-level parallelism), which makes the search several times faster.
 */
public final class EdgeBatch {
  public static final int CAPACITY = 128;

  private final Graph graph;
  private final int[] nodes = new int[CAPACITY];
  private final int[] firstEdges = new int[CAPACITY];
  private final int[] endEdges = new int[CAPACITY];
  private int size;

  /** Keeps the JIT from dropping reads whose only purpose is to fill the cache. */
  @SuppressWarnings("UnusedVariable")
  private int prefetched;

  public EdgeBatch(Graph graph) {
    this.graph = graph;
  }

  public void clear() {
    size = 0;
  }

  public boolean isFull() {
    return size == CAPACITY;
  }

  public void add(int node) {
    nodes[size++] = node;
  }

  public void fetch() {
    for (int i = 0; i < size; i++) {
      firstEdges[i] = graph.firstEdge(nodes[i]);
      endEdges[i] = graph.endEdge(nodes[i]);
    }
    int lastEdge = graph.storedEdgeCount() - 1;
    int sum = 0;
    for (int i = 0; i < size && lastEdge >= 0; i++) {
      sum += graph.target(Math.min(firstEdges[i], lastEdge));
    }
    prefetched = sum;
  }

  public int size() {
    return size;
  }

  public int node(int index) {
    return nodes[index];
  }

  public int firstEdge(int index) {
    return firstEdges[index];
  }

  public int endEdge(int index) {
    return endEdges[index];
  }
}
