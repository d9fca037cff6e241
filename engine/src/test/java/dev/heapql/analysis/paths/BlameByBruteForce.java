package dev.heapql.analysis.paths;

import static java.util.stream.Collectors.toSet;

import dev.heapql.analysis.paths.ModelHeap.Kind;
import dev.heapql.analysis.paths.ModelHeap.Node;
import dev.heapql.analysis.paths.ModelHeap.Reference;
import dev.heapql.analysis.paths.ModelHeap.Root;
import dev.heapql.testing.RootTag;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The manual's definition of a path from some kinds of root, worked out on a {@link ModelHeap}. */
final class BlameByBruteForce {
  private final List<Node> targets;
  private final List<Node> via;
  private final Set<Node> opened = new HashSet<>();
  private final Set<Node> own = new HashSet<>();
  private final Set<Node> starts = new HashSet<>();
  private final Set<Node> singletons = new HashSet<>();
  private final Set<Node> held = new HashSet<>();

  BlameByBruteForce(ModelHeap heap, Set<RootTag> kinds, List<Node> targets, List<Node> via) {
    this.targets = targets;
    this.via = via;
    opened.addAll(via);
    heap.nodes.stream().filter(node -> node.isLoadedByAny(via)).forEach(opened::add);
    Set<Node> alive = reach(heap.roots.stream().map(Root::node).toList(), node -> true);
    Set<Node> anchors =
        heap.nodes.stream()
            .filter(node -> node.kind == Kind.THREAD || node.kind == Kind.CLASS)
            .filter(alive::contains)
            .filter(node -> !node.isLoadedByAny(targets) && !node.isLoadedByAny(via))
            .collect(toSet());
    for (Root root : heap.roots) {
      if (kinds.contains(root.kind())) {
        starts.add(root.node());
        if (root.thread() == root.node()) {
          own.add(root.node());
        }
      }
    }
    if (kinds.contains(RootTag.STICKY_CLASS)) {
      anchors.stream().filter(node -> node.kind == Kind.CLASS).forEach(own::add);
    }
    starts.addAll(own);
    own.stream()
        .flatMap(node -> node.references.stream())
        .filter(reference -> reference.name().startsWith("static"))
        .forEach(reference -> singletons.add(reference.target()));
    Set<List<Object>> seen = new HashSet<>();
    anchors.stream().filter(node -> !isAvoidedByWays(node)).forEach(node -> hold(node, 0, seen));
  }

  /** The targets that have a path which counts. */
  Set<Node> blamed() {
    Set<List<Object>> seen = new HashSet<>();
    starts.forEach(start -> walk(start, via.isEmpty(), true, seen));
    return targets.stream().filter(target -> seen.contains(List.of(target, true))).collect(toSet());
  }

  boolean isAliveAnyway(Node node) {
    return own.contains(node)
        || held.contains(node)
        || (node.kind != Kind.OBJECT && !opened.contains(node));
  }

  /** What strong references lead to from some nodes, by way of those that pass a test. */
  static Set<Node> reach(Collection<Node> from, Predicate<Node> passable) {
    Set<Node> reached = new HashSet<>(from);
    boolean grew = true;
    while (grew) {
      grew =
          reached.addAll(
              reached.stream()
                  .filter(node -> from.contains(node) || passable.test(node))
                  .flatMap(BlameByBruteForce::referents)
                  .toList());
    }
    return reached;
  }

  private void walk(Node node, boolean passedBefore, boolean first, Set<List<Object>> seen) {
    boolean passed = passedBefore || via.contains(node);
    boolean isNew = seen.add(List.of(node, passed));
    if (first ? leadsOn(node) : isNew && !isAliveAnyway(node)) {
      referents(node).forEach(next -> walk(next, passed, false, seen));
    }
  }

  private boolean leadsOn(Node start) {
    return !isClassOrThread(start) || own.contains(start) || opened.contains(start);
  }

  private void hold(Node node, int singletonsPassed, Set<List<Object>> seen) {
    if (singletonsPassed > 1 || !seen.add(List.of(node, singletonsPassed))) {
      return;
    }
    held.add(node);
    referents(node)
        .filter(next -> !isAvoidedByWays(next))
        .forEach(next -> hold(next, singletonsPassed + (singletons.contains(next) ? 1 : 0), seen));
  }

  private boolean isAvoidedByWays(Node node) {
    return targets.contains(node)
        || opened.contains(node)
        || own.contains(node)
        || (starts.contains(node) && !isClassOrThread(node));
  }

  private static boolean isClassOrThread(Node node) {
    return node.kind == Kind.CLASS || node.kind == Kind.THREAD;
  }

  private static Stream<Node> referents(Node node) {
    return node.references.stream().filter(Reference::strong).map(Reference::target);
  }
}
