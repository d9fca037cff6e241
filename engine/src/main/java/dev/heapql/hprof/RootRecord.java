package dev.heapql.hprof;

import static java.util.Objects.requireNonNull;

/**
 * A root as the dump records it.
 *
 * @param thread the serial number of its thread, or {@link #NONE}
 * @param frame the depth of its frame, or for a thread the serial number of its stack trace, or
 *     {@link #NONE}
 */
public record RootRecord(RootKind kind, long address, int thread, int frame) {
  public static final int NONE = -1;

  static RootRecord read(Hprof hprof, long record) {
    RootKind kind = requireNonNull(RootKind.withTag(hprof.u1(record)));
    long afterId = record + 1 + hprof.idSize();
    return new RootRecord(
        kind,
        hprof.address(record),
        kind.hasThread() ? hprof.int32(afterId) : NONE,
        kind.hasFrame() ? hprof.int32(afterId + Integer.BYTES) : NONE);
  }
}
