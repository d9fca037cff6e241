package dev.heapql.model.trace;

import dev.heapql.graph.EdgeFilter;
import dev.heapql.graph.PathForest;
import dev.heapql.graph.PathTree;
import dev.heapql.model.Root;
import dev.heapql.model.Snapshot;
import dev.heapql.model.threads.Threads;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns the nodes of a path into a {@link Trace}. */
public final class Traces {
  /** The origin of a path that does not start at a root. */
  private static final String NO_ROOT = "start of the search";

  private final Snapshot snapshot;

  private Traces(Snapshot snapshot) {
    this.snapshot = snapshot;
  }

  public static Traces of(Snapshot snapshot) {
    return snapshot.part(Traces.class, Traces::new);
  }

  /** The trace of a path from a root, or from any other object. Each node refers to the next. */
  public Trace trace(@Nullable Root root, int[] nodes) {
    return trace(root, nodes, (source, edge) -> true);
  }

  /** Where a node refers to the next more than once, this shows an edge that is allowed. */
  public Trace trace(@Nullable Root root, int[] nodes, EdgeFilter allowed) {
    String origin = root == null ? NO_ROOT : Threads.of(snapshot).describe(root);
    return new Trace(origin, new TraceWriter(snapshot, nodes, allowed, root != null).steps());
  }

  /** The steps that a step with repeats stands for. */
  public List<Trace.Step> unfold(Trace.Step step) {
    return step.repeats() == 1
        ? List.of(step)
        : new TraceWriter(snapshot, step.nodes().toIntArray(), (source, edge) -> true, false)
            .eachMove();
  }

  /** The best path among those that give an object its reachability, if it has any. */
  public Optional<Trace> traceTo(int id) {
    PathTree tree = snapshot.pathTree();
    int position = tree.positionOf(id);
    if (position == PathForest.NONE) {
      return Optional.empty();
    }
    int[] nodes = tree.forest().nodes(position);
    int start = tree.forest().startIndex(tree.positionOf(nodes[0]));
    Root root = snapshot.roots().all().get(start);
    return Optional.of(trace(root, nodes, snapshot.reachability().retainingEdges()));
  }
}
