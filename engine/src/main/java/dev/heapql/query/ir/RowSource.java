package dev.heapql.query.ir;

/** What a {@link Plan.Scan} reads. Any number of threads may use it at once. */
public interface RowSource {
  /** The rows, as Java objects that a {@link RowType} can read. They may be computed lazily. */
  Iterable<?> rows(Operands operands);
}
