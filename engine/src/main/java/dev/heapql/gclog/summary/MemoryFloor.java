package dev.heapql.gclog.summary;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Memory in use after collections, downsampled to a bounded number of points. Each point is the
 * lowest of an interval of time, so that a burst of collections takes no more than its share of
 * them.
 */
public final class MemoryFloor {
  /** The bytes in use after a run's collection of this number, counting from 1. */
  public record Point(long collection, @Nullable Double time, long used) {}

  private static final int MAX_POINTS = 256;

  private final List<Point> points = new ArrayList<>();
  private boolean timed = true;

  /** The interval that each point stands for. Until there are too many, all are kept. */
  private double interval;

  MemoryFloor() {}

  void add(Point point) {
    if (timed && point.time() == null) {
      timed = false;
      interval = 0;
    }
    merge(point);
    while (points.size() > MAX_POINTS) {
      downsample();
    }
  }

  /** The points, in the order of the log. */
  public List<Point> points() {
    return List.copyOf(points);
  }

  /** Whether the times make an axis. */
  boolean isTimed() {
    return timed && points.size() > 1 && time(points.get(points.size() - 1)) > time(points.get(0));
  }

  /** Where a point lies along the run: its time if all have one, else its number. */
  double position(Point point) {
    return isTimed() ? time(point) : point.collection();
  }

  private static double time(Point point) {
    return Objects.requireNonNullElse(point.time(), 0.0);
  }

  private void merge(Point point) {
    int last = points.size() - 1;
    if (last < 0 || interval == 0 || intervalOf(point) > intervalOf(points.get(last))) {
      points.add(point);
    } else if (point.used() < points.get(last).used()) {
      points.set(last, point);
    }
  }

  private double intervalOf(Point point) {
    return Math.floor((timed ? time(point) : point.collection()) / interval);
  }

  /** Doubling keeps the bounds of the old intervals, so that each new one is two whole old ones. */
  private void downsample() {
    List<Point> all = points();
    double span = position(all.get(all.size() - 1)) - position(all.get(0));
    interval = interval == 0 ? span / MAX_POINTS : 2 * interval;
    points.clear();
    all.forEach(this::merge);
  }
}
