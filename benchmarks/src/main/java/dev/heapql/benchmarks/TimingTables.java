package dev.heapql.benchmarks;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes results as Markdown. */
final class TimingTables {
  private static final double MEGABYTE = 1 << 20;

  private static final String HEADER =
      """
      | Case | Mode | Seconds | S | ns per object | Target | Peak anonymous MB | Peak file-backed MB | Cache MB |
      |---|---|--:|--:|--:|---|--:|--:|--:|
      """;

  private TimingTables() {}

  static String machine(BenchmarkOptions options) {
    return String.format(
        Locale.ROOT,
        "%d cores, %s on %s, Java %s. Medians of %d interleaved rounds.%n",
        Runtime.getRuntime().availableProcessors(),
        System.getProperty("os.name"),
        System.getProperty("os.arch"),
        Runtime.version(),
        options.repeats());
  }

  /** One dump's table, in the order of its cases or, if {@code ranked}, the costliest first. */
  static String of(CaseTimings results, boolean ranked) {
    List<BenchmarkCase> cases = new ArrayList<>(results.cases);
    if (ranked) {
      cases.sort(
          Comparator.comparingDouble(
              each -> -results.median(each).map(Measurement::seconds).orElse(0.0)));
    }
    StringBuilder text = new StringBuilder(heading(results)).append(HEADER);
    for (BenchmarkCase each : cases) {
      List<String> figures =
          results
              .median(each)
              .map(run -> figures(results, each, run))
              .orElseGet(
                  () ->
                      List.of(
                          "failed",
                          "",
                          "",
                          Objects.toString(each.targetOn(results.dump), ""),
                          "",
                          "",
                          ""));
      text.append(
          "| %s | %s | %s |\n"
              .formatted(each.name(), each.mode().label(), String.join(" | ", figures)));
    }
    return text + indexSize(results) + unchecked(results) + ProfileTable.of(results);
  }

  static String indexSize(CaseTimings timings) {
    if (timings.indexBytes == 0) {
      return "";
    }
    return "\nThe whole index of %s build: %s MB, or %s bytes for each object.\n"
        .formatted(
            timings.build.name(),
            megabytes(timings.indexBytes),
            decimal((double) timings.indexBytes / timings.objects, 1));
  }

  /** Names the cases for which nothing says what the answer on this dump must be. */
  static String unchecked(CaseTimings timings) {
    List<String> names =
        timings.cases.stream()
            .filter(each -> !each.equals(BenchmarkCase.S))
            .filter(each -> !each.expectation().on(timings.dump).checksAnything())
            .map(BenchmarkCase::name)
            .distinct()
            .toList();
    return names.isEmpty() ? "" : "\nNot checked on this dump: " + String.join(", ", names) + ".\n";
  }

  private static String heading(CaseTimings results) {
    return String.format(
        Locale.ROOT,
        "### %s: %,.1f MB%s\n\n",
        results.dump.name(),
        results.dump.file().toFile().length() / MEGABYTE,
        results.objects == 0 ? "" : String.format(Locale.ROOT, ", %,d objects", results.objects));
  }

  private static List<String> figures(CaseTimings results, BenchmarkCase each, Measurement run) {
    return List.of(
        decimal(run.seconds(), 3),
        results
            .secondsIn(BenchmarkCase.S.name())
            .map(s -> decimal(run.seconds() / s, 3))
            .orElse(""),
        results.objects == 0 ? "" : decimal(results.nanosPerObject(run), 1),
        verdict(results, each.targetOn(results.dump), run),
        megabytes(run.memory().anonymousBytes()),
        megabytes(run.memory().fileBackedBytes()),
        megabytes(run.cacheBytes()));
  }

  private static String verdict(
      CaseTimings results, BenchmarkCase.@Nullable Target target, Measurement run) {
    if (target == null) {
      return "";
    }
    if (target.unit().equals(BenchmarkCase.Target.SERIAL_PERCENT)) {
      return target.verdict(run.profile().serialPercent());
    }
    return results
        .secondsIn(target.unit())
        .map(unit -> target.verdict(run.seconds() / unit))
        .orElse(target.toString());
  }

  private static String megabytes(long bytes) {
    return bytes == 0 ? "" : decimal(Math.ceil(bytes / MEGABYTE), 0);
  }

  static String decimal(double value, int places) {
    return String.format(Locale.ROOT, "%,." + places + "f", value);
  }
}
