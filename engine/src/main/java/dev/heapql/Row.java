package dev.heapql;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One row of a result. Text in it comes from the dump and is untrusted: escape it for wherever it
 * is shown.
 *
 * <p>The typed getters throw a {@link HeapQlException} for an unknown column or a value of another
 * type.
 */
public interface Row {
  /** The columns, as in {@link Result#columns()}. */
  List<Column> columns();

  /**
   * The value in a column, from 0: null, or a {@link Boolean}, {@link Long}, {@link Double}, {@link
   * String}, {@link HeapObject}, {@link HeapPath} or {@link List} of these. A String, box or enum
   * of the dump is a {@link HeapObject} here; {@link HeapObject#value()} and the typed getters read
   * it. So is a BigDecimal or a date of the dump, but what a query computes from those is a {@link
   * java.math.BigDecimal}, or an {@code Instant}, {@code LocalDate}, {@code LocalDateTime} or
   * {@code LocalTime}.
   */
  @Nullable Object get(int column);

  /** The value in the named column, as {@link #get(int)} gives it. */
  @Nullable Object get(String column);

  /** A whole number that is not null. */
  long getLong(String column);

  /** A number that is not null. */
  double getDouble(String column);

  /** A boolean; null is false, as it is in a query. */
  boolean getBoolean(String column);

  /** Any value as text, or null. */
  @Nullable String getString(String column);

  /** An object, or null. */
  @Nullable HeapObject getObject(String column);

  /** A path, or null. */
  @Nullable HeapPath getPath(String column);

  /** The object that this row is about: itself, its {@code object} or its {@code target}. */
  Optional<HeapObject> object();
}
