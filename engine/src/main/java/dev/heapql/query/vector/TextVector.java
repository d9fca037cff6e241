package dev.heapql.query.vector;

import dev.heapql.model.text.Latin1Slices;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Texts that are still bytes in the dump. They are hashed and compared without a String being made.
 * A row that is not plain Latin-1 has its value, of any type, beside them.
 */
public final class TextVector extends Vector {
  private final Latin1Slices slices;
  private final @Nullable Vector others;

  private TextVector(Latin1Slices slices, @Nullable Vector others) {
    this.slices = slices;
    this.others = others;
  }

  /** The slices, and for each row without one, what a function gives. */
  public static TextVector of(Latin1Slices slices, IntFunction<@Nullable Object> otherValue) {
    for (int row = 0; row < slices.size(); row++) {
      if (!slices.has(row)) {
        return new TextVector(
            slices,
            compute(slices.size(), each -> slices.has(each) ? null : otherValue.apply(each)));
      }
    }
    return new TextVector(slices, null);
  }

  public Latin1Slices slices() {
    return slices;
  }

  @Override
  public int size() {
    return slices.size();
  }

  @Override
  public boolean isNull(int row) {
    return !slices.has(row) && get(row) == null;
  }

  @Override
  public @Nullable Object get(int row) {
    if (slices.has(row)) {
      return slices.text(row);
    }
    return others == null ? null : others.get(row);
  }

  @Override
  public Vector gather(int[] rows) {
    return new TextVector(slices.gather(rows), others == null ? null : others.gather(rows));
  }

  /** Rows that have been read keep their texts when the dump is closed. */
  @Override
  public Vector materialized() {
    return compute(size(), this::get);
  }
}
