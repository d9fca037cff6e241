package dev.heapql.android.leaks;

import dev.heapql.analysis.paths.FoundPath;
import dev.heapql.graph.EdgeLookup;
import dev.heapql.graph.Graph;
import dev.heapql.graph.Inbound;
import dev.heapql.graph.Strength;
import dev.heapql.model.Snapshot;
import dev.heapql.model.objects.HeapObjects;
import it.unimi.dsi.fastutil.ints.IntArrayFIFOQueue;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** Tells whether a leak would outlive the fix of its suspect. Any number of threads may use it. */
final class OtherHolders {
  /** A fix further than this from its leak is taken to be one that all paths of a shape share. */
  private static final int MOST_HOPS_BACK = 64;

  /** The parts of one mechanism are close to what they hold. A wider search has left them. */
  private static final int MOST_REFERRERS_SEARCHED = 2000;

  private final Snapshot snapshot;
  private final Graph graph;
  private final LeakRules rules;

  /** Many leaks may be behind one object, and each of them may refer back to it. */
  private final Map<Integer, Boolean> isHeldOnce = new ConcurrentHashMap<>();

  OtherHolders(Snapshot snapshot, LeakRules rules) {
    this.snapshot = snapshot;
    this.graph = snapshot.graph();
    this.rules = rules;
  }

  /** The fixes may be those of another path of the same shape. */
  boolean exist(FoundPath path, List<Fix> fixes) {
    int target = path.target();
    return snapshot.reachability().isStrong(target)
        && fixes.stream().noneMatch(fix -> frees(fix, path));
  }

  private int objectOn(FoundPath path, int object, int hopsToTarget) {
    boolean isNear = hopsToTarget <= Math.min(MOST_HOPS_BACK, path.length());
    if (!isNear || dominates(object, path.target())) {
      return object;
    }
    int counterpart = path.beforeTarget(hopsToTarget);
    HeapObjects objects = snapshot.objects();
    return objects.classOf(counterpart) == objects.classOf(object) ? counterpart : object;
  }

  private boolean frees(Fix fix, FoundPath path) {
    int target = path.target();
    Fix.Element element = fix.element();
    if (element != null
        && !dominates(objectOn(path, element.object(), element.hopsToTarget()), target)) {
      return false;
    }
    int object = objectOn(path, fix.object(), fix.hopsToTarget());
    return switch (fix.kind()) {
      case CLEAR_REFERENCE ->
          dominates(object, target) && isHeldOnce.computeIfAbsent(object, this::hasOneHolder);
      case REMOVE_ELEMENT -> dominates(object, target);
      case END ->
          (dominates(object, target) && !isLinkOfQueue(object))
              || isHeldOnlyByPartsOf(rules.handleOf(object), target);
    };
  }

  /** A queued message dominates those after it, but they stay when it is taken out. */
  private boolean isLinkOfQueue(int object) {
    return IntStream.range(graph.firstEdge(object), graph.endEdge(object))
        .anyMatch(edge -> arePeers(object, graph.target(edge)));
  }

  private boolean arePeers(int one, int other) {
    HeapObjects objects = snapshot.objects();
    return one != other
        && objects.asClass(one) == null
        && objects.classOf(one) == objects.classOf(other);
  }

  /** Whether only one reference leads to an object from outside what it dominates. */
  private boolean hasOneHolder(int object) {
    Inbound inbound = snapshot.inbound();
    int holders = 0;
    int previous = HeapObjects.NONE;
    for (int at = inbound.first(object); at < inbound.end(object) && holders < 2; at++) {
      int source = inbound.source(at);
      if (source != previous) {
        holders += referencesFrom(source, object);
      }
      previous = source;
    }
    return holders < 2;
  }

  /** Searches backwards for a root, but not through what ends with a handle. */
  private boolean isHeldOnlyByPartsOf(int handle, int target) {
    Inbound inbound = snapshot.inbound();
    IntSet seen = new IntOpenHashSet(new int[] {target});
    IntArrayFIFOQueue pending = new IntArrayFIFOQueue();
    pending.enqueue(target);
    while (!pending.isEmpty()) {
      int held = pending.dequeueInt();
      for (int at = inbound.first(held); at < inbound.end(held); at++) {
        int source = inbound.source(at);
        if (source == graph.superRoot() || seen.size() > MOST_REFERRERS_SEARCHED) {
          return false;
        }
        boolean isNew = !dominates(target, source) && referencesFrom(source, held) > 0;
        if (!isNew) {
          continue;
        }
        boolean ends = rules.handleOf(source) == handle || runsPartOf(handle, source);
        if (ends && held != target && arePeers(source, held)) {
          // The queue closes up, and keeps what has another handle.
          return false;
        }
        if (seen.add(source) && !ends) {
          pending.enqueue(source);
        }
      }
    }
    return true;
  }

  /** A thread ends with its task, and so do its local variables. */
  private boolean runsPartOf(int handle, int source) {
    HeapObjects objects = snapshot.objects();
    if (!objects.classOf(source).isA("java.lang.Thread")) {
      return false;
    }
    int task = Signer.taskOf(objects, source);
    return task != HeapObjects.NONE && rules.handleOf(task) == handle;
  }

  private int referencesFrom(int source, int held) {
    if (source == graph.superRoot()) {
      return 1;
    }
    if (!snapshot.reachability().isStrong(source) || dominates(held, source)) {
      return 0;
    }
    EdgeLookup edges = snapshot.edgeLookup();
    int count = 0;
    for (int edge = edges.first(source, held);
        edge != EdgeLookup.NONE;
        edge = edges.next(source, edge)) {
      count += graph.strength(source, edge) == Strength.STRONG ? 1 : 0;
    }
    return count;
  }

  private boolean dominates(int node, int other) {
    return snapshot.reachability().isStrong(node)
        && snapshot.reachability().isStrong(other)
        && snapshot.dominatorTree().dominates(node, other);
  }
}
