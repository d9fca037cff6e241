package dev.heapql.query.plan;

import dev.heapql.model.objects.Ref;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The current row of each source in scope, by slot. An operator changes only a copy that it made
 * itself, so threads and nested runs of one plan never meet.
 */
public final class Frame {
  public static final Frame EMPTY = new Frame(new Object[0], null);

  private final @Nullable Object[] rows;
  private final @Nullable PropertyCall call;

  private Frame(@Nullable Object[] rows, @Nullable PropertyCall call) {
    this.rows = rows;
    this.call = call;
  }

  /** The frame in which a definition's body runs, with its object in slot 0. */
  public static Frame of(PropertyCall call) {
    return new Frame(new Object[] {new Ref(call.object())}, call);
  }

  /** A frame with an object in slot 0, outside any definition. */
  public static Frame of(int object) {
    return new Frame(new Object[] {new Ref(object)}, null);
  }

  int size() {
    return rows.length;
  }

  public @Nullable Object get(int slot) {
    return rows[slot];
  }

  public void set(int slot, @Nullable Object row) {
    rows[slot] = row;
  }

  public @Nullable PropertyCall call() {
    return call;
  }

  public Frame copy() {
    return new Frame(rows.clone(), call);
  }

  /** A copy with room for at least so many slots. */
  public Frame copy(int slots) {
    return new Frame(Arrays.copyOf(rows, Math.max(slots, rows.length)), call);
  }
}
