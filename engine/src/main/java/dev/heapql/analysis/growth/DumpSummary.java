package dev.heapql.analysis.growth;

import dev.heapql.model.Snapshot;
import dev.heapql.model.application.ApplicationCode;
import dev.heapql.model.values.DumpClock;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What is kept of a dump to compare it with many others: the bytes of its largest groups.
 *
 * @param program the same for dumps of the same application
 */
public record DumpSummary(
    Path file, Instant taken, List<String> program, Map<List<String>, Long> bytesByGroup) {
  private static final int MOST_GROUPS = 500;

  public static DumpSummary of(Snapshot snapshot) {
    HolderHistogram histogram = new HolderHistogram(snapshot, /* includesUnreachable= */ false);
    Map<List<String>, Long> largest = new HashMap<>();
    histogram.groups().stream()
        .sorted(
            Comparator.comparingLong((HolderHistogram.Group group) -> -histogram.of(group).bytes())
                .thenComparing(HolderHistogram.Group::holder)
                .thenComparing(HolderHistogram.Group::className))
        .limit(MOST_GROUPS)
        .forEach(
            group ->
                largest.put(
                    List.of(group.holder(), group.className()), histogram.of(group).bytes()));
    return new DumpSummary(
        snapshot.file().path(),
        DumpClock.timeOf(snapshot),
        ApplicationCode.of(snapshot).packages(),
        largest);
  }

  /** The bytes of the objects that a change is about. 0 if they are too few to have been kept. */
  long bytesOf(Growth.Change change) {
    return bytesByGroup.getOrDefault(List.of(change.holder(), change.className()), 0L);
  }
}
