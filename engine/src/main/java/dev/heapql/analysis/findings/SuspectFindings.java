package dev.heapql.analysis.findings;

import dev.heapql.analysis.suspects.Suspect;
import dev.heapql.analysis.suspects.Suspects;
import dev.heapql.model.Snapshot;
import dev.heapql.model.objects.HeapObjects;
import java.util.List;

/** Judges which leak suspects are more than a program's ordinary bulk. */
public final class SuspectFindings {
  /** Any framework has a few megabytes in one place, which is much of a heap that does nothing. */
  private static final long LEAST_PROBLEM_BYTES = 16 << 20;

  private static final double DOMINANT_SHARE = 40;
  private static final double LARGE_SHARE = 20;
  private static final double NEARLY_FULL = 0.8;

  private final Snapshot snapshot;
  private final boolean isNearlyFull;

  public SuspectFindings(Snapshot snapshot) {
    this.snapshot = snapshot;
    HeapUsage usage = new HeapUsage(snapshot);
    this.isNearlyFull = usage.live() >= NEARLY_FULL * usage.limit().orElse(Long.MAX_VALUE);
  }

  public List<Finding> all() {
    return Suspects.in(snapshot).stream().map(this::finding).toList();
  }

  private Finding finding(Suspect suspect) {
    return new Finding(
        Severity.problemIf(isProblem(suspect)),
        FindingKind.SUSPECT.name(),
        suspect.summary(),
        suspect.holder(),
        suspect.bytes(),
        suspect.object(),
        queryFor(suspect));
  }

  private boolean isProblem(Suspect suspect) {
    if (!snapshot.reachability().isStrong(suspect.object())) {
      return false;
    }
    return isNearlyFull
        ? suspect.share() >= LARGE_SHARE
        : suspect.share() >= DOMINANT_SHARE && suspect.bytes() >= LEAST_PROBLEM_BYTES;
  }

  private String queryFor(Suspect suspect) {
    HeapObjects objects = snapshot.objects();
    String object = Finding.literal(objects, suspect.object());
    boolean hasParts =
        suspect.count() == 1 && 2 * snapshot.sizes().shallow(suspect.object()) < suspect.bytes();
    return hasParts ? "histogram(retained(" + object + ")) limit 10" : "all paths to " + object;
  }
}
