package dev.heapql.gclog;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Memory in use after collection, thinned to a bounded number of points. Each point is the lowest
 * of a run of collections: a young collection leaves old garbage behind, so only the floor shows a
 * leak.
 */
public final class MemoryFloor {
  /** Which way the floor moves. */
  public enum Trend {
    CLIMBING,
    STEADY,
    FALLING,
    /** There are too few collections to tell. */
    UNKNOWN
  }

  /** The bytes in use after a process's collection of this number, counting from 1. */
  public record Point(long collection, @Nullable Double time, long used) {}

  private static final int MAX_POINTS = 256;
  private static final int FEWEST_FOR_A_TREND = 6;
  private static final double SMALLEST_STEP = 1.03;

  private final List<Point> points = new ArrayList<>();
  private long runLength = 1;
  private long added;
  private boolean timed = true;

  MemoryFloor() {}

  void add(Point point) {
    if (added == MAX_POINTS * runLength) {
      halve();
    }
    int last = points.size() - 1;
    // A clock that goes back means a restart, or logs joined together: there is no one time axis.
    timed &= point.time() != null && (last < 0 || position(point) >= position(points.get(last)));
    if (added++ % runLength == 0) {
      points.add(point);
    } else {
      points.set(last, lower(points.get(last), point));
    }
  }

  /** The points, in the order of the log. */
  public List<Point> points() {
    return List.copyOf(points);
  }

  /** Climbing only if each third of the log has a higher floor than the last: warming up is not. */
  public Trend trend() {
    if (points.size() < FEWEST_FOR_A_TREND) {
      return Trend.UNKNOWN;
    }
    long first = floorOfThird(0);
    long middle = floorOfThird(1);
    long last = floorOfThird(2);
    if (middle > first * SMALLEST_STEP && last > middle * SMALLEST_STEP) {
      return Trend.CLIMBING;
    }
    boolean falling = first > middle * SMALLEST_STEP && middle > last * SMALLEST_STEP;
    return falling ? Trend.FALLING : Trend.STEADY;
  }

  /** The slope of the line of best fit, or null if the log has no times or only one. */
  public @Nullable Double bytesPerMinute() {
    return isTimed() ? slope(point -> position(point) / Duration.ofMinutes(1).toMillis()) : null;
  }

  /** The same slope by count, or null with fewer than two collections. */
  public @Nullable Double bytesPerCollection() {
    return slope(Point::collection);
  }

  boolean isTimed() {
    return timed && points.size() > 1 && time(points.get(points.size() - 1)) > time(points.get(0));
  }

  /** Where a point lies along the log: its time if all have one, else its number. */
  double position(Point point) {
    return timed ? time(point) : point.collection();
  }

  private static double time(Point point) {
    return Objects.requireNonNullElse(point.time(), 0.0);
  }

  private @Nullable Double slope(ToDoubleFunction<Point> axis) {
    double mean = points.stream().mapToDouble(axis).average().orElse(0);
    double covariance = 0;
    double variance = 0;
    for (Point point : points) {
      double offset = axis.applyAsDouble(point) - mean;
      covariance += offset * (point.used() - points.get(0).used());
      variance += offset * offset;
    }
    return variance == 0 ? null : covariance / variance;
  }

  private long floorOfThird(int third) {
    return points.subList(points.size() * third / 3, points.size() * (third + 1) / 3).stream()
        .mapToLong(Point::used)
        .min()
        .orElseThrow();
  }

  private void halve() {
    for (int i = 0; i < MAX_POINTS / 2; i++) {
      points.set(i, lower(points.get(2 * i), points.get(2 * i + 1)));
    }
    points.subList(MAX_POINTS / 2, MAX_POINTS).clear();
    runLength *= 2;
  }

  private static Point lower(Point earlier, Point later) {
    return later.used() < earlier.used() ? later : earlier;
  }
}
