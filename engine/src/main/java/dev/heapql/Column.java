package dev.heapql;

/**
 * A column of a result.
 *
 * @param name the name, which no other column of the result has
 * @param type what its values mean. Any value may also be null
 */
public record Column(String name, Type type) {
  /** What a column's values mean, and so how to show them. */
  public enum Type {
    /** Known only row by row, as a field's value is: any of the Java types below, or a time. */
    ANY,
    /** A {@link Boolean}. */
    BOOLEAN,
    /** A {@link Long} or a {@link Double}; a {@link java.math.BigDecimal} if computed from one. */
    NUMBER,
    /** A number of bytes. */
    BYTES,
    /** A number of milliseconds. */
    MILLISECONDS,
    /** A number from 0 to 100. */
    PERCENT,
    /** A {@link Long} to be shown in hex. */
    ADDRESS,
    /** A {@link String}. Class names and words such as {@code STRONG} are text too. */
    TEXT,
    /** A {@link HeapObject}. */
    OBJECT,
    /** A {@link java.util.List} of values. */
    LIST,
    /** A {@link HeapPath}. */
    PATH
  }
}
