package dev.heapql.android.leaks;

import dev.heapql.analysis.paths.FoundPath;
import dev.heapql.analysis.paths.PathFinder;
import dev.heapql.analysis.paths.PathQuery;
import dev.heapql.graph.NodeSet;
import dev.heapql.graph.Strength;
import dev.heapql.model.Snapshot;
import dev.heapql.work.Amounts;
import dev.heapql.work.Job;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The objects that should have been collected too, but leak only through some other leak. */
final class SecondaryLeaks {
  private static final int MOST_CLASSES_NAMED = 3;

  /** For each leak that has any: how many there are of each class. */
  private final Map<Integer, Map<String, Integer>> byLeak = new HashMap<>();

  private final int total;

  /** One that several leaks hold goes to the nearest. */
  SecondaryLeaks(Snapshot snapshot, ExpectedGarbage expected, LeakPaths paths) {
    NodeSet leaks = paths.targets();
    Strength weakest = paths.followsWeakReferences() ? Strength.WEAK : Strength.STRONG;
    int[] others =
        expected.candidates().stream()
            .filter(id -> !leaks.contains(id) && snapshot.reachability().of(id).isAtLeast(weakest))
            .toArray();
    PathQuery fromLeaks =
        new PathQuery(
            new PathQuery.Origin(Set.of(), leaks),
            NodeSet.of(snapshot.objects().count(), others),
            null,
            null,
            Strength.STRONG);
    List<FoundPath> found =
        leaks.isEmpty() ? List.of() : new PathFinder(snapshot, fromLeaks).best(false);
    for (FoundPath path : found) {
      Job.checkpoint();
      String className = snapshot.objects().classOf(path.target()).simpleName();
      byLeak
          .computeIfAbsent(path.start(), leak -> new TreeMap<>())
          .merge(className, 1, Integer::sum);
    }
    this.total = found.size();
  }

  int total() {
    return total;
  }

  int countIn(int leak) {
    return byLeak.getOrDefault(leak, Map.of()).values().stream().mapToInt(Integer::intValue).sum();
  }

  /** As in {@code 2 CartFragment, 1 MapFragment}. */
  String describe(int leak) {
    Map<String, Integer> counts = byLeak.getOrDefault(leak, Map.of());
    return counts.entrySet().stream()
        .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
        .limit(MOST_CLASSES_NAMED)
        .map(count -> Amounts.count(count.getValue()) + " " + count.getKey())
        .collect(Collectors.joining(", ", "", counts.size() > MOST_CLASSES_NAMED ? ", …" : ""));
  }
}
