package dev.heapql.model.values;

import dev.heapql.model.Conclusion;
import dev.heapql.model.Snapshot;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.Ref;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.TimeZone;

/** The time of a dump, and the time zone of the program in it. */
public record DumpClock(Instant now, ZoneId zone) {
  /** The id of the program's time zone. */
  public static final Conclusion DEFAULT_ZONE =
      new Conclusion("zone", whole -> defaultZone(whole).getId());

  /** Whether the dump tells when it was taken. A trace without a clock snapshot does not. */
  public static boolean hasTime(Snapshot snapshot) {
    return snapshot.catalog().perfettoGraph().map(graph -> graph.facts().hasTime()).orElse(true);
  }

  /** When the dump was taken, if it {@link #hasTime}. */
  public static Instant timeOf(Snapshot snapshot) {
    return Instant.ofEpochMilli(snapshot.catalog().hprof().header().timestampMillis());
  }

  public static DumpClock of(Snapshot snapshot) {
    return snapshot.part(DumpClock.class, DumpClock::read);
  }

  private static DumpClock read(Snapshot snapshot) {
    return new DumpClock(timeOf(snapshot), zoneCalled(DEFAULT_ZONE.in(snapshot)));
  }

  /** A copy may have been made on a later Java, which knows more zones. */
  private static ZoneId zoneCalled(String id) {
    try {
      return ZoneId.of(id);
    } catch (DateTimeException unknown) {
      return ZoneOffset.UTC;
    }
  }

  /** A program without one has never asked for the local time. */
  private static ZoneId defaultZone(Snapshot snapshot) {
    HeapObjects objects = snapshot.objects();
    String id =
        objects.staticValue("java.util.TimeZone", "defaultTimeZone") instanceof Ref zone
            ? snapshot.texts().string(objects.field("ID").reference(zone.id()))
            : null;
    return id == null ? ZoneOffset.UTC : TimeZone.getTimeZone(id).toZoneId();
  }
}
