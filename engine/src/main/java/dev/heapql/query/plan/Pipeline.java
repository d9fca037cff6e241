package dev.heapql.query.plan;

import dev.heapql.work.Job;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/** A query's sources, joined and filtered: nested loops that put each source's row in its slot. */
public final class Pipeline {
  private final List<Step> steps;
  private final int slotCount;
  private final Context context;

  /**
   * One of the loops.
   *
   * @param joins whether a row goes with those before it
   * @param optional whether, if none does, those before it go on with null
   * @param keeps a last condition, which sees that null too
   */
  public record Step(
      int slot,
      Function<Frame, Iterable<?>> rows,
      Predicate<Frame> joins,
      boolean optional,
      Predicate<Frame> keeps,
      PlanNode plan) {}

  public Pipeline(List<Step> steps, int slotCount, Context context) {
    this.steps = steps;
    this.slotCount = slotCount;
    this.context = context;
  }

  /** The rows of one relation, each put in a slot. */
  public static Pipeline over(Relation relation, int slot, Context context) {
    Step only =
        new Step(slot, relation::rows, frame -> true, false, frame -> true, new PlanNode("scan"));
    return new Pipeline(List.of(only), slot + 1, context);
  }

  public PlanNode plan() {
    return steps.get(steps.size() - 1).plan();
  }

  /** Whether there may be more combinations than the first source has rows. */
  public boolean multipliesRows() {
    return steps.size() > 1;
  }

  /** Each combination of rows, in parts. A part gives the same frame each time, changed. */
  public List<Iterable<Frame>> parts(Frame outer) {
    long start = System.nanoTime();
    List<? extends Iterable<?>> firsts = context.parts(steps.get(0).rows().apply(outer));
    if (plan().isMeasured()) {
      steps.get(0).plan().record(0, start);
    }
    return Rows.view(
        firsts.size(), part -> () -> new Loops(outer.copy(slotCount), firsts.get(part)));
  }

  private final class Loops extends Cursor<Frame> {
    private final Frame frame;
    private final Iterator<?>[] open = new Iterator<?>[steps.size()];
    private final boolean[] owesNull = new boolean[steps.size()];
    private final boolean measured = plan().isMeasured();
    private int depth;
    private long turns;

    Loops(Frame frame, Iterable<?> first) {
      this.frame = frame;
      open[0] = first.iterator();
    }

    @Override
    protected boolean advance() {
      while (depth >= 0) {
        if (!(measured ? measuredTurn() : turn())) {
          depth--;
        } else if (depth == open.length - 1) {
          return give(frame);
        } else {
          enterNext();
        }
      }
      return false;
    }

    private void enterNext() {
      long start = measured ? System.nanoTime() : 0;
      Step step = steps.get(++depth);
      open[depth] = step.rows().apply(frame).iterator();
      owesNull[depth] = step.optional();
      if (measured) {
        step.plan().record(0, start);
      }
    }

    private boolean measuredTurn() {
      long start = System.nanoTime();
      boolean found = turn();
      steps.get(depth).plan().record(found ? 1 : 0, start);
      return found;
    }

    /** Moves the innermost open loop to its next row. */
    private boolean turn() {
      Step step = steps.get(depth);
      Iterator<?> rows = open[depth];
      while (rows.hasNext()) {
        // Often, since a condition may hide a subquery or read a long text.
        Job.checkpoint(++turns << 4);
        frame.set(step.slot(), rows.next());
        if (step.joins().test(frame)) {
          owesNull[depth] = false;
          if (step.keeps().test(frame)) {
            return true;
          }
        }
      }
      if (!owesNull[depth]) {
        return false;
      }
      owesNull[depth] = false;
      frame.set(step.slot(), null);
      return step.keeps().test(frame);
    }
  }
}
