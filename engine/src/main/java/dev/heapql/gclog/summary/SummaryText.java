package dev.heapql.gclog.summary;

import static java.util.Objects.requireNonNull;

import dev.heapql.gclog.summary.MemoryFloor.Point;
import dev.heapql.work.Amounts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Renders a {@link GcSummary} for a terminal. */
final class SummaryText {
  private static final String EIGHTHS = " ▁▂▃▄▅▆▇█";
  private static final int CHART_ROWS = 8;
  private static final int LABEL_WIDTH = 9;
  private static final int NARROWEST_CHART = 20;
  private static final int CAUSES_SHOWN = 5;

  private SummaryText() {}

  static List<String> lines(GcSummary summary, int width) {
    List<String> lines = new ArrayList<>();
    lines.add(
        String.format(
            Locale.ROOT,
            "%s%s%s: %s%s",
            summary.runtime(),
            summary.pid() == null ? "" : " process " + summary.pid(),
            summary.isOnlyRun() ? "" : ", run " + summary.run(),
            Amounts.count(summary.collections(), "collection", "collections"),
            summary.freed() == null ? "" : " freed " + Amounts.bytes(summary.freed())));
    if (summary.pauses().count() > 0) {
      lines.add(pauses(summary.pauses()));
    }
    summary.causes().stream().limit(CAUSES_SHOWN).map(SummaryText::cause).forEach(lines::add);
    MemoryFloor memory = summary.memory();
    lines.add("Live memory: " + trend(summary));
    if (memory.points().size() > 1) {
      lines.addAll(chart(memory, Math.max(NARROWEST_CHART, width - LABEL_WIDTH - " │".length())));
    }
    return lines;
  }

  private static String pauses(Pauses pauses) {
    return "Pauses: %s in all; median %s, p99 %s, longest %s"
        .formatted(
            time(pauses.total()),
            time(pauses.percentile(50)),
            time(pauses.percentile(99)),
            time(pauses.longest()));
  }

  private static String cause(GcSummary.Cause cause) {
    return String.format(
        Locale.ROOT,
        "%,9d × %s%s",
        cause.collections(),
        cause.name().replaceAll("\\p{C}", "?"),
        cause.pause() > 0 ? ", pausing " + time(cause.pause()) : "");
  }

  private static String trend(GcSummary summary) {
    Verdict verdict = summary.verdict();
    return switch (verdict.trend()) {
      case CLIMBING -> verdict.words() + rate(summary) + ", as it does in a leak";
      case FALLING -> verdict.words() + rate(summary);
      case STEADY -> verdict.words();
      case UNKNOWN -> "unknown, as " + verdict.words();
    };
  }

  private static String rate(GcSummary summary) {
    if (summary.verdict() == Verdict.FILLS_THE_HEAP) {
      return "";
    }
    Double perMinute = summary.bytesPerMinute();
    return perMinute != null
        ? " by " + Amounts.bytes(Math.abs(perMinute)) + " a minute"
        : " by "
            + Amounts.bytes(Math.abs(requireNonNull(summary.growth().slope())))
            + " a collection";
  }

  private static List<String> chart(MemoryFloor memory, int width) {
    long[] columns = columns(memory, width);
    double top = (double) Math.max(1, Arrays.stream(columns).max().orElseThrow());
    int steps = EIGHTHS.length() - 1;
    List<String> lines = new ArrayList<>();
    for (int row = CHART_ROWS - 1; row >= 0; row--) {
      boolean labelled = (row + 1) % (CHART_ROWS / 2) == 0;
      StringBuilder line =
          new StringBuilder(label(labelled ? Amounts.bytes(top * (row + 1) / CHART_ROWS) : ""));
      line.append(labelled ? " ┤" : " │");
      for (long used : columns) {
        long filled = Math.round(used / top * CHART_ROWS * steps) - (long) row * steps;
        line.append(EIGHTHS.charAt((int) Math.max(0, Math.min(steps, filled))));
      }
      lines.add(line.toString().stripTrailing());
    }
    lines.add(label("0") + " └" + "─".repeat(width));
    List<Point> points = memory.points();
    String left = tick(memory, points.get(0));
    String right = tick(memory, points.get(points.size() - 1));
    int gap = Math.max(1, width - left.length() - right.length());
    lines.add(label("") + "  " + left + " ".repeat(gap) + right);
    return lines;
  }

  /** The lowest point in each column. A column without one repeats its neighbour. */
  private static long[] columns(MemoryFloor memory, int width) {
    List<Point> points = memory.points();
    double start = memory.position(points.get(0));
    double span = memory.position(points.get(points.size() - 1)) - start;
    long[] columns = new long[width];
    Arrays.fill(columns, Long.MAX_VALUE);
    for (Point point : points) {
      // Collections that overlap may be a little out of order.
      double share = Math.min(1, Math.max(0, (memory.position(point) - start) / span));
      int column = (int) (share * (width - 1));
      columns[column] = Math.min(columns[column], point.used());
    }
    for (int column = 1; column < width; column++) {
      if (columns[column] == Long.MAX_VALUE) {
        columns[column] = columns[column - 1];
      }
    }
    return columns;
  }

  private static String tick(MemoryFloor memory, Point point) {
    return memory.isTimed() ? time(memory.position(point)) : "collection " + point.collection();
  }

  private static String label(String text) {
    return " ".repeat(Math.max(0, LABEL_WIDTH - text.length())) + text;
  }

  private static String time(double millis) {
    double seconds = millis / 1000;
    if (seconds < 1) {
      return String.format(Locale.ROOT, millis < 10 ? "%.2f ms" : "%.0f ms", millis);
    }
    if (seconds < 120) {
      return String.format(Locale.ROOT, "%.1f s", seconds);
    }
    return seconds < 7200
        ? String.format(Locale.ROOT, "%.1f min", seconds / 60)
        : String.format(Locale.ROOT, "%.1f h", seconds / 3600);
  }
}
