package dev.heapql.hprof.perfetto;

import java.io.IOException;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/** Turns the timestamps of packets into wall-clock time, by the trace's clock snapshots. */
final class TraceClocks {
  /** The clock of a packet that names none. */
  static final long BOOTTIME = 6;

  private static final long REALTIME = 1;

  private static final int CLOCKS = 1;
  private static final int CLOCK_ID = 1;
  private static final int TIMESTAMP = 2;

  /** By clock, and by its reading at each snapshot: how far the wall clock was ahead of it. */
  private final Map<Long, NavigableMap<Long, Long>> offsets = new HashMap<>();

  record Timestamp(long clock, long nanos) {
    boolean isAbsent() {
      return nanos == 0;
    }
  }

  void addSnapshot(ProtoReader snapshot) throws IOException {
    Map<Long, Long> readings = new HashMap<>();
    while (snapshot.next()) {
      if (snapshot.field() == CLOCKS) {
        Timestamp reading = readClock(snapshot.message());
        readings.put(reading.clock(), reading.nanos());
      }
    }
    Long wall = readings.get(REALTIME);
    if (wall != null) {
      readings.forEach(
          (clock, nanos) ->
              offsets.computeIfAbsent(clock, absent -> new TreeMap<>()).put(nanos, wall - nanos));
    }
  }

  /** The wall clock can be set while a trace runs, so the last snapshot before the time counts. */
  Optional<Instant> instantOf(Timestamp time) {
    NavigableMap<Long, Long> known = offsets.get(time.clock());
    if (known == null || time.isAbsent()) {
      return Optional.empty();
    }
    long offset =
        Objects.requireNonNullElse(known.floorEntry(time.nanos()), known.firstEntry()).getValue();
    return Optional.of(Instant.EPOCH.plusNanos(time.nanos() + offset));
  }

  private static Timestamp readClock(ProtoReader clock) throws IOException {
    long id = 0;
    long nanos = 0;
    while (clock.next()) {
      switch (clock.field()) {
        case CLOCK_ID -> id = clock.varint();
        case TIMESTAMP -> nanos = clock.varint();
        default -> {}
      }
    }
    return new Timestamp(id, nanos);
  }
}
