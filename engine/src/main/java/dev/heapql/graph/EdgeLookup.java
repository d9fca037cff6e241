package dev.heapql.graph;

import dev.heapql.store.IntColumn;
import dev.heapql.store.Scratch;
import dev.heapql.store.Store;
import dev.heapql.work.Job;
import dev.heapql.work.Lazy;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Finds the edges from one node to another. Any number of threads may use it.
 *
 * <p>A million paths may pass through one array of a million elements, so a node with many edges
 * gets an index once it has been scanned a few times.
 */
public final class EdgeLookup {
  public static final int NONE = Graph.NONE;

  private static final int MOST_EDGES_TO_SCAN = 256;

  /** Building an index costs about as much as this many scans. */
  private static final int SCANS_BEFORE_INDEX = 16;

  /** All indexes are dropped when there are more, as each holds two mappings. */
  private static final int MOST_INDEXES = 8192;

  private final Graph graph;
  private final Store store;
  private final Map<Integer, WideNode> wideNodes = new ConcurrentHashMap<>();

  public EdgeLookup(Graph graph, Store store) {
    this.graph = graph;
    this.store = store;
  }

  /** The first edge from a source to a target, or {@link #NONE}. */
  public int first(int source, int target) {
    Index index = indexOf(source);
    int stored =
        index != null ? index.first(target) : scan(source, graph.firstEdge(source), target);
    return stored != NONE ? stored : implied(source, target);
  }

  /** The next edge with the same source and target, or {@link #NONE}. */
  public int next(int source, int edge) {
    if (edge >= graph.storedEdgeCount()) {
      return NONE;
    }
    Index index = indexOf(source);
    int target = graph.target(edge);
    int stored = index != null ? index.next(edge) : scan(source, edge + 1, target);
    return stored != NONE ? stored : implied(source, target);
  }

  private int implied(int source, int target) {
    int edge = graph.impliedEdge(source);
    return edge != NONE && graph.target(edge) == target ? edge : NONE;
  }

  private int scan(int source, int from, int target) {
    int end = graph.endEdge(source);
    for (int edge = from; edge < end; edge++) {
      if (graph.target(edge) == target) {
        return edge;
      }
    }
    return NONE;
  }

  private @Nullable Index indexOf(int source) {
    if (graph.endEdge(source) - graph.firstEdge(source) <= MOST_EDGES_TO_SCAN) {
      return null;
    }
    WideNode node = wideNodes.get(source);
    if (node == null) {
      if (wideNodes.size() >= MOST_INDEXES) {
        wideNodes.clear();
      }
      node =
          wideNodes.computeIfAbsent(
              source,
              absent -> new WideNode(new AtomicInteger(), new Lazy<>(() -> buildIndex(source))));
    }
    boolean worthIt =
        node.index().isComputed() || node.scans().incrementAndGet() > SCANS_BEFORE_INDEX;
    return worthIt ? node.index().get() : null;
  }

  private Index buildIndex(int source) {
    try (Scratch scratch = store.scratch()) {
      Index index = new Index(source, scratch);
      scratch.detach();
      return index;
    }
  }

  private record WideNode(AtomicInteger scans, Lazy<Index> index) {}

  /** A chained hash table of one node's edges, by target. It stores edges plus one. */
  private final class Index {
    private final IntColumn buckets;
    private final IntColumn successors;
    private final int firstEdge;
    private final int count;

    Index(int source, Scratch scratch) {
      this.firstEdge = graph.firstEdge(source);
      this.count = graph.endEdge(source) - firstEdge;
      this.successors = scratch.ints(count);
      this.buckets = scratch.ints(count);
      for (int offset = count - 1; offset >= 0; offset--) {
        Job.checkpoint(offset);
        int bucket = bucketOf(graph.target(firstEdge + offset));
        successors.set(offset, buckets.get(bucket));
        buckets.set(bucket, firstEdge + offset + 1);
      }
    }

    int first(int target) {
      return seek(buckets.get(bucketOf(target)) - 1, target);
    }

    int next(int edge) {
      return seek(successors.get(edge - firstEdge) - 1, graph.target(edge));
    }

    private int seek(int from, int target) {
      int edge = from;
      while (edge != NONE && graph.target(edge) != target) {
        edge = successors.get(edge - firstEdge) - 1;
      }
      return edge;
    }

    private int bucketOf(int target) {
      return Math.floorMod(HashCommon.mix(target), count);
    }
  }
}
