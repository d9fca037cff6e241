package dev.heapql.graph.dominators;

import static java.util.Objects.requireNonNull;

import dev.heapql.graph.Bits;
import dev.heapql.graph.EdgeFilter;
import dev.heapql.graph.Graph;
import dev.heapql.graph.Strength;
import dev.heapql.graph.reachability.StrongMarks;
import dev.heapql.store.IntColumn;
import dev.heapql.store.LongColumn;
import dev.heapql.store.LongStack;
import dev.heapql.store.Scratch;
import dev.heapql.work.Job;
import dev.heapql.work.Lazy;
import dev.heapql.work.Parallel;
import org.jspecify.annotations.Nullable;

/**
 * Computes dominators by Semi-NCA (Georgiadis, 2005), without recursion.
 *
 * <p>It works by <i>rank</i>: a node's preorder number in a depth-first search. The super-root's is
 * 0, and every other is greater than its dominator's.
 */
final class SemiNca {
  private final Graph graph;
  private final Scratch scratch;

  // Faulting in a column's pages takes as long as filling them. So each column is allocated by the
  // first thread to need it, which for most is one that is idle during the depth-first search.
  private final Lazy<IntColumn> ranks;
  private final Lazy<IntColumn> nodes;

  /** By rank: the parent in the search tree, until it is replaced by the dominator. */
  private final Lazy<IntColumn> dominators;

  /** By rank: the link-eval forest, and then the jump pointers. */
  private final Lazy<LongColumn> work;

  private @Nullable MergePredecessors predecessors;
  private int count;

  /** The results live as long as the scratch. */
  SemiNca(Graph graph, Scratch scratch) {
    this.graph = graph;
    this.scratch = scratch;
    int maxRanks = graph.nodeCount() + 1;
    this.ranks = new Lazy<>(() -> scratch.ints(maxRanks));
    this.nodes = new Lazy<>(() -> scratch.ints(maxRanks));
    this.dominators = new Lazy<>(() -> scratch.ints(maxRanks));
    this.work = new Lazy<>(() -> scratch.longs(maxRanks));
  }

  /** The first step: ranks all that the super-root reaches. */
  void searchAlongAllEdges() {
    EdgeFilter all = (source, edge) -> true;
    search(all, all, new Bits(graph.nodeCount() + 1));
  }

  /** The same for what is strongly reachable. It leaves the marks of its search. */
  void searchAlongStrongEdges(StrongMarks marks) {
    search(
        marks.following(graph, Strength.STRONG),
        (source, edge) -> graph.strength(source, edge) == Strength.STRONG,
        marks.nodes());
  }

  /** The filters allow the same edges. Only the search uses the first. */
  private void search(EdgeFilter searched, EdgeFilter edges, Bits seen) {
    Job.phase(0.5);
    Parallel.all(
        () -> rank(searched, seen),
        nodes::get,
        dominators::get,
        () -> predecessors = new MergePredecessors(graph, edges, scratch),
        ranks::get,
        work::get);
    Job.phase(0.55);
    renumber(requireNonNull(predecessors));
  }

  /** The second step, which mostly takes one thread. It changes no rank. */
  void solve() {
    Job.phase(0.8);
    LongStack semis = scratch.stack(count);
    LinkEvalForest forest = new LinkEvalForest(work.get());
    new Semidominators(requireNonNull(predecessors), nodes(), dominators(), forest)
        .find(count, semis);
    new NearestAncestors(dominators(), work.get(), semis).find(count);
  }

  private void rank(EdgeFilter edges, Bits seen) {
    try (Scratch temporary = scratch.another()) {
      count = new DepthFirstSearch(graph, edges, seen, temporary).run(nodes(), dominators());
    }
  }

  private void renumber(MergePredecessors lists) {
    Parallel.forBlocks(count, (from, to) -> invert(from, to, nodes(), ranks()));
    lists.renumberSources(ranks());
    // Whichever way the search came to a root, the super-root dominates it.
    lists.forEachRoot(root -> dominators().set(ranks().get(root), 0));
  }

  private static void invert(int from, int to, IntColumn nodes, IntColumn ranks) {
    for (int rank = from; rank < to; rank++) {
      ranks.set(nodes.get(rank), rank);
    }
  }

  /** Gives the next rank to a node that the search did not reach. Its dominator must have one. */
  void append(int node, int dominator) {
    ranks().set(node, count);
    nodes().set(count, node);
    dominators().set(count++, ranks().get(dominator));
  }

  /** The node that is the immediate dominator of one that has a rank. It may be the super-root. */
  int dominatorOf(int node) {
    return nodes().get(dominators().get(ranks().get(node)));
  }

  /** The number of ranks. */
  int count() {
    return count;
  }

  /** By node; 0 if it has none. */
  IntColumn ranks() {
    return ranks.get();
  }

  /** By rank. */
  IntColumn nodes() {
    return nodes.get();
  }

  /** By rank: the rank of the immediate dominator. */
  IntColumn dominators() {
    return dominators.get();
  }

  /** An element for each rank that is of no more use here, and costs no fresh pages. */
  LongColumn spareColumn() {
    return work.get();
  }
}
