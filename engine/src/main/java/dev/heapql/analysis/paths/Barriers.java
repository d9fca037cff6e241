package dev.heapql.analysis.paths;

import dev.heapql.graph.EdgeFilter;
import dev.heapql.graph.NodeSet;
import dev.heapql.model.Snapshot;

/**
 * The objects and edges that a path may not cross, so that it does not blame the wrong holder.
 * Every object leads to its class and loader, and from there to every static field, so without
 * barriers nearly anything would hold everything.
 *
 * @param staticRoots the classes that start paths as roots in their own right
 * @param closed the objects that a path may have only at its ends
 * @param edges the references that it may follow
 */
record Barriers(NodeSet staticRoots, NodeSet closed, EdgeFilter edges) {
  private static final EdgeFilter ANY_EDGE = (source, edge) -> true;

  static Barriers of(Snapshot snapshot, PathQuery query) {
    NodeSet none = new NodeSet(snapshot.objects().count());
    if (!query.hasBarriers()) {
      return new Barriers(none, none, ANY_EDGE);
    }
    if (query.blamesRoots()) {
      return new RootBlame(snapshot, query, (holder, held) -> {}).barriers();
    }
    VmObjects vm = VmObjects.of(snapshot);
    NodeSet opened = vm.openedBy(query.via());
    PathQuery.Origin from = query.from();
    if (from == null) {
      // A static field starts a new path, so a via on the path to its class does not count.
      NodeSet classes = vm.staticRoots(query.targets(), opened);
      return new Barriers(classes, classes, ANY_EDGE);
    }
    NodeSet closed = vm.classesAndLoaders().minus(opened).minus(vm.classesOf(from.objects()));
    return new Barriers(none, closed, ANY_EDGE);
  }
}
