package dev.heapql.cli.report;

import static java.util.Objects.requireNonNull;

import dev.heapql.NumberFormats;
import dev.heapql.Row;
import dev.heapql.cli.page.Html;
import dev.heapql.cli.page.Section;
import dev.heapql.cli.page.Table;
import dev.heapql.cli.page.Widgets;
import dev.heapql.cli.text.Units;
import java.util.Comparator;
import java.util.List;

/** A GC log: for each run of its busiest processes, the figures and a chart. */
final class GcSection {
  /** The parameter that stands for the log's file. */
  static final String LOG = "$log";

  private static final int MOST_CHARTS = 4;

  private static final Comparator<Row> FASTEST_CLIMBERS_FIRST =
      Comparator.comparing((Row process) -> !climbs(process))
          .thenComparingDouble(
              process ->
                  climbs(process) && process.get("growth_per_minute") instanceof Number rate
                      ? -rate.doubleValue()
                      : 0);

  private GcSection() {}

  static void write(Section section) {
    List<Row> processes =
        section.query(
            "select pid, run, runtime, collections, freed, total_pause, longest_pause, trend, growth_per_minute, floor from gcsummary($log)");
    if (processes.isEmpty()) {
      section.nothing("The log has no collections.");
      return;
    }
    section.introduce(
        "Memory in use after each collection. The trend goes by those that saw the old generation: if they leave ever more, memory leaks.");
    boolean restarts = processes.stream().anyMatch(process -> process.getLong("run") > 1);
    // A logcat has every process of the device, and one that leaks need not be among the busiest.
    List<Row> shown = processes.stream().sorted(FASTEST_CLIMBERS_FIRST).limit(MOST_CHARTS).toList();
    shown.forEach(
        process -> section.html.in("article.card", () -> process(section, process, restarts)));
    if (shown.size() < processes.size()) {
      listAll(section, shown.size());
    }
    Table.add(
        section,
        section.query(
            "select pid, cause, count(*) collections, max(pause) longest_pause, sum(pause) total_pause from gclog($log) group by pid, cause order by total_pause desc"),
        "total_pause");
  }

  private static void listAll(Section section, int charts) {
    List<Row> runs =
        section.query(
            "select pid, run, trend, growth_per_minute, collections, total_pause from gcsummary($log) order by trend = CLIMBING desc, growth_per_minute desc");
    section.html.add(
        "p.note.cut",
        "The charts are of "
            + charts
            + " of "
            + Units.count(runs.size(), "run")
            + ", the fastest climbers first. This table lists the rest too.");
    Table.add(section, runs, "");
  }

  private static void process(Section section, Row process, boolean namesRun) {
    Html html = section.html;
    String name =
        (namesRun ? "run " + process.getLong("run") + " of " : "")
            + (process.get("pid") == null ? "the process" : "process " + process.get("pid"));
    Number rate = (Number) process.get("growth_per_minute");
    String perMinute = rate == null ? "" : Widgets.signedBytes(rate.longValue()) + "/min";
    if (climbs(process)) {
      section.headline(
          Section.Tone.ALARM,
          rate == null ? "Climbing" : perMinute,
          "memory after collection keeps rising in " + name);
    }
    String trend = Widgets.words(Widgets.text(process, "trend"));
    html.in(
        "header",
        () -> {
          html.add("h3", Widgets.words(name));
          html.add(
              climbs(process) ? "span.badge.alarm" : "span.badge",
              climbs(process)
                  ? (trend + " " + perMinute).strip()
                  : trend.replace("Unknown", "Trend unknown"));
        });
    html.in("dl.figures", () -> figures(section.widgets, process));
    GcChart.draw(html, (List<?>) requireNonNull(process.get("floor")));
  }

  private static void figures(Widgets widgets, Row process) {
    widgets.fact("Collections", NumberFormats.count(process.getLong("collections")));
    widgets.fact(
        "Freed",
        process.get("freed") == null ? "Not logged" : Widgets.bytes(process.getLong("freed")));
    if (process.get("total_pause") != null) {
      widgets.fact("Paused", NumberFormats.milliseconds(process.getDouble("total_pause")));
      widgets.fact("Longest pause", NumberFormats.milliseconds(process.getDouble("longest_pause")));
    }
  }

  private static boolean climbs(Row process) {
    return "CLIMBING".equals(process.getString("trend"));
  }
}
