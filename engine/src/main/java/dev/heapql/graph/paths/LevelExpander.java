package dev.heapql.graph.paths;

import dev.heapql.store.LongColumn;
import dev.heapql.work.Job;
import dev.heapql.work.Parallel;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/**
 * Expands the levels of a breadth-first search. All threads read the edges of a wide one, and one
 * takes the hops that they found, in order. So the result is the same however many there are.
 */
final class LevelExpander {
  /** A level is wide if it has two tasks of so many positions. */
  private static final int POSITIONS_PER_TASK = 1 << 11;

  private static final int TASKS_PER_THREAD = 16;

  /** A task reads at most so many edges, and leaves its other positions to the search's thread. */
  private static final int MOST_EDGES_PER_TASK = 1 << 15;

  private final Function<Hops, Reader> newReader;
  private final Hops taker;
  private final Reader direct;
  private final List<Scout> scouts = new ArrayList<>();

  /** Where hops go. */
  interface Hops {
    void add(int hop, int parent);
  }

  /** Lists the hops from positions to states that are not visited yet, for one thread. */
  interface Reader {
    /** Stops before it would have read more than so many edges, and returns the position there. */
    int read(int start, int end, int mostEdges);
  }

  /** Only the taker may change what readers see. */
  LevelExpander(Function<Hops, Reader> newReader, Hops taker) {
    this.newReader = newReader;
    this.taker = taker;
    this.direct = newReader.apply(taker);
  }

  /** Expands the positions from {@code start} up to {@code end}, or until the search is done. */
  void expand(int start, int end, BooleanSupplier isDone) {
    int first = start;
    while (end - first >= 2 * POSITIONS_PER_TASK && !isDone.getAsBoolean()) {
      first = expandOnAllThreads(first, end);
    }
    direct.read(first, end, Integer.MAX_VALUE);
  }

  /** Expands some of these positions, and returns the first that is left. */
  private int expandOnAllThreads(int start, int end) {
    int tasks =
        Math.min((end - start) / POSITIONS_PER_TASK, TASKS_PER_THREAD * Job.current().threads());
    while (scouts.size() < tasks) {
      scouts.add(new Scout());
    }
    Parallel.forEach(tasks, task -> scouts.get(task).scout(start + task * POSITIONS_PER_TASK));
    for (int task = 0; task < tasks; task++) {
      scouts.get(task).report();
    }
    return start + tasks * POSITIONS_PER_TASK;
  }

  /** Finds the hops from one task's positions, while none is being taken. */
  private final class Scout {
    private final LongArrayList hops = new LongArrayList();
    private final Reader reader =
        newReader.apply((hop, parent) -> hops.add(LongColumn.pair(hop, parent)));
    private int stopped;
    private int end;

    void scout(int first) {
      hops.clear();
      end = first + POSITIONS_PER_TASK;
      stopped = reader.read(first, end, MOST_EDGES_PER_TASK);
    }

    void report() {
      for (int i = 0; i < hops.size(); i++) {
        taker.add(LongColumn.high(hops.getLong(i)), LongColumn.low(hops.getLong(i)));
      }
      direct.read(stopped, end, Integer.MAX_VALUE);
    }
  }
}
