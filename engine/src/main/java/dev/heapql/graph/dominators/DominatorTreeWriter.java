package dev.heapql.graph.dominators;

import dev.heapql.graph.Bits;
import dev.heapql.store.IntColumn;
import dev.heapql.store.PackedWriter;
import dev.heapql.store.StageWriter;
import dev.heapql.work.Job;
import dev.heapql.work.Parallel;
import java.util.stream.IntStream;

/**
 * Walks the dominator tree in preorder. It threads the tree first, so that the walk needs no stack.
 *
 * <pre>
 * dominator-tree.places  packed[objects]        by node: its place; 0 if it is unreachable
 * dominator-tree.nodes   packed[reachable + 1]  by place: its node, the super-root first
 * dominator-tree.sizes   packed[objects + 1]    by node: how many it dominates, itself included; 0
 *                                               if it is unreachable
 * </pre>
 */
final class DominatorTreeWriter {
  private final Dominators dominators;
  private final StageWriter stage;
  private final int superRoot;

  /** By node: one more than its first child, or 0. Once the walk has entered it, its place. */
  private final IntColumn places;

  /**
   * By node: its next sibling or, if it is the last, the complement of its parent. Once the walk
   * has left it, the size of its subtree.
   */
  private final IntColumn sizes;

  /** The node that the walk enters next. */
  private int next;

  DominatorTreeWriter(Dominators dominators, StageWriter stage) {
    this.dominators = dominators;
    this.stage = stage;
    this.superRoot = dominators.nodeCount();
    this.places = stage.scratch().ints(superRoot + 1);
    this.sizes = stage.scratch().ints(superRoot + 1);
    this.next = superRoot;
  }

  void write() {
    int[] parents = new int[Parallel.BLOCK];
    Parallel.sequentially(
        superRoot, (from, to) -> linkToParents(superRoot - to, to - from, parents));
    Bits top = new Bits(superRoot + 1);
    IntStream.range(0, dominators.topCount()).map(dominators::top).forEach(top::set);
    for (int node = top.previous(superRoot); node >= 0; node = top.previous(node - 1)) {
      link(node, superRoot);
    }
    int count = dominators.reachableCount() + 1;
    PackedWriter.Part nodes = stage.packed("nodes", count).new Part();
    Parallel.sequentially(
        count, (from, to) -> nodes.write(from, to, PackedWriter.Values.of(this::enterNext)));
    Job.phase(0.8);
    stage.pack("places", superRoot, places::copyTo);
    Job.phase(0.95);
    stage.pack("sizes", superRoot + 1, sizes::copyTo);
  }

  /** From the last node down, so that each list of children ends up ascending. */
  private void linkToParents(int first, int count, int[] parents) {
    dominators.copyDominators(first, count, parents);
    for (int i = count - 1; i >= 0; i--) {
      if (parents[i] != Dominators.NONE) {
        link(first + i, parents[i]);
      }
    }
  }

  private void link(int node, int parent) {
    int sibling = places.get(parent) - 1;
    sizes.set(node, sibling < 0 ? ~parent : sibling);
    places.set(parent, node + 1);
  }

  /** Gives the next node of the walk its place, and returns it. */
  private int enterNext(int place) {
    int node = next;
    int child = places.get(node) - 1;
    places.set(node, place);
    next = child >= 0 ? child : leave(node, place + 1);
    return node;
  }

  /** Leaves a leaf, and each ancestor whose last descendant it is. Returns the node after them. */
  private int leave(int leaf, int end) {
    int link = ~leaf;
    while (link < 0) {
      int node = ~link;
      link = sizes.get(node);
      sizes.set(node, end - places.get(node));
    }
    return link;
  }
}
