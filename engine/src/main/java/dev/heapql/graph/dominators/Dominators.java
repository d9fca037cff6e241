package dev.heapql.graph.dominators;

import dev.heapql.graph.Graph;
import dev.heapql.graph.reachability.Reachability;
import dev.heapql.graph.reachability.StrongMarks;
import dev.heapql.store.PackedColumn;
import dev.heapql.store.Stage;
import dev.heapql.store.StageWriter;
import dev.heapql.work.Lazy;
import dev.heapql.work.Parallel;
import java.util.function.Function;
import java.util.function.IntToLongFunction;

/** The dominator tree over the edges that give each node its reachability, with retained sizes. */
public final class Dominators {
  public static final int NONE = -1;

  private final PackedColumn dominators;
  private final PackedColumn retained;
  private final PackedColumn top;
  private final long total;
  private final int reachableCount;

  public Dominators(Stage stage) {
    this.dominators = stage.packed("dominators");
    this.retained = stage.packed("retained");
    this.top = stage.packed("top");
    this.total = stage.longs("totals").get(0);
    this.reachableCount = (int) stage.longs("totals").get(1);
  }

  /**
   * Builds the tree over the {@link Reachability#retainingEdges}.
   *
   * @param reachability gives that of the graph, for which it may use up the marks of the search
   */
  public static void write(
      Graph graph,
      Function<StrongMarks, Reachability> reachability,
      IntToLongFunction shallow,
      StageWriter stage) {
    SemiNca tree = new SemiNca(graph, stage.scratch());
    StrongMarks marks = StrongMarks.empty(graph, stage.scratch());

    tree.searchAlongStrongEdges(marks);
    Lazy<Reachability> reached = new Lazy<>(() -> reachability.apply(marks));
    Parallel.all(tree::solve, reached::get);
    new WeakRemainder(graph, tree, reached.get(), marks.weakEdges(), stage.scratch()).solve();
    new DominatorsWriter(graph, tree, shallow, stage).write();
  }

  /** Builds the tree over all edges, as if each were strong. */
  public static void writeOverAllEdges(Graph graph, IntToLongFunction shallow, StageWriter stage) {
    SemiNca tree = new SemiNca(graph, stage.scratch());
    tree.searchAlongAllEdges();
    tree.solve();
    new DominatorsWriter(graph, tree, shallow, stage).write();
  }

  /** The node's immediate dominator; {@link #NONE} at the top of the tree and outside it. */
  public int dominator(int node) {
    return dominators.getInt(node);
  }

  /**
   * The retained size: the sum over all that a node dominates, itself included. 0 for a node that
   * is not reachable.
   */
  public long retained(int node) {
    return retained.get(node);
  }

  /** The {@link #dominator} of many nodes. */
  public int[] dominators(int[] of) {
    return dominators.gatherInts(of);
  }

  /** The {@link #retained} sizes of many nodes. */
  public long[] retained(int[] of) {
    return retained.gather(of);
  }

  /** The size of all reachable nodes. */
  public long total() {
    return total;
  }

  public int reachableCount() {
    return reachableCount;
  }

  int nodeCount() {
    return dominators.length();
  }

  /** Fills the start of an array with the dominators of so many nodes, from one on. */
  void copyDominators(int from, int count, int[] found) {
    dominators.copyTo(from, count, found);
  }

  /** The number of nodes that only the super-root dominates. */
  public int topCount() {
    return top.length();
  }

  /** One of the nodes that only the super-root dominates, in no useful order. */
  public int top(int index) {
    return top.getInt(index);
  }

  public long topRetained(int index) {
    return retained(top(index));
  }
}
