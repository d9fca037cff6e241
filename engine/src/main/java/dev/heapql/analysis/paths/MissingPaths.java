package dev.heapql.analysis.paths;

import dev.heapql.graph.NodeSet;
import dev.heapql.graph.Strength;
import dev.heapql.model.Snapshot;
import dev.heapql.work.Amounts;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;

/** Explains why some targets of a query have no path. */
record MissingPaths(Snapshot snapshot, PathQuery query) {
  /**
   * Says how many targets have none of these paths, and why. Empty if all have one.
   *
   * @param unbarred the text of a query that shows the targets which barriers have left out
   */
  String describe(List<FoundPath> paths, String unbarred) {
    NodeSet targets = query.targets();
    if (paths.size() == targets.size()) {
      return "";
    }
    NodeSet missing = targets.minus(targetsOf(paths));
    NodeSet barred = barredAmong(missing);
    Map<String, Integer> reasons = new TreeMap<>();
    missing.minus(barred).stream()
        .forEach(target -> reasons.merge(reasonFor(target), 1, Integer::sum));
    StringJoiner counts = new StringJoiner(", ");
    reasons.forEach((reason, count) -> counts.add(Amounts.count(count) + " " + reason));
    if (!barred.isEmpty()) {
      counts.add(
          "%s %s. To see those: %s".formatted(Amounts.count(barred.size()), howBarred(), unbarred));
    }
    return "no path to %s of %s targets: %s"
        .formatted(Amounts.count(missing.size()), Amounts.count(targets.size()), counts);
  }

  /** The targets that would have a path but for the barriers. */
  private NodeSet barredAmong(NodeSet missing) {
    return targetsOf(
        query.hasBarriers()
            ? new PathFinder(snapshot, query.withoutBlaming().withTargets(missing)).best(false)
            : List.of());
  }

  private NodeSet targetsOf(List<FoundPath> paths) {
    return NodeSet.of(
        snapshot.objects().count(), paths.stream().mapToInt(FoundPath::target).toArray());
  }

  private String howBarred() {
    return query.blamesRoots()
        ? "reached only through what is alive anyway"
        : "reached only through a class or a loader";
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
