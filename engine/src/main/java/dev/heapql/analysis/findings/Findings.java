package dev.heapql.analysis.findings;

import dev.heapql.analysis.blame.Blame;
import dev.heapql.model.Snapshot;
import dev.heapql.model.objects.HeapObjects;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Ranks the findings of all analyses, so that each cause has one row and the worst comes first. */
public final class Findings {
  private static final Comparator<Finding> WORST_FIRST =
      Comparator.comparing(Finding::severity)
          .thenComparingLong(finding -> -finding.bytes())
          .thenComparing(Finding::kind)
          .thenComparingInt(Finding::object);

  private final Blame blame;

  public Findings(Snapshot snapshot) {
    this.blame = new Blame(snapshot);
  }

  /**
   * Merges two sorts of finding.
   *
   * @param diagnoses those that say what went wrong, such as a backed-up executor
   * @param suspects those that only say where memory is. One that a diagnosis explains is left out
   */
  public List<Finding> rank(List<Finding> diagnoses, List<Finding> suspects) {
    List<Finding> ranked = new ArrayList<>();
    for (Finding diagnosis : diagnoses) {
      boolean explainsProblem =
          suspects.stream().anyMatch(each -> each.isProblem() && explains(diagnosis, each));
      ranked.add(explainsProblem ? diagnosis.withSeverity(Severity.PROBLEM) : diagnosis);
    }
    suspects.stream()
        .filter(suspect -> diagnoses.stream().noneMatch(each -> explains(each, suspect)))
        .forEach(ranked::add);
    ranked.sort(WORST_FIRST);
    return ranked;
  }

  /** A small diagnosis does not explain a large suspect, even if it lies within it. */
  private boolean explains(Finding diagnosis, Finding suspect) {
    if (diagnosis.is(FindingKind.DIRECT_MEMORY) || 2 * diagnosis.bytes() < suspect.bytes()) {
      return false;
    }
    return (diagnosis.holder() != null && diagnosis.holder().equals(suspect.holder()))
        || leadsTo(diagnosis.object(), suspect.object())
        || leadsTo(suspect.object(), diagnosis.object());
  }

  private boolean leadsTo(int outer, int inner) {
    return inner != HeapObjects.NONE && blame.ancestorsOf(inner).anyMatch(id -> id == outer);
  }
}
