package dev.heapql.analysis.paths;

import dev.heapql.graph.Graph;
import dev.heapql.graph.NodeSet;
import dev.heapql.graph.paths.PathForest;
import dev.heapql.graph.paths.PathGuide;
import dev.heapql.graph.paths.PathSearch;
import dev.heapql.model.Snapshot;
import dev.heapql.store.IntColumn;
import dev.heapql.store.Scratch;
import dev.heapql.work.Job;

/**
 * One search of the whole heap, made without targets, for a correlated query that asks for the path
 * to one object after another.
 *
 * <p>Barriers depend on the targets, so it cannot answer for an object that would move one by being
 * the target: a loader, or an object through which an anchor holds what stopped the search.
 */
final class SharedSearch {
  private final Graph graph;
  private final boolean hasVia;
  private final NodeSet exceptions;
  private final SearchSpace space;
  private final PathGuide guide;

  SharedSearch(Snapshot snapshot, PathQuery query) {
    this.graph = snapshot.graph();
    this.hasVia = query.via() != null;
    this.exceptions = new NodeSet(graph.nodeCount());
    NodeSet none = new NodeSet(graph.nodeCount());
    PathQuery untargeted = query.withTargets(none);
    try (Scratch scratch = snapshot.store().scratch()) {
      if (query.blamesRoots()) {
        // By object: one more than its predecessor on the path from an anchor.
        IntColumn holders = scratch.ints(graph.nodeCount());
        RootBlame blame =
            new RootBlame(snapshot, untargeted, (holder, held) -> holders.set(held, holder + 1));
        this.space = new SearchSpace(snapshot, untargeted, blame.barriers());
        this.guide = PathGuide.search(graph, space.rules(), none, snapshot.store());
        exceptPathsToBarriers(blame, holders);
      } else {
        this.space = SearchSpace.of(snapshot, untargeted);
        this.guide = PathGuide.search(graph, space.rules(), none, snapshot.store());
      }
    }
    if (query.hasBarriers() && query.startsAtRoots()) {
      exceptions.addAll(VmObjects.of(snapshot).loaders());
    }
  }

  SearchSpace space() {
    return space;
  }

  boolean answersFor(int target) {
    return !exceptions.contains(target);
  }

  PathSearch.Result to(int target) {
    return guide.to(hasVia ? target + graph.nodeCount() : target);
  }

  private void exceptPathsToBarriers(RootBlame blame, IntColumn holders) {
    PathForest reached = guide.forest();
    for (int position = 0; position < reached.size(); position++) {
      Job.checkpoint(position);
      int node = reached.node(position);
      if (hasVia && (blame.isHeldByForeign(node) || blame.isHeldByOwn(node))) {
        // With a via, a path may pass its own target before it ends there.
        exceptPathTo(node, holders);
      } else if (blame.isHeldByForeign(node)) {
        exceptPathTo(holders.get(node) - 1, holders);
      } else {
        graph
            .edgesOf(node)
            .filter(edge -> blame.intrudes(node, edge))
            .forEach(edge -> exceptPathTo(graph.target(edge), holders));
      }
    }
  }

  private void exceptPathTo(int object, IntColumn holders) {
    int at = object;
    while (at >= 0 && exceptions.add(at)) {
      at = holders.get(at) - 1;
    }
  }
}
