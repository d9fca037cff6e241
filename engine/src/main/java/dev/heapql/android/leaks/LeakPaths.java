package dev.heapql.android.leaks;

import dev.heapql.analysis.paths.FoundPath;
import dev.heapql.android.inspection.KnownLeaks;
import dev.heapql.graph.NodeSet;
import dev.heapql.model.Snapshot;
import dev.heapql.work.Job;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.RandomAccess;
import java.util.Set;

/** A path for each leak. There may be millions, so none has an object until it is read. */
final class LeakPaths extends AbstractList<FoundPath> implements RandomAccess {
  private final int objectCount;
  private final LeakSearch search;
  private final List<FoundPath> strong;
  private final List<FoundPath> animated;
  private final List<FoundPath> unfolded;

  /** By target: a path to take in place of one through a known or accepted leak. */
  private final Map<Integer, FoundPath> detours = new HashMap<>();

  LeakPaths(Snapshot snapshot, ExpectedGarbage expected) {
    this.objectCount = snapshot.objects().count();
    this.search = new LeakSearch(snapshot, expected);
    this.strong = search.strongPaths(expected.candidates());
    this.animated = search.animatedPaths(() -> expected.candidates().minus(targetsOf(strong)));
    NodeSet sought = NodeSet.of(objectCount, expected.sought().toArray());
    this.unfolded =
        sought.isEmpty()
            ? List.of()
            : search.pathsThroughLeaks(sought.minus(targetsOf(strong)).minus(targetsOf(animated)));
  }

  /** A leak of the framework's must not hide one that the app can fix. */
  void avoid(KnownLeaks knownLeaks) {
    if (knownLeaks.isEmpty()) {
      return;
    }
    List<FoundPath> known = closeKnownLeaks(knownLeaks);
    while (!known.isEmpty()) {
      List<FoundPath> others = search.strongPaths(targetsOf(known));
      known = new ArrayList<>();
      for (FoundPath path : others) {
        if (search.closeKnownLeaks(path, knownLeaks)) {
          known.add(path);
        } else {
          detours.put(path.target(), path);
        }
      }
    }
  }

  /** Shows a leak by this path from now on. */
  void detour(FoundPath path) {
    detours.put(path.target(), path);
  }

  LeakSearch search() {
    return search;
  }

  /** Among many paths, one that is no known leak speaks for all of its shape. */
  private List<FoundPath> closeKnownLeaks(KnownLeaks knownLeaks) {
    boolean areFew = Representatives.areFew(strong);
    Set<String> unknownShapes = new HashSet<>();
    List<FoundPath> known = new ArrayList<>();
    for (FoundPath path : strong) {
      Job.checkpoint();
      if (!areFew && unknownShapes.contains(path.shape())) {
        continue;
      }
      if (search.closeKnownLeaks(path, knownLeaks)) {
        known.add(path);
      } else if (!areFew) {
        unknownShapes.add(path.shape());
      }
    }
    return known;
  }

  boolean followsWeakReferences() {
    return !animated.isEmpty();
  }

  NodeSet targets() {
    return targetsOf(this);
  }

  @Override
  public FoundPath get(int index) {
    int pastStrong = index - strong.size();
    FoundPath path;
    if (pastStrong < 0) {
      path = strong.get(index);
    } else if (pastStrong < animated.size()) {
      path = animated.get(pastStrong);
    } else {
      path = unfolded.get(pastStrong - animated.size());
    }
    return detours.getOrDefault(path.target(), path);
  }

  @Override
  public int size() {
    return strong.size() + animated.size() + unfolded.size();
  }

  private NodeSet targetsOf(List<FoundPath> paths) {
    return NodeSet.of(objectCount, paths.stream().mapToInt(FoundPath::target).toArray());
  }
}
