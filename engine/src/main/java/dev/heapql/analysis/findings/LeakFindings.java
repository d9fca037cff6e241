package dev.heapql.analysis.findings;

import dev.heapql.android.NativeSizes;
import dev.heapql.android.leaks.Cause;
import dev.heapql.android.leaks.Leak;
import dev.heapql.model.Snapshot;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.work.Amounts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes a finding of each cause of leaks. Class loaders have {@link LoaderFindings}. */
public final class LeakFindings {
  private LeakFindings() {}

  public static List<Finding> of(Snapshot snapshot, List<Leak> leaks) {
    return Stream.of(false, true).flatMap(accepted -> of(snapshot, leaks, accepted)).toList();
  }

  private static Stream<Finding> of(Snapshot snapshot, List<Leak> leaks, boolean accepted) {
    Map<Cause, List<Integer>> byCause =
        leaks.stream()
            .filter(leak -> leak.isAccepted() == accepted)
            .collect(
                Collectors.groupingBy(
                    Leak::cause,
                    LinkedHashMap::new,
                    Collectors.mapping(Leak::target, Collectors.toList())));
    return byCause.entrySet().stream()
        .map(group -> finding(snapshot, group.getKey(), group.getValue(), accepted));
  }

  private static Finding finding(
      Snapshot snapshot, Cause cause, List<Integer> targets, boolean accepted) {
    HeapObjects objects = snapshot.objects();
    int largest = targets.get(0);
    long bytes = targets.stream().mapToLong(snapshot::retained).sum();
    long nativeBytes = targets.stream().mapToLong(NativeSizes.of(snapshot)::retained).sum();
    String name = objects.classOf(largest).name();
    String subject =
        targets.size() == 1
            ? "One " + name + " leaks"
            : Amounts.count(targets.size()) + " objects such as " + name + " leak";
    return new Finding(
        // The application can do nothing about a fault of the platform.
        Severity.problemIf(!cause.isKnown() && !accepted),
        FindingKind.LEAK.name(),
        "%s through %s, with %s. %s%s"
            .formatted(
                subject,
                cause.suspect(),
                Amounts.bytes(bytes) + Amounts.andNative(nativeBytes),
                accepted ? "This leak is accepted. " : "",
                cause.advice()),
        cause.suspect(),
        bytes + nativeBytes,
        largest,
        "leaks() where target = " + Finding.literal(objects, largest));
  }
}
