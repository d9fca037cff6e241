package dev.heapql.query.plan;

import dev.heapql.model.objects.Ref;
import dev.heapql.work.Lazy;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that a subquery takes from the rows around it. Two frames with equal keys give it the same
 * result, so the less there is in a key, the more often a result can be reused.
 *
 * @param uses the slots that the parts read
 */
public record Inputs(Slots uses, List<Function<Frame, Object>> parts) {
  public static final Inputs NONE = new Inputs(Slots.NONE, List.of());

  /** The whole rows in some slots. */
  public static Inputs rows(Slots slots) {
    return new Inputs(
        slots,
        slots.stream()
            .<Function<Frame, Object>>mapToObj(slot -> frame -> keyOf(frame.get(slot)))
            .toList());
  }

  /** One value, whichever row it comes from. */
  public static Inputs value(Scalar value) {
    return value.uses().isEmpty()
        ? NONE
        : new Inputs(value.uses(), List.of(frame -> keyOf(value.in(frame))));
  }

  /** One side of an equality, of which only the key matters. */
  static Inputs key(Condition.Side side) {
    return new Inputs(side.uses(), List.of(frame -> side.keys().apply(frame).iterator().next()));
  }

  public Inputs plus(Inputs other) {
    return new Inputs(
        uses.plus(other.uses), Stream.concat(parts.stream(), other.parts.stream()).toList());
  }

  /**
   * Makes a computation on these inputs run once, or about once for each of their values. Without
   * this, asking each order for the mean of its status would take quadratic time.
   */
  public <T> Function<Frame, T> reuse(Function<Frame, T> compute, ToIntFunction<T> rowCount) {
    if (uses.isEmpty()) {
      Lazy<T> only = new Lazy<>(() -> compute.apply(Frame.EMPTY));
      return frame -> only.get();
    }
    Memo<T> memo = new Memo<>(rowCount);
    return frame ->
        isNested(frame) ? compute.apply(frame) : memo.get(keyIn(frame), () -> compute.apply(frame));
  }

  /** Where defined properties meet in a cycle, a value depends on how it was reached. */
  private static boolean isNested(Frame frame) {
    PropertyCall call = frame.call();
    return call != null && call.depth() > 1;
  }

  private Object keyIn(Frame frame) {
    if (parts.size() == 1) {
      return parts.get(0).apply(frame);
    }
    Object[] key = new Object[parts.size()];
    Arrays.setAll(key, i -> parts.get(i).apply(frame));
    return Arrays.asList(key);
  }

  /** Lists and rows can be as dear to compare as the subquery is to run, so they go by identity. */
  private static Object keyOf(@Nullable Object value) {
    if (value instanceof Ref
        || value instanceof Number
        || value instanceof String
        || value instanceof Boolean) {
      return value;
    }
    return new Same(value);
  }

  private record Same(@Nullable Object value) {
    @Override
    @SuppressWarnings("ReferenceEquality")
    public boolean equals(@Nullable Object other) {
      return other instanceof Same same && same.value == value;
    }

    @Override
    public int hashCode() {
      return System.identityHashCode(value);
    }
  }
}
