package dev.heapql.benchmarks;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Writes the timings of two builds on one dump as Markdown, with their ratios. */
final class BuildRatioTable {
  /** Runs of one build differ by so much, and {@code --timing} counts whole milliseconds. */
  private static final double NOISE_FACTOR = 1.1;

  private static final double NOISE_SECONDS = 0.005;

  private static final String HEADER =
      """
      ### %s: %s, beside %s

      | Case | Mode | This, s | Other, s | Ratio | Output |
      |---|---|--:|--:|--:|---|
      """;

  private BuildRatioTable() {}

  static String of(CaseTimings own, CaseTimings other) {
    StringBuilder text =
        new StringBuilder(HEADER.formatted(own.dump.name(), own.build, other.build));
    List<Double> ratios = new ArrayList<>();
    for (BenchmarkCase each : own.cases) {
      Optional<Measurement> mine = own.median(each);
      Optional<Measurement> theirs = other.median(each);
      String comparison = " | ";
      if (mine.isPresent() && theirs.isPresent()) {
        ratios.add(ratio(mine.get(), theirs.get()));
        // The library's program does not print as the command line does.
        String output = own.build.isLibraryOnly() ? "" : compareOutput(mine.get(), theirs.get());
        comparison = compareTimes(mine.get(), theirs.get()) + " | " + output;
      }
      text.append(
          "| %s | %s | %s | %s | %s |\n"
              .formatted(
                  each.name(), each.mode().label(), seconds(mine), seconds(theirs), comparison));
    }
    if (!ratios.isEmpty()) {
      String mean = String.format(Locale.ROOT, "%.2f", Statistics.geometricMean(ratios));
      text.append("| Geometric mean of %d | | | | %s | |\n".formatted(ratios.size(), mean));
    }
    return text
        + TimingTables.indexSize(own)
        + TimingTables.indexSize(other)
        + TimingTables.unchecked(own)
        + ProfileTable.of(own)
        + ProfileTable.of(other);
  }

  private static String compareTimes(Measurement own, Measurement other) {
    boolean slower = own.seconds() > other.seconds() * NOISE_FACTOR + NOISE_SECONDS;
    return String.format(Locale.ROOT, "%.2f%s", ratio(own, other), slower ? ", **slower**" : "");
  }

  private static String compareOutput(Measurement own, Measurement other) {
    return own.checksum() == other.checksum() ? "same" : "differs";
  }

  /** A time that was reported as 0 ms counts as 1 ms. */
  private static double ratio(Measurement own, Measurement other) {
    return Math.max(0.001, own.seconds()) / Math.max(0.001, other.seconds());
  }

  private static String seconds(Optional<Measurement> run) {
    return run.map(median -> String.format(Locale.ROOT, "%.3f", median.seconds())).orElse("failed");
  }
}
