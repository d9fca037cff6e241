package dev.heapql.android.leaks;

import static dev.heapql.model.objects.HeapObjects.NONE;
import static java.util.Objects.requireNonNull;

import dev.heapql.analysis.paths.FoundPath;
import dev.heapql.android.accepted.SignedCause;
import dev.heapql.android.inspection.KnownLeaks;
import dev.heapql.graph.EdgeLookup;
import dev.heapql.graph.Graph;
import dev.heapql.graph.NodeSet;
import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.references.Link;
import dev.heapql.model.references.Root;
import dev.heapql.model.threads.Threads;
import dev.heapql.model.trace.Trace;
import dev.heapql.work.Job;
import it.unimi.dsi.fastutil.ints.IntIntPair;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;

/**
 * Finds the causes of leaks, in rounds. Each round cuts the paths that the last one found, as their
 * fixes would, and searches again. The cut is close to the leaked object: one nearer to the root
 * would also free the other listeners in a list, and so hide a new one.
 */
final class CauseSearch {
  /** A cause that is found this often for one object is cut for all holders of its class. */
  private static final int MOST_REPEATS = 8;

  private final Snapshot snapshot;
  private final HeapObjects objects;
  private final Graph graph;
  private final LeakSearch search;
  private final KnownLeaks knownLeaks;
  private final IntUnaryOperator hostOf;
  private final Map<Explained.Key, Integer> timesFound = new HashMap<>();

  /** The holder on the path by which a cause was last found. */
  private final Map<Explained.Key, Integer> lastHolders = new HashMap<>();

  /** Pairs of a leaked object and a mechanism that was found to hold it. */
  private final Set<IntIntPair> mechanisms = new HashSet<>();

  /**
   * A path, and its cause.
   *
   * @param cut fixes it, for the searches to come
   * @param holder the object that refers to what leaks, or {@code NONE} if a root does
   * @param keeper the object whose reference is cut, or {@code NONE} if a root is
   * @param kept the object that the cut reference leads to
   * @param mechanism the library's object that has what leaks, or a callback, in a field; or {@code
   *     NONE}
   */
  record Explained(
      FoundPath path,
      SignedCause cause,
      Runnable cut,
      int holder,
      int keeper,
      int kept,
      int mechanism) {
    record Key(int target, SignedCause cause) {}
  }

  CauseSearch(
      Snapshot snapshot, LeakSearch search, KnownLeaks knownLeaks, IntUnaryOperator hostOf) {
    this.snapshot = snapshot;
    this.objects = snapshot.objects();
    this.graph = snapshot.graph();
    this.search = search;
    this.knownLeaks = knownLeaks;
    this.hostOf = hostOf;
  }

  /** The cause of each of these paths. */
  List<Explained> explain(List<FoundPath> paths, LeakExplainer explainer) {
    boolean areFew = Representatives.areFew(paths);
    Map<String, SignedCause> byShape = new HashMap<>();
    List<Explained> round = new ArrayList<>();
    for (FoundPath path : paths) {
      Job.checkpoint();
      round.add(areFew ? explainSingly(path, explainer) : explainByShape(path, explainer, byShape));
    }
    return round;
  }

  /** Cuts these paths, and gives the next ones to their targets. It is empty if there are none. */
  List<Explained> next(List<Explained> last, Function<List<FoundPath>, LeakExplainer> explainers) {
    if (timesFound.isEmpty()) {
      cutPassingLocals();
    }
    cut(last);
    NodeSet targets = targetsOf(last.stream().map(Explained::path).toList());
    List<FoundPath> paths = new ArrayList<>();
    while (!targets.isEmpty()) {
      NodeSet sought = targets;
      List<FoundPath> strong = search.strongPaths(sought);
      paths.addAll(search.animatedPaths(() -> sought.minus(targetsOf(strong))));
      // A fault of the platform is nothing that the app could fix as well.
      List<FoundPath> known = new ArrayList<>();
      strong.forEach(path -> (isKnown(path) ? known : paths).add(path));
      targets = targetsOf(known);
    }
    return paths.isEmpty() ? List.of() : explain(paths, explainers.apply(paths));
  }

  /**
   * Whether it is the first time that a cause is found for an object. One subscription is one
   * cause, however many of its fields lead there.
   */
  boolean isFirst(Explained found) {
    return !timesFound.containsKey(keyOf(found))
        && !mechanisms.contains(IntIntPair.of(found.path().target(), found.mechanism()));
  }

  /**
   * What the main thread, or the one that takes the dump, has in its locals is there for a moment,
   * and in one build and not the next. It is no further cause.
   */
  private void cutPassingLocals() {
    Threads threads = Threads.of(snapshot.withSecrets());
    IntSet passing = new IntOpenHashSet();
    for (int thread : threads.all()) {
      boolean isDumping =
          threads.innermostMethods(thread, 1).stream()
              .anyMatch(method -> method.endsWith(".dumpHeap0"));
      if (isDumping || "main".equals(threads.name(thread))) {
        passing.add(thread);
      }
    }
    search.closeRoots(root -> root.kind().isLocal() && passing.contains(root.thread()));
  }

  private boolean isKnown(FoundPath path) {
    return !knownLeaks.isEmpty() && search.closeKnownLeaks(path, knownLeaks);
  }

  private Explained explainSingly(FoundPath path, LeakExplainer explainer) {
    Root root = requireNonNull(path.root());
    LeakExplainer.Explanation explanation = explainer.explain(path);
    SignedCause cause = Signer.sign(snapshot, root, explanation);
    List<Trace.Step> suspects =
        explanation.trace().steps().stream().filter(Trace.Step::suspect).toList();
    boolean blamesThread = explanation.cause().pattern().equals(LeakPattern.RUNNING_THREAD);
    List<Trace.Step> steps = explanation.trace().steps();
    int cutAt = suspects.isEmpty() ? 0 : stepToCut(steps, explanation.blamed());
    Trace.Step step = steps.get(cutAt);
    boolean isCapturedByThread = !suspects.isEmpty() && step.object() == root.thread();
    Runnable cut =
        () -> {
          if (isCapturedByThread) {
            // The runtime has many ways to a running thread, and they are all one cause.
            search.close(step.object(), edge -> true);
          } else if (cutAt == 0) {
            cutRoot(root);
          } else {
            cutStep(step);
          }
          if (blamesThread && root.thread() != NONE) {
            // Which locals are live depends on the compilers, and all end with their thread.
            search.closeRoots(other -> other.kind().isLocal() && other.thread() == root.thread());
          }
        };
    int holder = suspects.isEmpty() ? NONE : holderIn(suspects.get(suspects.size() - 1));
    int keeper = cutAt == 0 ? NONE : holderIn(step);
    boolean isInMechanism = step.suspect() && isPlainField(step) && !isLandmark(step);
    return new Explained(
        path, cause, cut, holder, keeper, step.object(), isInMechanism ? keeper : NONE);
  }

  /** Without the trace of each path, which may be as long as there are paths. */
  private Explained explainByShape(
      FoundPath path, LeakExplainer explainer, Map<String, SignedCause> byShape) {
    Root root = requireNonNull(path.root());
    int holder = path.beforeTarget(1);
    SignedCause cause =
        byShape.computeIfAbsent(
            path.shape() + (holder == NONE ? "" : Signer.siteOf(snapshot, holder)),
            shape -> Signer.sign(snapshot, root, explainer.explain(path)));
    Runnable cut = holder == NONE ? () -> cutRoot(root) : () -> cutBetween(holder, path.target());
    return new Explained(path, cause, cut, holder, holder, path.target(), NONE);
  }

  private void cut(List<Explained> round) {
    Map<HeapClass, IntSet> targetsByHolder = new HashMap<>();
    for (Explained found : round) {
      found.cut().run();
      if (found.mechanism() != NONE) {
        mechanisms.add(IntIntPair.of(found.path().target(), found.mechanism()));
      }
      int times = timesFound.merge(keyOf(found), 1, Integer::sum);
      Integer lastHolder = lastHolders.put(keyOf(found), found.holder());
      if (times < MOST_REPEATS || found.holder() == NONE) {
        continue;
      }
      boolean isSameCallback = lastHolder != null && lastHolder == found.holder();
      if (isSameCallback && found.keeper() != NONE && found.keeper() != found.holder()) {
        // One callback that was posted many times may have holders of other kinds too.
        targetsByHolder
            .computeIfAbsent(objects.classOf(found.keeper()), type -> new IntOpenHashSet())
            .add(found.kept());
      } else {
        targetsByHolder
            .computeIfAbsent(objects.classOf(found.holder()), type -> new IntOpenHashSet())
            .add(found.path().target());
      }
    }
    targetsByHolder.forEach(this::cutFromInstances);
  }

  /** A listener that was registered a thousand times must not take a thousand searches. */
  private void cutFromInstances(HeapClass type, IntSet targets) {
    for (int holder : objects.instancesOf(snapshot.classes().where(type::equals))) {
      search.close(
          holder,
          edge ->
              targets.contains(graph.target(edge))
                  || targets.contains(hostOf.applyAsInt(graph.target(edge))));
    }
  }

  /**
   * The step by which the path comes to what a fix lets go of, or 0 if a root has that. What a
   * lambda or inner class captures cannot be cleared, and a listener or a task is taken out whole.
   * Their own references stay, so that their other holders are found.
   */
  private int stepToCut(List<Trace.Step> steps, int blamed) {
    int at = steps.size() - 1;
    while (!steps.get(at).suspect()) {
      at--;
    }
    if (at == blamed + 1 && isPlainField(steps.get(at)) && isLandmark(steps.get(at))) {
      return blamed;
    }
    while (steps.get(at).suspect() && isCapture(steps.get(at))) {
      at--;
    }
    return at;
  }

  private static boolean isPlainField(Trace.Step step) {
    return linkOf(step).field() != null && step.nodes().size() == 2;
  }

  private boolean isCapture(Trace.Step step) {
    Field field = linkOf(step).field();
    return field != null
        && !field.isStatic()
        && (Signer.isGenerated(field.owner()) || !field.capture().isEmpty());
  }

  private boolean isLandmark(Trace.Step step) {
    Field field = linkOf(step).field();
    return field != null && Signer.isLandmark(snapshot, field);
  }

  /** Of a step through a collection, only the element is removed. */
  private void cutStep(Trace.Step step) {
    if (isPlainField(step)) {
      search.closeEdge(linkOf(step).edge());
    } else {
      cutBetween(holderIn(step), step.object());
    }
  }

  private void cutBetween(int source, int target) {
    EdgeLookup edges = snapshot.edgeLookup();
    for (int edge = edges.first(source, target);
        edge != EdgeLookup.NONE;
        edge = edges.next(source, edge)) {
      search.closeEdge(edge);
    }
  }

  private void cutRoot(Root root) {
    snapshot.roots().of(root.object()).stream()
        .filter(other -> other.kind() == root.kind() && other.thread() == root.thread())
        .forEach(search::closeRoot);
  }

  private static int holderIn(Trace.Step step) {
    return step.nodes().getInt(step.nodes().size() - 2);
  }

  private static Link linkOf(Trace.Step step) {
    return requireNonNull(step.link());
  }

  private static Explained.Key keyOf(Explained found) {
    return new Explained.Key(found.path().target(), found.cause());
  }

  private NodeSet targetsOf(List<FoundPath> paths) {
    return NodeSet.of(objects.count(), paths.stream().mapToInt(FoundPath::target).toArray());
  }
}
