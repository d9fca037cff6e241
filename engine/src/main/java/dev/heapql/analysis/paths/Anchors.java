package dev.heapql.analysis.paths;

import static java.util.Objects.requireNonNull;

import dev.heapql.graph.NodeSet;
import dev.heapql.model.Snapshot;
import dev.heapql.model.references.Root;
import java.util.Set;

/**
 * The running threads, and the classes whose static fields count as roots, partitioned by whether
 * the roots of a query stand for them.
 *
 * <p>A thread belongs to its {@code THREAD_OBJECT} root, and to the {@code this} on its own stack.
 * A class belongs to its {@code STICKY_CLASS} root. HotSpot and ART record none for a program's own
 * classes, so all the sticky classes together stand for every class. A JNI global on a thread or a
 * class does not stand for it.
 */
record Anchors(NodeSet own, NodeSet foreign) {
  static Anchors of(Snapshot snapshot, PathQuery query, NodeSet opened) {
    VmObjects vm = VmObjects.of(snapshot);
    Set<Root> roots = requireNonNull(query.from()).roots();
    NodeSet classes = vm.staticRoots(query.targets(), opened);
    NodeSet claimed = new NodeSet(snapshot.objects().count());
    roots.stream()
        .filter(root -> root.isStickyClass() || root.thread() == root.object())
        .forEach(root -> claimed.add(root.object()));
    if (snapshot.roots().hasEveryStickyClass(roots)) {
      claimed.addAll(classes);
    }
    NodeSet all = classes.plus(vm.runningThreads());
    return new Anchors(all.intersect(claimed), all.minus(claimed));
  }
}
