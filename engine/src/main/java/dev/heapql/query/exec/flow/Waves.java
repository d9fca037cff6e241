package dev.heapql.query.exec.flow;

import dev.heapql.query.context.Context;
import dev.heapql.work.Job;
import dev.heapql.work.Parallel;
import dev.heapql.work.QueryError;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Reads morsels on all threads, and hands over what each batch gave in the order of the rows.
 *
 * <p>A <i>wave</i> works on a window of morsels, each until it ends or has given enough. For a
 * reader that may stop early, the window starts at one morsel and doubles. Within a plan it never
 * depends on the number of threads then, because rows that are read ahead may raise doubts. An
 * error waits until the reader comes to it.
 */
public final class Waves<T> {
  private static final int WIDEST_WINDOW = 32;

  /** For a reader that wants all: so many that light morsels seldom wait for the end of a wave. */
  private static final int MORSELS_PER_THREAD = 64;

  /** So little that a wave's results die young, and mostly stay in the processor's cache. */
  private static final int WEIGHT_PER_THREAD = 4 * Morsels.USUAL_ROWS;

  /** Waves are not counted to the query's budget, so they are kept to a small part of it. */
  private static final int BUDGET_PER_ROW = 400;

  /** A subquery is mostly small, and done before another thread has woken. */
  private static final int MORSELS_OF_SUBQUERY_ALONE = 4;

  /** Many more rows than this outlive the young generation before the reader has come to them. */
  private static final int HEAVY_WAVE_ROWS = 2 * Morsels.USUAL_ROWS;

  private final Morsels morsels;
  private final Function<Batch, T> work;
  private final ToIntFunction<T> weight;
  private final boolean isLazy;
  private final int widest;
  private final long heaviest;
  private final List<Task> window = new ArrayList<>();
  private int width;
  private int morselsAlone;
  private boolean leavesEngine;
  private boolean isExhausted;

  /** What the reader has yet to do with the last wave. It may run beside the next. */
  private @Nullable Runnable alongside;

  /**
   * Makes a reader.
   *
   * @param work what to make of each batch, on any thread
   * @param weight about how many rows a result holds on to
   */
  public Waves(
      Morsels morsels,
      Demand demand,
      Frame frame,
      Context context,
      Function<Batch, T> work,
      ToIntFunction<T> weight) {
    this.morsels = morsels;
    this.work = work;
    this.weight = weight;
    this.isLazy = demand.mayStopEarly();
    int forThreads = isLazy ? 0 : MORSELS_PER_THREAD * Job.current().threads();
    this.widest = context.isOnOneThread() ? 1 : Math.max(WIDEST_WINDOW, forThreads);
    this.heaviest =
        Math.min(
            (long) WEIGHT_PER_THREAD * Job.current().threads(),
            1 + frame.arena().budgetBytes() / BUDGET_PER_ROW);
    this.width = isLazy ? 1 : widest;
    this.morselsAlone = frame.isInner() ? MORSELS_OF_SUBQUERY_ALONE : 0;
  }

  /** The batches themselves, with nothing left to compute on demand. */
  public static Morsel batches(Morsels morsels, Demand demand, Frame frame, Context context) {
    Waves<Batch> waves = new Waves<>(morsels, demand, frame, context, batch -> batch, Batch::size);
    return waves.asMorsels(wave -> wave).sequential();
  }

  /**
   * The batches of a statement's result. While rows are plentiful, the window is only as wide as
   * keeps the threads busy. That cannot change the doubts of a result that is read to its end.
   */
  public static Morsel result(Morsels morsels, Frame frame, Context context) {
    Waves<Batch> waves =
        new Waves<>(morsels, Demand.STREAM, frame, context, batch -> batch, Batch::weight);
    waves.leavesEngine = true;
    return waves.asMorsels(wave -> wave).sequential();
  }

  /** The next results, in order. Empty at the end. */
  List<T> next() {
    List<T> results = new ArrayList<>();
    while (!handOver(results)) {
      fillWindow();
      if (window.isEmpty()) {
        break;
      }
      advanceAll();
    }
    return results;
  }

  /**
   * Gives each wave's results to an action, until the end. The action gets one wave at a time, but
   * on any thread, while the others work on the next wave.
   */
  public void forEach(Consumer<List<T>> action) {
    List<T> wave = next();
    while (!wave.isEmpty()) {
      List<T> ready = wave;
      alongside = () -> action.accept(ready);
      wave = next();
      finishAlongside();
    }
  }

  /** The batches that an operator makes of each wave, in order. It may make none of some. */
  public Morsels asMorsels(Function<List<T>, List<Batch>> finish) {
    return new Finished(finish);
  }

  /** Takes the results that no unfinished morsel comes before, and tells whether there were any. */
  private boolean handOver(List<T> results) {
    int finished = 0;
    for (Task task : window) {
      task.moveResultsTo(results);
      if (task.failure != null && results.isEmpty()) {
        throw task.failure;
      }
      if (!task.hasEnded || task.failure != null) {
        break;
      }
      finished++;
    }
    window.subList(0, finished).clear();
    if (finished > 0 && --morselsAlone <= 0) {
      width = Math.min(widestAfter(results), 2 * width);
    }
    return !results.isEmpty();
  }

  private int widestAfter(List<T> wave) {
    boolean isHeavy =
        leavesEngine && wave.stream().mapToLong(weight::applyAsInt).sum() > HEAVY_WAVE_ROWS;
    return isHeavy ? Math.min(widest, 2 * Job.current().threads()) : widest;
  }

  private void fillWindow() {
    int wanted = morselsAlone > 0 ? 1 : width;
    while (!isExhausted && window.size() < wanted && (window.isEmpty() || morsels.isNextAtHand())) {
      Morsel morsel = nextMorsel();
      if (morsel == null) {
        isExhausted = true;
      } else {
        window.add(new Task(morsel));
      }
    }
  }

  private @Nullable Morsel nextMorsel() {
    try {
      return morsels.next();
    } catch (QueryError e) {
      isExhausted = true;
      return () -> {
        throw e;
      };
    }
  }

  private void advanceAll() {
    if (window.size() == 1) {
      finishAlongside();
      window.get(0).advance(isLazy ? 1 : Morsels.USUAL_ROWS * 4);
    } else {
      AtomicLong room = new AtomicLong(isLazy ? Long.MAX_VALUE : heaviest);
      Parallel.forEach(
          window.size() + 1,
          task -> {
            if (task == 0) {
              finishAlongside();
            } else if (task == 1 || room.get() > 0) {
              window.get(task - 1).advance(Morsels.USUAL_ROWS * 2);
              room.addAndGet(-window.get(task - 1).resultWeight);
            }
          });
    }
  }

  private void finishAlongside() {
    Runnable pending = alongside;
    alongside = null;
    if (pending != null) {
      pending.run();
    }
  }

  private final class Finished implements Morsels {
    private final Function<List<T>, List<Batch>> finish;
    private final ArrayDeque<Batch> ready = new ArrayDeque<>();

    Finished(Function<List<T>, List<Batch>> finish) {
      this.finish = finish;
    }

    @Override
    public @Nullable Morsel next() {
      while (ready.isEmpty()) {
        List<T> wave = Waves.this.next();
        if (wave.isEmpty()) {
          return null;
        }
        finish.apply(wave).stream().filter(batch -> batch.size() > 0).forEach(ready::add);
      }
      List<Batch> batches = new ArrayList<>();
      for (int rows = 0; rows < Morsels.USUAL_ROWS && !ready.isEmpty(); ) {
        rows += ready.element().size();
        batches.add(ready.remove());
      }
      return Morsel.of(batches);
    }

    @Override
    public boolean isNextAtHand() {
      return !ready.isEmpty();
    }
  }

  /** A morsel, and what it has given that the reader has yet to take. */
  private final class Task {
    private final Morsel morsel;
    private final List<T> results = new ArrayList<>();
    private long resultWeight;
    private boolean hasEnded;
    private @Nullable QueryError failure;

    Task(Morsel morsel) {
      this.morsel = morsel;
    }

    void advance(int enoughWeight) {
      try {
        while (!hasEnded && resultWeight < enoughWeight) {
          Job.checkpoint();
          take(morsel.next());
        }
      } catch (QueryError e) {
        failure = e;
        hasEnded = true;
      }
    }

    void moveResultsTo(List<T> taken) {
      taken.addAll(results);
      results.clear();
      resultWeight = 0;
    }

    private void take(@Nullable Batch batch) {
      if (batch == null) {
        hasEnded = true;
        return;
      }
      try {
        add(work.apply(batch));
      } catch (QueryError e) {
        if (!isLazy || batch.size() == 1) {
          throw e;
        }
        // The reader may stop before the row that failed.
        for (int row = 0; row < batch.size(); row++) {
          add(work.apply(batch.slice(row, row + 1)));
        }
      }
    }

    private void add(T result) {
      results.add(result);
      resultWeight += Math.max(1, weight.applyAsInt(result));
    }
  }
}
