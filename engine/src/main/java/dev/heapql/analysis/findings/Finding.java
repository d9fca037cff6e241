package dev.heapql.analysis.findings;

import dev.heapql.model.objects.HeapObjects;
import org.jspecify.annotations.Nullable;

/**
 * One thing that is wrong with a dump.
 *
 * @param kind the name of a {@link FindingKind}, or of a user's rule
 * @param holder the field, method or thread to look at
 * @param bytes the memory at stake, on the heap or off it
 * @param object the object that it is about, or {@link HeapObjects#NONE}
 * @param query one that digs further
 */
public record Finding(
    Severity severity,
    String kind,
    String summary,
    @Nullable String holder,
    long bytes,
    int object,
    String query) {
  /** How a query names an object. */
  public static String literal(HeapObjects objects, int id) {
    return "object(0x" + Long.toHexString(objects.address(id)) + ")";
  }

  boolean is(FindingKind other) {
    return kind.equals(other.name());
  }

  boolean isOffHeap() {
    return is(FindingKind.DIRECT_MEMORY) || is(FindingKind.NATIVE_MEMORY);
  }

  boolean isProblem() {
    return severity == Severity.PROBLEM;
  }

  Finding withSeverity(Severity other) {
    return new Finding(other, kind, summary, holder, bytes, object, query);
  }
}
