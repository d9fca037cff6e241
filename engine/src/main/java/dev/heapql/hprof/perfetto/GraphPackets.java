package dev.heapql.hprof.perfetto;

import dev.heapql.store.Region;
import dev.heapql.work.Amounts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalLong;

/** The {@code HeapGraph} messages that together are one dump of one process. */
final class GraphPackets {
  static final int OBJECTS = 2;
  static final int FIELD_NAMES = 4;
  static final int ROOTS = 7;
  static final int LOCATION_NAMES = 8;
  static final int TYPES = 9;

  private static final int PID = 1;
  private static final int CONTINUED = 5;
  private static final int INDEX = 6;

  final long pid;
  final TraceClocks.Timestamp timestamp;

  private final SpooledMessages messages = new SpooledMessages();

  /** The messages before which one was lost. */
  private final BitSet gaps = new BitSet();

  private long nextIndex;
  private boolean isFinished;

  /** Where one message belongs. The index counts those of its graph from 0. */
  record Part(long pid, OptionalLong index, boolean isContinued) {
    static Part read(ProtoReader graph) throws IOException {
      long pid = 0;
      OptionalLong index = OptionalLong.empty();
      boolean isContinued = false;
      while (graph.next()) {
        switch (graph.field()) {
          case PID -> pid = graph.varint();
          case INDEX -> index = OptionalLong.of(graph.varint());
          case CONTINUED -> isContinued = graph.varint() != 0;
          default -> {}
        }
      }
      return new Part(pid, index, isContinued);
    }
  }

  /** Takes the entries of the graph's repeated fields. */
  interface Visitor {
    void visit(int field, ProtoReader entry) throws IOException;

    /** Some entries are missing here, as they were lost or are malformed. */
    default void skipped() {}
  }

  GraphPackets(long pid, TraceClocks.Timestamp timestamp) {
    this.pid = pid;
    this.timestamp = timestamp;
  }

  /** Whether the next message of the same packet sequence is more of this graph. */
  boolean isContinuedBy(Part part, TraceClocks.Timestamp time) {
    return !isFinished
        && part.pid() == pid
        && part.index().orElse(nextIndex) != 0
        && (time.isAbsent() || time.equals(timestamp));
  }

  void add(Part part, long offset, int length) {
    long index = part.index().orElse(nextIndex);
    gaps.set(messages.size(), index != nextIndex);
    messages.add(offset, length);
    nextIndex = index + 1;
    isFinished = !part.isContinued();
  }

  List<String> damage() {
    List<String> damage = new ArrayList<>();
    if (!gaps.isEmpty()) {
      damage.add(
          "packets of the heap graph were lost in "
              + Amounts.count(gaps.cardinality(), "place", "places"));
    }
    if (!isFinished) {
      damage.add("the heap graph was never finished, with no sign of how much is missing");
    }
    return damage;
  }

  /** Visits the entries of some fields in order, and returns how many were malformed. */
  long forEach(Region spool, Visitor visitor, int... fields) {
    BitSet wanted = new BitSet();
    for (int field : fields) {
      wanted.set(field);
    }
    long[] malformedEntries = {0};
    int malformedMessages =
        messages.forEach(
            spool,
            (index, graph) -> {
              if (gaps.get(index)) {
                visitor.skipped();
              }
              while (graph.next()) {
                if (wanted.get(graph.field()) && !visit(graph, visitor)) {
                  malformedEntries[0]++;
                  visitor.skipped();
                }
              }
            });
    return malformedEntries[0] + malformedMessages;
  }

  private static boolean visit(ProtoReader graph, Visitor visitor) {
    try {
      visitor.visit(graph.field(), graph.message());
      return true;
    } catch (IOException malformed) {
      return false;
    }
  }
}
