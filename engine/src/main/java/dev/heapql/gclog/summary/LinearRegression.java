package dev.heapql.gclog.summary;

import dev.heapql.gclog.summary.MemoryFloor.Point;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * The least-squares line through three or more points.
 *
 * @param slope in bytes for each unit of the axis
 * @param error the slope's standard error
 * @param mean the mean of the bytes
 */
record LinearRegression(double slope, double error, double mean) {
  static final int FEWEST_POINTS = 3;

  static LinearRegression of(List<Point> points, ToDoubleFunction<Point> axis) {
    double meanX = points.stream().mapToDouble(axis).average().orElseThrow();
    double meanY = points.stream().mapToDouble(Point::used).average().orElseThrow();
    double xx = 0;
    double xy = 0;
    double yy = 0;
    for (Point point : points) {
      double x = axis.applyAsDouble(point) - meanX;
      double y = point.used() - meanY;
      xx += x * x;
      xy += x * y;
      yy += y * y;
    }
    double slope = xy / xx;
    double residuals = Math.max(0, yy - slope * xy);
    return new LinearRegression(slope, Math.sqrt(residuals / (points.size() - 2) / xx), meanY);
  }

  /** Whether the slope is above zero by more than this many standard errors. */
  boolean rises(double errors) {
    return slope > errors * error;
  }

  boolean falls(double errors) {
    return slope < -errors * error;
  }
}
