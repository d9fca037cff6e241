package dev.heapql.model.trace;

import dev.heapql.graph.EdgeFilter;
import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.store.LongColumn;
import dev.heapql.work.Job;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Finds the class at which a trace from a root starts: that of the last static field on the path.
 * The path to that class only shows that it is loaded, which explains nothing.
 */
public final class StaticStarts {
  /** The index for a path on which no static field matters. */
  public static final int NONE = -1;

  private final Snapshot snapshot;
  private final HeapObjects objects;
  private final ClassObjects classObjects;
  private final Hops hops;
  private final EdgeFilter allowed;

  /** By a class and the object after it. Millions of paths may share one static field. */
  private final Map<Long, Boolean> known = new ConcurrentHashMap<>();

  /** For paths that follow the references which a filter allows. */
  public StaticStarts(Snapshot snapshot, EdgeFilter allowed) {
    this.snapshot = snapshot;
    this.objects = snapshot.objects();
    this.classObjects = ClassObjects.of(snapshot);
    this.hops = Hops.of(snapshot);
    this.allowed = allowed;
  }

  /** The index of that class among the nodes of a path, or {@link #NONE}. */
  public int indexIn(int[] nodes) {
    int target = nodes[nodes.length - 1];
    for (int at = nodes.length - 2; at >= 0; at--) {
      Job.checkpoint(at);
      if (isStaticField(nodes[at], nodes[at + 1]) && !isLoadedBy(nodes[at], target)) {
        return at;
      }
    }
    return NONE;
  }

  /**
   * Whether a hop is a static field. One of a weakly held class is no stronger than the path to it.
   */
  public boolean isStaticField(int source, int next) {
    if (!classObjects.contains(source)) {
      return false;
    }
    long hop = LongColumn.pair(source, next);
    Boolean isStatic = known.get(hop);
    return isStatic != null ? isStatic : computeOnce(source, next, hop);
  }

  private boolean computeOnce(int source, int next, long hop) {
    boolean isStatic =
        snapshot.reachability().isStrong(source)
            && hops.hop(source, next, allowed).role == Hop.Role.STATIC;
    known.put(hop, isStatic);
    return isStatic;
  }

  /** A class does not explain its own loader, since each keeps the other alive. */
  public boolean isLoadedBy(int classObject, int loader) {
    HeapClass type = objects.asClass(classObject);
    return type != null && type.loader() == loader;
  }
}
