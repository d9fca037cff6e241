package dev.heapql.benchmarks;

import java.util.Locale;

/** Writes the serial share of the sampled cases as Markdown: in all, by stage and by pass. */
final class ProfileTable {
  /** A smaller pass gets no row. It still counts for its stage. */
  private static final double LEAST_SHARE = 0.01;

  private static final String HEADER =
      """

      #### %s on %s, in %s build

      | Stage | Pass | Seconds | Serial, s | Serial |
      |---|---|--:|--:|--:|
      """;

  private ProfileTable() {}

  /** Empty if no case was sampled. */
  static String of(CaseTimings timings) {
    StringBuilder text = new StringBuilder();
    for (BenchmarkCase each : timings.cases) {
      PassTimes profile = timings.median(each).map(Measurement::profile).orElse(PassTimes.NONE);
      if (!profile.equals(PassTimes.NONE)) {
        text.append(HEADER.formatted(each.name(), timings.dump.name(), timings.build.name()));
        profile.stages().forEach(stage -> text.append(rowsOf(stage, profile)));
        text.append(row("**All**", "", profile));
      }
    }
    return text.toString();
  }

  private static String rowsOf(String name, PassTimes whole) {
    PassTimes stage = whole.only(pass -> pass.stage().equals(name));
    StringBuilder rows = new StringBuilder(row(name, "", stage));
    for (String pass : stage.passes().keySet().stream().map(Pass::name).distinct().toList()) {
      PassTimes part = stage.only(each -> each.name().equals(pass));
      if (!pass.isEmpty() && part.seconds() >= LEAST_SHARE * whole.seconds()) {
        rows.append(row("", pass, part));
      }
    }
    return rows.toString();
  }

  private static String row(String stage, String pass, PassTimes part) {
    return String.format(
        Locale.ROOT,
        "| %s | %s | %.3f | %.3f | %.0f%% |\n",
        stage,
        pass,
        part.seconds(),
        part.serialSeconds(),
        part.serialPercent());
  }
}
