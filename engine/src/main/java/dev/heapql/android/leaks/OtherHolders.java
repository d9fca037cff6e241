package dev.heapql.android.leaks;

import dev.heapql.analysis.paths.FoundPath;
import dev.heapql.graph.EdgeLookup;
import dev.heapql.graph.Graph;
import dev.heapql.graph.Inbound;
import dev.heapql.graph.Strength;
import dev.heapql.graph.dominators.DominatorTree;
import dev.heapql.model.Snapshot;
import dev.heapql.model.objects.HeapObjects;
import it.unimi.dsi.fastutil.ints.IntArrayFIFOQueue;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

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
        && fixes.stream().noneMatch(fix -> frees(fix.kind(), objectOn(path, fix), target));
  }

  private int objectOn(FoundPath path, Fix fix) {
    boolean isNear = fix.hopsToTarget() <= Math.min(MOST_HOPS_BACK, path.length());
    if (!isNear || dominates(fix.object(), path.target())) {
      return fix.object();
    }
    int counterpart = path.beforeTarget(fix.hopsToTarget());
    HeapObjects objects = snapshot.objects();
    return objects.classOf(counterpart) == objects.classOf(fix.object())
        ? counterpart
        : fix.object();
  }

  private boolean frees(Fix.Kind kind, int object, int target) {
    return switch (kind) {
      case CLEAR_REFERENCE ->
          dominates(object, target) && isHeldOnce.computeIfAbsent(object, this::hasOneHolder);
      case END -> dominates(object, target) || isHeldOnlyByPartsOf(rules.handleOf(object), target);
    };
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
        if (isNew && seen.add(source) && rules.handleOf(source) != handle) {
          pending.enqueue(source);
        }
      }
    }
    return true;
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
    if (!snapshot.reachability().isStrong(node) || !snapshot.reachability().isStrong(other)) {
      return false;
    }
    DominatorTree tree = snapshot.dominatorTree();
    int place = tree.placeOf(node);
    return tree.placeOf(other) >= place && tree.placeOf(other) < tree.endOf(place);
  }
}
