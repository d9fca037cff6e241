package dev.heapql.gclog.summary;

import dev.heapql.gclog.summary.MemoryFloor.Point;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a run's {@link LiveMemory} changes.
 *
 * @param slope bytes for each unit of the run's axis; null if no line could be fitted
 */
record MemoryTrend(Verdict verdict, @Nullable Double slope) {
  private static final long MEGABYTE = 1 << 20;
  private static final int FEWEST_MEASUREMENTS = 6;

  /** The standard errors by which a slope must differ from zero to be statistically significant. */
  private static final double SIGNIFICANT = 2.5;

  /** The least change over the second half, as a share of live memory, that makes a trend. */
  private static final double SMALLEST_CHANGE = 0.03;

  /** The most growth over the second half that may hide in the noise of a steady run. */
  private static final double LARGEST_HIDDEN_GROWTH = 0.05;

  /** In this last share of a run, neither a full heap nor a leak has been seen to recover. */
  private static final double END_OF_RUN = 0.1;

  /** Judges a run whose points lie along an axis: their time or, failing that, their number. */
  static MemoryTrend of(LiveMemory memory, ToDoubleFunction<Point> axis) {
    Point first = memory.first();
    Point last = memory.last();
    if (first == null || last == null) {
      return new MemoryTrend(Verdict.TOO_FEW, null);
    }
    double start = axis.applyAsDouble(first);
    double end = axis.applyAsDouble(last);
    // Live memory stops rising when the heap is full, so a fit would call this run steady.
    Point full = memory.lastFull();
    if (full != null && axis.applyAsDouble(full) >= endingOf(start, end)) {
      double length = axis.applyAsDouble(full) - start;
      double gain = Math.max(0, full.used() - first.used());
      return new MemoryTrend(Verdict.FILLS_THE_HEAP, length > 0 ? gain / length : 0);
    }
    // What follows a marking keeps some garbage, so a full collection after it looks like a fall.
    // Only a rise can be read from the two together.
    MemoryTrend together = of(memory.measurements(), axis, start, end);
    return Stream.of(memory.afterWholeHeap(), memory.afterMarking())
        .map(measurements -> of(measurements, axis, start, end))
        .filter(alone -> alone.verdict().trend() != Trend.UNKNOWN)
        .findFirst()
        .orElse(
            together.mayBeAFall()
                ? new MemoryTrend(Verdict.TOO_UNEVEN, together.slope())
                : together);
  }

  private boolean mayBeAFall() {
    return verdict == Verdict.LEVEL || verdict == Verdict.FALLS;
  }

  private static MemoryTrend of(
      MemoryFloor measurements, ToDoubleFunction<Point> axis, double start, double end) {
    double ending = endingOf(start, end);
    List<Point> all = measurements.points();
    List<Point> beforeEnding =
        all.stream().takeWhile(point -> axis.applyAsDouble(point) < ending).toList();
    List<Point> points = withoutShutdown(all, beforeEnding.size());
    if (points.size() < FEWEST_MEASUREMENTS) {
      return new MemoryTrend(Verdict.TOO_FEW, null);
    }
    Quarters quarters = new Quarters(points, axis, axis.applyAsDouble(points.get(0)), end);
    if (!quarters.canBeFitted()) {
      return new MemoryTrend(Verdict.TOO_BUNCHED, null);
    }
    Verdict verdict = judge(quarters);
    if (verdict != Verdict.RISES && rises(beforeEnding, axis, ending)) {
      // A shutdown that releases only the leak looks like one period of a sawtooth.
      verdict = Verdict.TOO_UNEVEN;
    }
    // A slow leak does not show in a short interval of a long run.
    boolean seesMostOfRun = quarters.start() <= (start + end) / 2;
    return new MemoryTrend(
        seesMostOfRun || verdict == Verdict.RISES ? verdict : Verdict.TOO_BUNCHED,
        quarters.fitFrom(1).slope());
  }

  private static double endingOf(double start, double end) {
    return end - END_OF_RUN * (end - start);
  }

  /**
   * The first quarter is ignored as warm-up. The other three tell whether there is a slope, and the
   * last two whether it lasts: that of a cache which has filled does not.
   */
  private static Verdict judge(Quarters quarters) {
    LinearRegression afterWarmUp = quarters.fitFrom(1);
    LinearRegression secondHalf = quarters.fitFrom(2);
    double sharePerSlope = 2 * quarters.length() / Math.max(1, secondHalf.mean());
    double change = secondHalf.slope() * sharePerSlope;
    boolean moves = !differOnlyByRounding(quarters.from(1));
    // Garbage that a concurrent cycle misses only ever adds, so in a leak the lows rise too.
    List<Point> lastQuarter = quarters.from(3);
    List<Point> latest = lastQuarter.subList(lastQuarter.size() / 2, lastQuarter.size());
    boolean lowsRise = lowest(latest) > lowest(quarters.from(1));
    if (moves && lowsRise && afterWarmUp.rises(SIGNIFICANT) && change > SMALLEST_CHANGE) {
      return Verdict.RISES;
    }
    if (moves && afterWarmUp.falls(SIGNIFICANT) && change < -SMALLEST_CHANGE) {
      return Verdict.FALLS;
    }
    // After a rise, a second half that only happens to look flat is not enough.
    double error = secondHalf.error() * sharePerSlope;
    double hiddenGrowth =
        afterWarmUp.rises(1) ? Math.max(0, change) + SIGNIFICANT * error : change + error;
    boolean isFlat = hiddenGrowth <= LARGEST_HIDDEN_GROWTH;
    // A sawtooth is too uneven to be flat, but it comes back down.
    boolean comesBack =
        !quarters.between(1, 2).isEmpty()
            && lowest(quarters.from(3)) <= lowest(quarters.between(1, 2))
            && !afterWarmUp.rises(1)
            && !secondHalf.rises(SIGNIFICANT);
    return isFlat || comesBack ? Verdict.LEVEL : Verdict.TOO_UNEVEN;
  }

  /** Most logs give whole megabytes, in which a few bytes more can turn 2 into 3. */
  private static boolean differOnlyByRounding(List<Point> points) {
    long lowest = lowest(points);
    return points.stream()
        .allMatch(point -> point.used() % MEGABYTE == 0 && point.used() - lowest <= MEGABYTE);
  }

  private static boolean rises(List<Point> points, ToDoubleFunction<Point> axis, double end) {
    if (points.size() < FEWEST_MEASUREMENTS) {
      return false;
    }
    Quarters quarters = new Quarters(points, axis, axis.applyAsDouble(points.get(0)), end);
    return quarters.canBeFitted() && judge(quarters) == Verdict.RISES;
  }

  /**
   * A program that releases most of its memory as it ends has not stopped leaking. Its shutdown is
   * the last point, or any number of those from {@code firstOfEnding} on.
   */
  private static List<Point> withoutShutdown(List<Point> points, int firstOfEnding) {
    int size = points.size();
    for (int kept = Math.max(1, Math.min(firstOfEnding, size - 1)); kept < size; kept++) {
      long half = points.get(kept - 1).used() / 2;
      if (points.subList(kept, size).stream().allMatch(point -> point.used() < half)) {
        return points.subList(0, kept);
      }
    }
    return points;
  }

  private static long lowest(List<Point> points) {
    return points.stream().mapToLong(Point::used).min().orElseThrow();
  }

  /** The interval from the first measurement to the end of the run, in quarters numbered from 0. */
  private record Quarters(
      List<Point> points, ToDoubleFunction<Point> axis, double start, double end) {
    double length() {
      return (end - start) / 4;
    }

    /** Whether the second half has enough points for a line, with some in each of its quarters. */
    boolean canBeFitted() {
      return from(2).size() >= LinearRegression.FEWEST_POINTS
          && !between(2, 3).isEmpty()
          && !from(3).isEmpty();
    }

    LinearRegression fitFrom(int quarter) {
      return LinearRegression.of(from(quarter), axis);
    }

    List<Point> from(int quarter) {
      return points.stream().filter(point -> isIn(point, quarter)).toList();
    }

    List<Point> between(int from, int to) {
      return from(from).stream().filter(point -> !isIn(point, to)).toList();
    }

    private boolean isIn(Point point, int quarterOrLater) {
      return axis.applyAsDouble(point) >= start + quarterOrLater * length();
    }
  }
}
