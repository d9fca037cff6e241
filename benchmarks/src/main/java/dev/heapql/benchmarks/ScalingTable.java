package dev.heapql.benchmarks;

import dev.heapql.benchmarks.BenchmarkCase.Target;
import java.util.Locale;
import java.util.Optional;

/** Writes the cost for each object, on a dump and on a larger one of its kind, as Markdown. */
final class ScalingTable {
  private static final String HEADER =
      """
      ### %s in %s build: %s objects, and %s

      | Case | Smaller, s | Larger, s | Smaller, ns per object | Larger, ns per object | Ratio | Target |
      |---|--:|--:|--:|--:|--:|---|
      """;

  private ScalingTable() {}

  static String of(CaseTimings small, CaseTimings large) {
    StringBuilder text =
        new StringBuilder(
            HEADER.formatted(
                small.dump.name(),
                small.build.name(),
                TimingTables.decimal((double) small.objects, 0),
                TimingTables.decimal((double) large.objects, 0)));
    for (BenchmarkCase each : small.cases) {
      text.append("| %s | %s |\n".formatted(each.name(), figures(each, small, large)));
    }
    return text + TimingTables.unchecked(small);
  }

  private static String figures(BenchmarkCase each, CaseTimings small, CaseTimings large) {
    Optional<Measurement> smaller = small.median(each);
    Optional<Measurement> larger = large.median(each);
    if (smaller.isEmpty() || larger.isEmpty()) {
      return "failed | | | | |";
    }
    double before = small.nanosPerObject(smaller.get());
    double after = large.nanosPerObject(larger.get());
    Target target = each.targetOn(small.dump);
    return String.format(
        Locale.ROOT,
        "%.3f | %.3f | %.1f | %.1f | %.2f | %s",
        smaller.get().seconds(),
        larger.get().seconds(),
        before,
        after,
        after / before,
        target == null ? "" : target.verdict(after / before));
  }
}
