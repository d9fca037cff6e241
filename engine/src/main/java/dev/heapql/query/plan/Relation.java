package dev.heapql.query.plan;

import static java.util.Objects.requireNonNull;

import java.util.function.Function;

/**
 * A bound expression that gives rows. They are computed as they are read.
 *
 * @param isList whether, used as a value, it is the list of its rows, and not its only row
 */
public record Relation(
    RowType rowType, Slots uses, PlanNode plan, boolean isList, Function<Frame, Iterable<?>> source)
    implements Bound {
  public static Relation of(
      RowType rowType, Slots uses, PlanNode plan, Function<Frame, Iterable<?>> source) {
    return new Relation(
        rowType, uses, plan, false, frame -> plan.measure(() -> source.apply(frame)));
  }

  public Iterable<?> rows(Frame frame) {
    return source.apply(frame);
  }

  public Relation asList() {
    return new Relation(rowType, uses, plan, true, source);
  }

  public Relation asSingle() {
    return new Relation(rowType, uses, plan, false, source);
  }

  /** What each row stands for, as {@link RowType#subject} has it. */
  public Iterable<?> subjects(Frame frame) {
    RowType.Column subject = requireNonNull(rowType.subject());
    return rowType.isObjects() ? rows(frame) : Rows.map(rows(frame), subject::of);
  }
}
