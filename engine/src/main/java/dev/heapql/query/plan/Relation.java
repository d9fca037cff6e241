package dev.heapql.query.plan;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * A bound expression that gives rows. They are computed as they are read.
 *
 * @param isList whether, used as a value, it is the list of its rows, and not its only row
 */
public record Relation(
    RowType rowType,
    Inputs inputs,
    PlanNode plan,
    boolean isList,
    Function<Frame, Iterable<?>> source)
    implements Bound {

  public static Relation of(
      RowType rowType, Slots uses, PlanNode plan, Function<Frame, Iterable<?>> source) {
    return of(rowType, Inputs.rows(uses), plan, source);
  }

  public static Relation of(
      RowType rowType, Inputs inputs, PlanNode plan, Function<Frame, Iterable<?>> source) {
    return new Relation(
        rowType, inputs, plan, false, frame -> plan.measure(() -> source.apply(frame)));
  }

  public Slots uses() {
    return inputs.uses();
  }

  public Iterable<?> rows(Frame frame) {
    return source.apply(frame);
  }

  public Relation asList() {
    return new Relation(rowType, inputs, plan, true, source);
  }

  public Relation asSingle() {
    return new Relation(rowType, inputs, plan, false, source);
  }

  /**
   * The same rows, kept for the next time that the inputs are the same. For few rows that are dear.
   */
  public Relation reused() {
    Function<Frame, List<?>> kept = inputs.reuse(frame -> Rows.keep(rows(frame)), List::size);
    return new Relation(rowType, inputs, plan, isList, kept::apply);
  }

  /** A value that is computed from these rows alone, and not again for the same inputs. */
  public Scalar summarized(Type type, Scalar.Eval summary) {
    Function<Frame, Optional<Object>> kept =
        inputs.reuse(
            frame -> Optional.ofNullable(summary.in(frame)),
            value -> value.orElse(null) instanceof List<?> list ? list.size() : 1);
    return Scalar.of(type, uses(), frame -> kept.apply(frame).orElse(null));
  }

  /** What each row stands for, as {@link RowType#subject} has it. */
  public Iterable<?> subjects(Frame frame) {
    RowType.Column subject = requireNonNull(rowType.subject());
    return rowType.isObjects() ? rows(frame) : Rows.map(rows(frame), subject::of);
  }
}
