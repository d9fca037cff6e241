package dev.heapql.spark;

import dev.heapql.Column;
import dev.heapql.ErrorCode;
import dev.heapql.HeapQlException;
import java.io.IOException;
import java.io.Serializable;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.types.StructType;

/**
 * What came of binding the query to one dump.
 *
 * @param columns empty unless it was bound
 * @param problem empty if it was
 */
record SchemaProbe(Verdict verdict, StructType columns, String problem) implements Serializable {
  /** From the one that tells the most about the query to the one that tells the least. */
  enum Verdict {
    BOUND,
    WRONG_ON_ANY_DUMP,
    /** As when the dump lacks a class or a field, which another may have. */
    WRONG_ON_THIS_DUMP,
    UNREADABLE
  }

  private static final Set<ErrorCode> WRONG_ON_ANY_DUMP =
      EnumSet.of(
          ErrorCode.INVALID_QUERY,
          ErrorCode.UNSUPPORTED_OQL,
          ErrorCode.UNKNOWN_COLUMN,
          ErrorCode.UNKNOWN_FUNCTION,
          ErrorCode.DUPLICATE_NAME,
          ErrorCode.TYPE_MISMATCH,
          ErrorCode.INVALID_ARGUMENT,
          ErrorCode.INVALID_PATTERN,
          ErrorCode.INVALID_DEFINITION,
          ErrorCode.MISSING_PARAMETER,
          ErrorCode.NO_BASELINE);

  /** Runs in a task, so that the driver needs no room for a dump. It reads no rows. */
  static SchemaProbe of(TaskSettings settings, DumpPartition dump) {
    try (TaskQuery query = new TaskQuery(settings, dump)) {
      try {
        query.open();
        return bound(query.run().columns());
      } catch (IOException | RuntimeException e) {
        return failed(verdictOf(e), query.explain(e).text());
      }
    }
  }

  /** Whether trying further dumps could tell no more. */
  boolean isFinal() {
    return verdict == Verdict.BOUND || verdict == Verdict.WRONG_ON_ANY_DUMP;
  }

  private static SchemaProbe bound(List<Column> columns) {
    return columns.isEmpty()
        ? failed(Verdict.WRONG_ON_ANY_DUMP, "the query must end with a statement that gives rows")
        : new SchemaProbe(Verdict.BOUND, SparkTypes.of(columns), "");
  }

  private static SchemaProbe failed(Verdict verdict, String problem) {
    return new SchemaProbe(verdict, new StructType(), problem);
  }

  private static Verdict verdictOf(Exception failure) {
    if (failure instanceof HeapQlException e && e.kind() == HeapQlException.Kind.WRONG_QUERY) {
      return WRONG_ON_ANY_DUMP.contains(e.code())
          ? Verdict.WRONG_ON_ANY_DUMP
          : Verdict.WRONG_ON_THIS_DUMP;
    }
    return Verdict.UNREADABLE;
  }
}
