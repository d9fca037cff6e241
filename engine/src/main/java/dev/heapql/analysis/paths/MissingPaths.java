package dev.heapql.analysis.paths;

import dev.heapql.graph.NodeSet;
import dev.heapql.graph.Strength;
import dev.heapql.model.Snapshot;
import dev.heapql.work.Amounts;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Explains why some targets of a query have no path. */
record MissingPaths(Snapshot snapshot, PathQuery query) {
  /** Says how many targets have none of these paths, and why. Empty if all have one. */
  String describe(List<FoundPath> paths) {
    NodeSet targets = query.targets();
    if (paths.size() == targets.size()) {
      return "";
    }
    NodeSet found =
        NodeSet.of(
            snapshot.objects().count(), paths.stream().mapToInt(FoundPath::target).toArray());
    Map<String, Integer> reasons = new TreeMap<>();
    targets.stream()
        .filter(target -> !found.contains(target))
        .forEach(target -> reasons.merge(reasonFor(target), 1, Integer::sum));
    String counts =
        reasons.entrySet().stream()
            .map(reason -> Amounts.count(reason.getValue()) + " " + reason.getKey())
            .collect(Collectors.joining(", "));
    return "no path to %s of %s targets: %s"
        .formatted(
            Amounts.count(targets.size() - found.size()), Amounts.count(targets.size()), counts);
  }

  private String reasonFor(int target) {
    Strength held = snapshot.reachability().of(target);
    if (held.isAtLeast(query.through())) {
      return howElseHeld();
    }
    return switch (held) {
      case SOFT -> "only softly reachable";
      case WEAK -> "only weakly reachable";
      case FINALIZER -> "waiting for finalization";
      case PHANTOM -> "only phantom reachable";
      default -> "with no recorded root";
    };
  }

  private String howElseHeld() {
    if (query.via() != null) {
      return "held in other ways";
    }
    if (query.avoiding() == null) {
      return "held by other roots";
    }
    return "held only through what is avoided"
        + (query.from() == null ? "" : ", or by other roots");
  }
}
