package dev.heapql.analysis.retention;

import dev.heapql.graph.Bits;
import dev.heapql.graph.EdgeFilter;
import dev.heapql.graph.Graph;
import dev.heapql.graph.Inbound;
import dev.heapql.graph.Strength;
import dev.heapql.graph.paths.PathForest;
import dev.heapql.graph.paths.PathTree;
import dev.heapql.graph.reachability.Reachability;
import dev.heapql.graph.reachability.RetainingEdges;
import dev.heapql.model.Snapshot;
import dev.heapql.model.references.References;
import dev.heapql.model.references.Root;
import java.util.List;

/** The references that give each object its reachability, with the path tree as spanning tree. */
final class HeapRetainingEdges implements RetainingEdges {
  private final Snapshot snapshot;
  private final Graph graph;
  private final Reachability reachability;
  private final References references;
  private final EdgeFilter retaining;
  private final List<Root> roots;
  private final Bits heldByVm;

  HeapRetainingEdges(Snapshot snapshot) {
    this.snapshot = snapshot;
    this.graph = snapshot.graph();
    this.reachability = snapshot.reachability();
    this.references = snapshot.references();
    this.retaining = snapshot.retainingEdges();
    this.roots = snapshot.roots().all();
    this.heldByVm = new Bits(graph.nodeCount());
    int superRoot = graph.superRoot();
    for (int edge = graph.firstEdge(superRoot); edge < graph.endEdge(superRoot); edge++) {
      if (retaining.allows(superRoot, edge)) {
        heldByVm.set(graph.target(edge));
      }
    }
  }

  @Override
  public EdgeFilter edges() {
    return retaining;
  }

  @Override
  public boolean isHeld(int node) {
    return reachability.isReachable(node);
  }

  @Override
  public boolean holds(int source, int target) {
    if (references.referentStrength(source) == Strength.STRONG) {
      return isHeld(source)
          && (snapshot.options().likeMat() || reachability.of(source) == reachability.of(target));
    }
    // Only the edges of a java.lang.ref.Reference differ in strength, and it has few.
    for (int edge = graph.firstEdge(source); edge < graph.endEdge(source); edge++) {
      if (graph.target(edge) == target && retaining.allows(source, edge)) {
        return true;
      }
    }
    return false;
  }

  @Override
  public int parent(int node) {
    if (heldByVm.get(node)) {
      return graph.superRoot();
    }
    PathTree tree = snapshot.pathTree();
    PathForest forest = tree.forest();
    int position = tree.positionOf(node);
    int before = forest.parent(position);
    // A path may start at a stack local, which it is the thread that retains.
    return before == PathForest.NONE
        ? roots.get(forest.startIndex(position)).thread()
        : forest.node(before);
  }

  @Override
  public Inbound inbound() {
    return snapshot.inbound();
  }

  @Override
  public boolean isIndexed() {
    return snapshot.hasPathTree() && snapshot.hasInbound();
  }
}
