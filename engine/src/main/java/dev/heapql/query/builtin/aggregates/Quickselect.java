package dev.heapql.query.builtin.aggregates;

import dev.heapql.work.Job;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.doubles.DoubleArrays;
import java.util.concurrent.ThreadLocalRandom;

/** Finds an order statistic. Unlike a sort, it takes linear time and stops when the job does. */
final class Quickselect {
  private final double[] numbers;

  // The part that has the wanted index. What lies before it is less, and what lies after, greater.
  private int from;
  private int to;

  private long steps;

  private Quickselect(DoubleArrayList numbers) {
    this.numbers = numbers.elements();
    this.to = numbers.size();
  }

  /** The number that would be at an index if the list were sorted. It reorders the list. */
  static double nthLeast(DoubleArrayList numbers, int index) {
    Quickselect selection = new Quickselect(numbers);
    while (selection.to - selection.from > 1) {
      selection.narrowTo(index);
    }
    return numbers.getDouble(index);
  }

  /**
   * A three-way partition, as sizes are mostly equal. A random pivot leaves no order that is slow.
   */
  private void narrowTo(int index) {
    double pivot = numbers[ThreadLocalRandom.current().nextInt(from, to)];
    int endOfLess = from;
    int startOfGreater = to;
    int next = from;
    while (next < startOfGreater) {
      Job.checkpoint(++steps);
      int order = Double.compare(numbers[next], pivot);
      if (order < 0) {
        DoubleArrays.swap(numbers, next++, endOfLess++);
      } else if (order > 0) {
        DoubleArrays.swap(numbers, next, --startOfGreater);
      } else {
        next++;
      }
    }
    if (index < endOfLess) {
      to = endOfLess;
    } else if (index >= startOfGreater) {
      from = startOfGreater;
    } else {
      from = index;
      to = index + 1;
    }
  }
}
