package dev.heapql.graph.reachability;

import dev.heapql.graph.Bits;
import dev.heapql.graph.EdgeBatch;
import dev.heapql.graph.EdgeFilter;
import dev.heapql.graph.Graph;
import dev.heapql.work.Job;
import dev.heapql.work.Parallel;
import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/**
 * The mark phase of a parallel tracing collector: marks what some nodes reach along the edges that
 * a filter allows.
 *
 * <p>Each thread has a small stack, which keeps an object together with what it holds. What
 * overflows it, such as the entries of a big hash table, goes to a shared bitmap. Each round sweeps
 * that in address order, a block to a task, which shares out the work and spares cache misses.
 */
public final class Marker {
  private static final int STACK_CAPACITY = 1 << 12;

  /** A task gives up its stack after so many nodes, as other threads may have nothing to do. */
  private static final int NODES_PER_TURN = 1 << 16;

  /** Less is not worth sharing, and a long list would take a round for each turn. */
  private static final int FEWEST_TO_SHARE = 32;

  private final Graph graph;
  private final Bits marked;

  /** The marked nodes whose edges are yet to be scanned, and that are on no stack. */
  private final Bits pending;

  /** By block: whether a node of it became pending in this round. */
  private final boolean[] dirty;

  /** The bits must have room for the super-root. Nodes that are marked already stop the marking. */
  public Marker(Graph graph, Bits marked) {
    this.graph = graph;
    this.marked = marked;
    this.pending = new Bits(graph.nodeCount() + 1);

    this.dirty = new boolean[Parallel.blocks(graph.nodeCount() + 1)];
  }

  public void start(int node) {

    if (marked.add(node)) {
      share(node);
    }
  }

  /**
   * Follows edges from the started nodes. The filter is called on all threads. It sees only edges
   * to unmarked nodes, but may see several to one node even if it allows the first.
   */
  public void markReachable(EdgeFilter filter) {
    // The roots go first, as once they are marked no implied edge needs following.
    if (pending.get(graph.superRoot())) {
      pending.clear(graph.superRoot());
      graph
          .edgesOf(graph.superRoot())
          .filter(edge -> filter.allows(graph.superRoot(), edge))
          .forEach(edge -> start(graph.target(edge)));
    }
    mark(filter, graph.impliesEdgesTo(node -> !marked.get(node)));
  }

  /** The same, for a filter that allows no edge to a root, and so no implied one. */
  void markReachableBelowRoots(EdgeFilter filter) {
    mark(filter, false);
  }

  private void mark(EdgeFilter filter, boolean followsImplied) {
    for (int[] blocks = takeDirty(); blocks.length > 0; blocks = takeDirty()) {
      int[] round = blocks;
      Parallel.forEachWorker(round.length, () -> new Worker(round, filter, followsImplied));
    }
  }

  private void share(int node) {
    pending.addAtomically(node);
    if (!dirty[node / Parallel.BLOCK]) {
      dirty[node / Parallel.BLOCK] = true;
    }
  }

  private int[] takeDirty() {
    int[] blocks = IntStream.range(0, dirty.length).filter(block -> dirty[block]).toArray();
    Arrays.fill(dirty, false);
    return blocks;
  }

  private final class Worker implements IntConsumer {
    private final int[] blocks;
    private final EdgeFilter filter;
    private final boolean followsImplied;
    private final EdgeBatch batch = new EdgeBatch(graph);
    private final int[] stack = new int[STACK_CAPACITY];
    private int height;

    Worker(int[] blocks, EdgeFilter filter, boolean followsImplied) {
      this.blocks = blocks;
      this.filter = filter;
      this.followsImplied = followsImplied;
    }

    @Override
    public void accept(int task) {
      int firstWord = blocks[task] * (Parallel.BLOCK / Long.SIZE);
      int endWord = Math.min(pending.wordCount(), firstWord + Parallel.BLOCK / Long.SIZE);
      for (int word = firstWord; word < endWord; word++) {
        for (long bits = pending.takeWord(word); bits != 0; bits &= bits - 1) {
          push(word * Long.SIZE + Long.numberOfTrailingZeros(bits));
        }
        if (height >= EdgeBatch.CAPACITY) {
          drain();
        }
      }
      drain();
    }

    private void drain() {
      while (takeTurn() && height < FEWEST_TO_SHARE) {
        Job.checkpoint();
      }
      while (height > 0) {
        share(stack[--height]);
      }
    }

    /** Tells whether nodes are left. */
    private boolean takeTurn() {
      for (int done = 0; done < NODES_PER_TURN && height > 0; done += batch.size()) {
        expandBatch();
      }
      return height > 0;
    }

    private void expandBatch() {
      batch.clear();
      while (height > 0 && !batch.isFull()) {
        batch.add(stack[--height]);
      }
      batch.fetch();
      for (int i = 0; i < batch.size(); i++) {
        int end = batch.endEdge(i);
        for (int edge = batch.firstEdge(i); edge < end; edge++) {
          follow(batch.node(i), edge);
        }
      }
      if (followsImplied) {
        followImplied();
      }
    }

    private void followImplied() {
      for (int i = 0; i < batch.size(); i++) {
        int edge = graph.impliedEdge(batch.node(i));
        if (edge != Graph.NONE) {
          follow(batch.node(i), edge);
        }
      }
    }

    private void follow(int source, int edge) {
      int target = graph.target(edge);
      if (!marked.get(target) && filter.allows(source, edge) && marked.addAtomically(target)) {
        push(target);
      }
    }

    private void push(int node) {
      if (height < stack.length) {
        stack[height++] = node;
      } else {
        share(node);
      }
    }
  }
}
