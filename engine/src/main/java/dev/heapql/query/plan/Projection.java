package dev.heapql.query.plan;

import dev.heapql.work.Job;
import dev.heapql.work.Parallel;
import dev.heapql.work.QueryError;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns frames into rows. */
public final class Projection {
  private static final int PARTS_PER_THREAD = 4;

  /** Not by the number of threads, since the rows that are read ahead may raise doubts. */
  private static final int MOST_PARTS_AHEAD = 32;

  private Projection() {}

  /** Works on a few parts at a time, so that rows stream in order and a limit stops the work. */
  public static <A, T> Iterable<T> inParallel(
      List<? extends Iterable<A>> parts, Function<A, @Nullable T> project) {
    if (parts.size() == 1) {
      return Rows.map(parts.get(0), project);
    }
    Iterable<Iterable<T>> finished =
        () ->
            new Cursor<>() {
              private Iterator<Iterable<T>> wave = Collections.emptyIterator();
              private int started;

              @Override
              protected boolean advance() {
                if (!wave.hasNext() && started < parts.size()) {
                  int first = started;
                  int size = Math.min(first + 1, MOST_PARTS_AHEAD);
                  started = Math.min(parts.size(), first + size);
                  wave =
                      Parallel.map(started - first, i -> collect(parts.get(first + i), project))
                          .iterator();
                }
                return wave.hasNext() && give(wave.next());
              }
            };
    return Rows.<Iterable<T>, T>flatMap(finished, part -> part);
  }

  /** Joins neighbouring parts into a few long stretches, for operators with state to merge. */
  static List<Iterable<Frame>> stretches(List<Iterable<Frame>> parts) {
    int count = Math.min(parts.size(), PARTS_PER_THREAD * Job.current().threads());
    return Rows.view(
        count,
        i ->
            new Rows.Split<>(
                parts.subList(
                    (int) ((long) parts.size() * i / count),
                    (int) (parts.size() * (i + 1L) / count))));
  }

  /** Computes some values, as an array. */
  public static Function<Frame, Object[]> tuple(List<Scalar> values) {
    Scalar[] scalars = values.toArray(Scalar[]::new);
    return frame -> {
      @Nullable Object[] tuple = new Object[scalars.length];
      for (int i = 0; i < scalars.length; i++) {
        tuple[i] = scalars[i].in(frame);
      }
      return tuple;
    };
  }

  /**
   * An error waits until the reader comes to its row. How far threads work ahead must not decide
   * whether a query with a limit fails.
   */
  private static <A, T> Iterable<T> collect(Iterable<A> frames, Function<A, @Nullable T> project) {
    List<T> rows = new ArrayList<>();
    try {
      for (A frame : frames) {
        Memory.check(rows.size());
        rows.add(project.apply(frame));
      }
      return rows;
    } catch (QueryError e) {
      Iterable<T> failing =
          () -> {
            throw e;
          };
      return new Rows.Split<>(List.of(rows, failing));
    }
  }
}
