package dev.heapql.analysis.findings;

import dev.heapql.analysis.growth.Growth;
import dev.heapql.model.Snapshot;
import dev.heapql.work.Amounts;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Sums up, for each cause, what has grown since a baseline. */
public final class GrowthFindings {
  private static final long LEAST_BYTES = 64 << 10;
  private static final long LEAST_PROBLEM_BYTES = 4 << 20;

  /** The shares of the later heap that a note and a problem have gained. */
  private static final double NOTE_SHARE = 0.02;

  private static final double PROBLEM_SHARE = 0.1;

  /** Finding a change's cause takes a walk, and the small changes are very many. */
  private static final int MOST_CHANGES = 1000;

  private final long heapBytes;

  private GrowthFindings(long heapBytes) {
    this.heapBytes = heapBytes;
  }

  public static List<Finding> between(Snapshot baseline, Snapshot current) {
    Map<String, List<Growth.Change>> byCause = new LinkedHashMap<>();
    List<Growth.Change> changes = Growth.between(baseline, current, false);
    for (Growth.Change change : changes.subList(0, Math.min(MOST_CHANGES, changes.size()))) {
      String cause = change.cause();
      if (cause != null) {
        byCause.computeIfAbsent(cause, absent -> new ArrayList<>()).add(change);
      }
    }
    GrowthFindings findings = new GrowthFindings(current.dominators().total());
    return byCause.entrySet().stream()
        .map(cause -> findings.finding(cause.getKey(), cause.getValue()))
        .filter(findings::isWorthTelling)
        .toList();
  }

  private boolean isWorthTelling(Finding finding) {
    return finding.bytes() >= Math.max(LEAST_BYTES, NOTE_SHARE * heapBytes);
  }

  /** The changes come largest first. */
  private Finding finding(String cause, List<Growth.Change> changes) {
    long gained = changes.stream().mapToLong(Growth.Change::shallowDelta).sum();
    Growth.Change largest = changes.get(0);
    String summary =
        "What %s holds has grown by %s since the baseline, above all in %s, from %s to %s. Check that it is bounded."
            .formatted(
                cause,
                Amounts.bytes(gained),
                largest.className(),
                Amounts.count(largest.count() - largest.countDelta()),
                Amounts.count(largest.count(), "object", "objects"));
    return new Finding(
        Severity.problemIf(gained >= Math.max(LEAST_PROBLEM_BYTES, PROBLEM_SHARE * heapBytes)),
        FindingKind.GROWTH.name(),
        summary,
        cause,
        gained,
        largest.example(),
        "growth() limit 20");
  }
}
