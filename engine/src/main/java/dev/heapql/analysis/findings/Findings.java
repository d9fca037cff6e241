package dev.heapql.analysis.findings;

import dev.heapql.analysis.blame.Blame;
import dev.heapql.model.Conclusion;
import dev.heapql.model.Snapshot;
import dev.heapql.model.objects.HeapObjects;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Ranks the findings of all analyses, so that each cause has one row and the worst comes first. */
public final class Findings {
  /** What the findings make of secrets. */
  public static final List<Conclusion> CONCLUSIONS =
      List.of(HeapUsage.TELLS_LIMIT, OutOfMemoryTraces.THROWN_EARLIER);

  private static final Comparator<Finding> LARGEST_FIRST =
      Comparator.<Finding>comparingLong(finding -> -finding.bytes())
          .thenComparing(Finding::kind)
          .thenComparingInt(Finding::object);

  private final Blame blame;
  private final HeapUsage usage;

  /** The order of findings of one severity. */
  private enum Tier {
    /** It says what went wrong with about as much memory as the largest suspect has. */
    DIAGNOSIS,
    /** It is not about memory, as a deadlock is not, and there is memory to spare. */
    STANDSTILL,
    OTHER
  }

  public Findings(Snapshot snapshot) {
    this.blame = new Blame(snapshot);
    this.usage = HeapUsage.of(snapshot);
  }

  /**
   * Merges two sorts of finding.
   *
   * @param diagnoses those that say what went wrong, such as a backed-up executor
   * @param suspects those that only say where memory is. One that a diagnosis explains is left out
   */
  public List<Finding> rank(List<Finding> diagnoses, List<Finding> suspects) {
    List<Finding> unexplained =
        suspects.stream()
            .filter(suspect -> diagnoses.stream().noneMatch(each -> explains(each, suspect)))
            .toList();
    List<Finding> ranked = new ArrayList<>(unexplained);
    for (Finding diagnosis : diagnoses) {
      boolean explainsProblem =
          suspects.stream().anyMatch(each -> each.isProblem() && explains(diagnosis, each));
      ranked.add(explainsProblem ? diagnosis.withSeverity(Severity.PROBLEM) : diagnosis);
    }

    long largestSuspect = unexplained.stream().mapToLong(Finding::bytes).max().orElse(0);
    ranked.sort(
        Comparator.comparing(Finding::severity)
            .thenComparing(finding -> tierOf(finding, largestSuspect))
            .thenComparing(LARGEST_FIRST));
    return ranked;
  }

  private Tier tierOf(Finding finding, long largestSuspect) {
    if (finding.bytes() == 0) {
      return finding.isProblem() && !usage.isNearlyFull() ? Tier.STANDSTILL : Tier.OTHER;
    }
    boolean rivalsSuspects = 2 * finding.bytes() >= largestSuspect;
    return rivalsSuspects && !finding.is(FindingKind.SUSPECT) ? Tier.DIAGNOSIS : Tier.OTHER;
  }

  /** A small diagnosis does not explain a large suspect, even if it lies within it. */
  private boolean explains(Finding diagnosis, Finding suspect) {
    if (diagnosis.holder() != null && diagnosis.holder().equals(suspect.holder())) {
      return 2 * diagnosis.bytes() >= suspect.bytes();
    }
    return !diagnosis.isOffHeap()
        && 2 * diagnosis.bytes() >= suspect.bytes()
        && (leadsTo(diagnosis.object(), suspect.object())
            || leadsTo(suspect.object(), diagnosis.object()));
  }

  private boolean leadsTo(int outer, int inner) {
    return inner != HeapObjects.NONE && blame.ancestorsOf(inner).anyMatch(id -> id == outer);
  }
}
