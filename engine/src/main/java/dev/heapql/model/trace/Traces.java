package dev.heapql.model.trace;

import dev.heapql.graph.EdgeFilter;
import dev.heapql.graph.paths.PathForest;
import dev.heapql.graph.paths.PathTree;
import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.references.Root;
import dev.heapql.model.references.Roots;
import dev.heapql.model.threads.Threads;
import java.util.Arrays;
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
    String origin = root == null ? NO_ROOT : describe(root);
    return new Trace(origin, new TraceBuilder(snapshot, nodes, allowed).steps());
  }

  /** It is not the VM but a loader that holds a class which the dump does not record as sticky. */
  public String describe(Root root) {
    HeapClass type = snapshot.objects().asClass(root.object());
    return root.recorded() || type == null || type.loader() == HeapObjects.NONE
        ? Threads.of(snapshot).describe(root)
        : "class loaded by " + snapshot.objects().classOf(type.loader()).simpleName();
  }

  /** The steps that a step with repeats stands for. */
  public List<Trace.Step> unfold(Trace.Step step) {
    return step.repeats() == 1
        ? List.of(step)
        : new TraceBuilder(snapshot, step.nodes().toIntArray(), (source, edge) -> true).eachMove();
  }

  /** The best path among those that give an object its reachability, if it has any. */
  public Optional<Trace> traceTo(int id) {
    PathTree tree = snapshot.pathTree();
    int position = tree.positionOf(id);
    if (position == PathForest.NONE) {
      return Optional.empty();
    }
    int[] nodes = tree.forest().nodes(position);
    EdgeFilter retaining = snapshot.reachability().retainingEdges();
    int classAt = new StaticStarts(snapshot, retaining).indexIn(nodes);
    Roots roots = snapshot.roots();
    Root root =
        classAt == StaticStarts.NONE
            ? roots.all().get(tree.forest().startIndex(tree.positionOf(nodes[0])))
            : roots.ofStatics(nodes[classAt]);
    int[] shown = Arrays.copyOfRange(nodes, Math.max(0, classAt), nodes.length);
    return Optional.of(trace(root, shown, retaining));
  }
}
