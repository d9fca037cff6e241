package dev.heapql.android.leaks;

import static java.util.Objects.requireNonNull;

import dev.heapql.analysis.paths.FoundPath;
import dev.heapql.analysis.paths.PathFinder;
import dev.heapql.analysis.paths.PathQuery;
import dev.heapql.android.ReferenceStates;
import dev.heapql.android.inspection.KnownLeaks;
import dev.heapql.graph.EdgeKind;
import dev.heapql.graph.Graph;
import dev.heapql.graph.NodeSet;
import dev.heapql.graph.Strength;
import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.ClassSet;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.references.Link;
import dev.heapql.model.references.Root;
import dev.heapql.model.threads.Threads;
import dev.heapql.model.trace.Trace;
import dev.heapql.work.Job;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Finds the paths that make objects leaks in their own right: those that pass through no other
 * leak. One thread uses it.
 */
final class LeakSearch {
  /** What these hold on their stacks is about to be collected. */
  private static final Set<String> FINALIZER_THREADS =
      Set.of("Finalizer", "FinalizerDaemon", "FinalizerWatchdogDaemon");

  private final Snapshot snapshot;
  private final HeapObjects objects;
  private final Graph graph;

  /** By identity, as two records may say the same. */
  private final Set<Root> roots = Collections.newSetFromMap(new IdentityHashMap<>());

  private final NodeSet closedEdges;

  LeakSearch(Snapshot snapshot, ExpectedGarbage expected) {
    this.snapshot = snapshot;
    this.objects = snapshot.objects();
    this.graph = snapshot.graph();
    this.closedEdges = new NodeSet(graph.edgeCount());
    roots.addAll(snapshot.roots().all());
    expected.candidates().stream().forEach(candidate -> close(candidate, edge -> true));
    expected.parts().stream()
        .forEach(part -> close(part, edge -> !expected.staysInActivity(part, graph.target(edge))));
    closeFinalizers();
  }

  /** The best open path of strong references to each target that has one. */
  List<FoundPath> strongPaths(NodeSet targets) {
    return paths(targets, closedEdges, Strength.STRONG);
  }

  /** The same for objects that have no such path, as they leak only through other leaks. */
  List<FoundPath> pathsThroughLeaks(NodeSet targets) {
    return paths(targets, new NodeSet(graph.edgeCount()), Strength.STRONG);
  }

  /**
   * The paths that also follow the weak {@code mTarget} of running ObjectAnimators. These read it
   * on every frame, so a collection seldom finds it unused.
   */
  List<FoundPath> animatedPaths(Supplier<NodeSet> targets) {
    NodeSet followed = new NodeSet(objects.count());
    for (int animator : objects.instancesOf("android.animation.ObjectAnimator")) {
      int target = objects.field("mTarget").reference(animator);
      boolean running =
          objects.field("mRunning").isTrue(animator) || objects.field("mStarted").isTrue(animator);
      if (running && target != HeapObjects.NONE) {
        followed.add(target);
      }
    }
    if (followed.isEmpty()) {
      return List.of();
    }
    NodeSet closed = new NodeSet(graph.edgeCount());
    closed.addAll(closedEdges);
    Arrays.stream(objects.instancesOf(ReferenceStates.REFERENCE))
        .filter(reference -> !followed.contains(reference))
        .flatMap(graph::edgesOf)
        .filter(edge -> graph.kind(edge) == EdgeKind.REFERENT)
        .forEach(closed::add);
    return paths(targets.get(), closed, Strength.WEAK);
  }

  /** Closes what the catalogue of known leaks has on a path, and tells whether it has anything. */
  boolean closeKnownLeaks(FoundPath path, KnownLeaks knownLeaks) {
    Root root = requireNonNull(path.root());
    boolean known = knownLeaks.from(root).isPresent();
    if (known) {
      snapshot.roots().of(root.object()).stream()
          .filter(other -> other.kind() == root.kind() && other.thread() == root.thread())
          .forEach(this::closeRoot);
    }
    for (Trace.Step step : path.trace().steps()) {
      Link link = step.link();
      if (link != null && knownLeaks.through(link).isPresent()) {
        closedEdges.add(link.edge());
        known = true;
      }
    }
    return known;
  }

  private List<FoundPath> paths(NodeSet targets, NodeSet closed, Strength through) {
    NodeSet none = new NodeSet(objects.count());
    PathQuery.Origin from = new PathQuery.Origin(Collections.unmodifiableSet(roots), none);
    PathQuery query =
        new PathQuery(from, targets, null, new PathQuery.Marks(none, closed), through);
    return new PathFinder(snapshot, query).best(false);
  }

  private void closeFinalizers() {
    Threads threads = Threads.of(snapshot);
    for (int thread : threads.all()) {
      if (FINALIZER_THREADS.contains(String.valueOf(threads.name(thread)))) {
        closeRoots(root -> root.kind().isLocal() && root.thread() == thread);
      }
    }
    ClassSet daemons =
        snapshot.classes().where(type -> type.name().startsWith("java.lang.Daemons$Finalizer"));
    snapshot
        .links()
        .addEdges(objects, daemons, field -> field.name().equals("finalizingObject"), closedEdges);
  }

  void closeRoots(Predicate<Root> closing) {
    snapshot.roots().all().stream().filter(closing).forEach(this::closeRoot);
  }

  void closeEdge(int edge) {
    closedEdges.add(edge);
  }

  /** A local variable is both a root and an edge from its thread. */
  void closeRoot(Root root) {
    if (roots.remove(root) && root.heldByThread()) {
      close(
          root.thread(),
          edge -> graph.target(edge) == root.object() && graph.kind(edge).isLowPriority());
    }
  }

  void close(int source, IntPredicate closing) {
    Job.checkpoint();
    graph.edgesOf(source).filter(closing).forEach(closedEdges::add);
  }
}
