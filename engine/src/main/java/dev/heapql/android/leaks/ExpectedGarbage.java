package dev.heapql.android.leaks;

import dev.heapql.android.WatchedObjects;
import dev.heapql.graph.NodeSet;
import dev.heapql.model.Snapshot;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.work.Job;
import java.util.stream.IntStream;

/**
 * The objects that should have been garbage collected. The views, windows and contexts of a
 * destroyed Activity are its <i>parts</i>: whatever holds one holds the Activity, and that is the
 * leak to report.
 */
final class ExpectedGarbage {
  private final Lifecycle lifecycle;
  private final NodeSet candidates;
  private final NodeSet parts;

  ExpectedGarbage(Snapshot snapshot, Lifecycle lifecycle) {
    this.lifecycle = lifecycle;
    this.candidates = new NodeSet(snapshot.objects().count());
    this.parts = new NodeSet(snapshot.objects().count());
    WatchedObjects watched = WatchedObjects.of(snapshot);
    watched.all().forEach(candidates::add);
    NodeSet destroyed = lifecycle.allDestroyed();
    destroyed.stream()
        .forEach(
            id -> {
              Job.checkpoint();
              int host = lifecycle.hostOf(id);
              boolean part =
                  host != HeapObjects.NONE
                      && host != id
                      && destroyed.contains(host)
                      && !watched.contains(id);
              if (part) {
                parts.add(id);
              } else if (!lifecycle.mayLinger(id)) {
                candidates.add(id);
              }
            });
  }

  /** Those that can be leaks themselves. */
  NodeSet candidates() {
    return candidates;
  }

  /** The candidates that are asked for by their class. */
  IntStream sought() {
    return candidates.stream().filter(lifecycle::isSought);
  }

  NodeSet parts() {
    return parts;
  }

  /** Whether a reference from a part leads to its Activity, or to another of its parts. */
  boolean staysInActivity(int part, int target) {
    return lifecycle.hostOf(target) == lifecycle.hostOf(part);
  }
}
