package dev.heapql.analysis.paths;

import dev.heapql.graph.Graph;
import dev.heapql.graph.NodeSet;
import dev.heapql.hprof.RootKind;
import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.classes.PermanentLoaders;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.references.Root;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The classes, class loaders and running threads of a heap. The sets must not be changed. */
final class VmObjects {
  private final Snapshot snapshot;
  private final HeapObjects objects;
  private final NodeSet classes;
  private final NodeSet loaders;
  private final NodeSet threads;

  private VmObjects(Snapshot snapshot) {
    this.snapshot = snapshot;
    this.objects = snapshot.objects();
    this.classes = classesWhere(type -> true);
    this.loaders = NodeSet.of(objects.count(), objects.instancesOf("java.lang.ClassLoader"));
    this.threads =
        NodeSet.of(
            objects.count(),
            snapshot.roots().all().stream()
                .filter(root -> root.kind() == RootKind.THREAD_OBJECT)
                .mapToInt(Root::object)
                .toArray());
  }

  static VmObjects of(Snapshot snapshot) {
    return snapshot.part(VmObjects.class, VmObjects::new);
  }

  NodeSet classes() {
    return classes;
  }

  NodeSet loaders() {
    return loaders;
  }

  NodeSet classesAndLoaders() {
    return classes.plus(loaders);
  }

  NodeSet runningThreads() {
    return threads;
  }

  /** The classes that any of some objects has loaded. */
  NodeSet classesOf(NodeSet someLoaders) {
    return classesWhere(type -> isLoadedBy(type, someLoaders::contains));
  }

  /**
   * The classes whose static fields count as roots: all that are strongly held, whether or not the
   * dump records them as sticky. A loader's classes live only as long as it does, so they are left
   * out if that loader is in question: if it is a target, or a {@code via} has opened it.
   */
  NodeSet staticRoots(NodeSet targets, NodeSet opened) {
    IntPredicate inQuestion =
        loader ->
            opened.contains(loader)
                || (targets.contains(loader) && !PermanentLoaders.include(objects.classOf(loader)));
    return classesWhere(
        type -> snapshot.reachability().isStrong(type.objectId()) && !isLoadedBy(type, inQuestion));
  }

  /**
   * What a {@code via} lets a path through: its objects, both ends of its references, and the
   * classes of the loaders among those.
   */
  NodeSet openedBy(PathQuery.@Nullable Marks via) {
    NodeSet opened = new NodeSet(objects.count());
    if (via != null) {
      Graph graph = snapshot.graph();
      opened.addAll(via.objects());
      opened.addAll(via.edges().map(objects.count(), graph::source));
      opened.addAll(via.edges().map(objects.count(), graph::target));
      opened.addAll(classesOf(opened));
    }
    return opened;
  }

  private static boolean isLoadedBy(HeapClass type, IntPredicate loaders) {
    return type.loader() != HeapObjects.NONE && loaders.test(type.loader());
  }

  private NodeSet classesWhere(Predicate<HeapClass> test) {
    return NodeSet.of(
        objects.count(),
        snapshot.classes().recorded().stream()
            .filter(test)
            .mapToInt(HeapClass::objectId)
            .toArray());
  }
}
