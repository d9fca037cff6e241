package dev.heapql.analysis.paths;

import dev.heapql.graph.EdgeFilter;
import dev.heapql.graph.NodeSet;
import dev.heapql.graph.paths.Route;
import dev.heapql.model.Snapshot;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.references.Root;
import dev.heapql.model.trace.Shapes;
import dev.heapql.model.trace.StaticStarts;
import dev.heapql.model.trace.Trace;
import dev.heapql.model.trace.Traces;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** One of all the paths to a target. */
final class RoutePath implements FoundPath {
  private final Snapshot snapshot;
  private final IntPredicate alsoHeld;
  private final @Nullable Root root;
  private final int[] nodes;
  private final IntList edges;

  /** What two paths have in common if they read the same. */
  record Identity(@Nullable Root root, IntList edges) {}

  RoutePath(Snapshot snapshot, SearchSpace space, Route route, IntPredicate alsoHeld) {
    this.snapshot = snapshot;
    this.alsoHeld = alsoHeld;
    int classAt =
        space.trimsToStatics()
            ? new StaticStarts(snapshot, only(route.edges())).indexIn(route.nodes())
            : StaticStarts.NONE;
    int first = Math.max(0, classAt);
    this.nodes = Arrays.copyOfRange(route.nodes(), first, route.nodes().length);
    this.edges = new IntArrayList(route.edges(), first, route.edges().length - first);
    this.root =
        classAt == StaticStarts.NONE
            ? space.rootOfStart(route.startIndex())
            : snapshot.roots().ofStatics(nodes[0]);
  }

  Identity identity() {
    return new Identity(root, edges);
  }

  @Override
  public int target() {
    return nodes[length()];
  }

  @Override
  public int start() {
    return nodes[0];
  }

  @Override
  public int beforeTarget(int hops) {
    return hops > length() ? HeapObjects.NONE : nodes[length() - hops];
  }

  @Override
  public @Nullable Root root() {
    return root;
  }

  @Override
  public int length() {
    return edges.size();
  }

  @Override
  public String shape() {
    return Shapes.of(snapshot).shape(root, nodes, only(edges.toIntArray()));
  }

  @Override
  public Trace trace() {
    return Traces.of(snapshot).trace(root, nodes, only(edges.toIntArray()));
  }

  @Override
  public boolean alsoHeld() {
    return alsoHeld.test(target());
  }

  /** Two routes may differ only in which of two fields they take between the same objects. */
  private EdgeFilter only(int[] ownEdges) {
    NodeSet own = NodeSet.of(snapshot.graph().edgeCount(), ownEdges);
    return (source, edge) -> own.contains(edge);
  }
}
