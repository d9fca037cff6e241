package dev.heapql.cli.report;

import dev.heapql.NumberFormats;
import dev.heapql.cli.page.Html;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Draws memory after collection. All places are percentages, so that its text keeps its size. */
final class GcChart {
  private static final int GRID_LINES = 4;
  private static final double SECOND = 1000;
  private static final double MINUTE = 60 * SECOND;
  private static final double HOUR = 60 * MINUTE;

  private record Point(double x, double used) {}

  private final Html html;
  private final List<Point> points;
  private final boolean timed;
  private final double start;
  private final double span;
  private final double top;

  private GcChart(Html html, List<Point> points, boolean timed) {
    this.html = html;
    this.points = points;
    this.timed = timed;
    this.start = points.get(0).x();
    this.span = points.get(points.size() - 1).x() - start;
    this.top =
        GRID_LINES
            * roundStep(points.stream().mapToDouble(Point::used).max().orElseThrow() / GRID_LINES);
  }

  /**
   * Adds the chart, if there are two points to join.
   *
   * @param floor lists of a collection's number, its time and the bytes in use
   */
  static void draw(Html html, List<?> floor) {
    boolean timed = timesMakeAnAxis(floor);
    List<Point> points =
        floor.stream()
            .map(point -> new Point(figure(point, timed ? 1 : 0), figure(point, 2)))
            .toList();
    if (points.size() > 1) {
      html.in(
          "svg.chart",
          List.of("role", "img", "aria-label", "Memory in use after each collection"),
          new GcChart(html, points, timed)::content);
    }
  }

  private static boolean timesMakeAnAxis(List<?> floor) {
    return floor.size() > 1
        && floor.stream().allMatch(point -> ((List<?>) point).get(1) != null)
        && figure(floor.get(floor.size() - 1), 1) > figure(floor.get(0), 1);
  }

  private static double figure(Object point, int index) {
    return ((Number) ((List<?>) point).get(index)).doubleValue();
  }

  /** The next size that is 1 or 1.5 times a power of two, and so a short figure in KB or MB. */
  private static double roundStep(double bytes) {
    double power = (double) Long.highestOneBit(Math.max(1024, (long) bytes));
    return bytes <= power ? power : bytes <= 1.5 * power ? 1.5 * power : 2 * power;
  }

  private void content() {
    for (int line = 0; line <= GRID_LINES; line++) {
      String y = NumberFormats.percent(100 - 100.0 * line / GRID_LINES);
      html.add("line", "", "x1", "0", "x2", "100%", "y1", y, "y2", y);
      html.add(
          "text.size",
          NumberFormats.bytes(top * line / GRID_LINES).replace(".0 ", " "),
          "x",
          "-8",
          "y",
          y);
    }
    tick("text.first", 0);
    // Between two collections there is none to name.
    if (timed || span >= 2) {
      tick("text.middle", 50);
    }
    tick("text.last", 100);
    String line = points.stream().map(this::place).collect(Collectors.joining(" "));
    html.in(
        "svg",
        List.of("viewBox", "0 0 1000 1000", "preserveAspectRatio", "none"),
        () ->
            html.add("polygon", "", "points", "0,1000 " + line + " 1000,1000")
                .add("polyline", "", "points", line));
  }

  private void tick(String selector, double percent) {
    html.add(
        selector,
        label(start + span * percent / 100),
        "x",
        NumberFormats.percent(percent),
        "y",
        "100%",
        "dy",
        "20");
  }

  private String label(double x) {
    if (!timed) {
      return "#" + NumberFormats.count(Math.round(x));
    }
    double end = start + span;
    if (end < 2 * MINUTE) {
      return time(x, SECOND, " s");
    }
    return end < 2 * HOUR ? time(x, MINUTE, " min") : time(x, HOUR, " h");
  }

  /** With enough decimals that no two ticks read the same, however late a short run starts. */
  private String time(double millis, double unit, String suffix) {
    int decimals = Math.max(1, (int) Math.ceil(-Math.log10(span / 4 / unit)));
    return String.format(Locale.ROOT, "%." + decimals + "f", millis / unit) + suffix;
  }

  private String place(Point point) {
    return Math.round(1000 * (point.x() - start) / span)
        + ","
        + Math.round(1000 - 1000 * point.used() / top);
  }
}
