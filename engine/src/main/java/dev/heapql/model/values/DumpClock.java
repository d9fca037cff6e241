package dev.heapql.model.values;

import dev.heapql.model.Snapshot;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.Ref;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.TimeZone;

/** The time of a dump, and the time zone of the program in it. */
public record DumpClock(Instant now, ZoneId zone) {
  public static DumpClock of(Snapshot snapshot) {
    return snapshot.part(DumpClock.class, DumpClock::read);
  }

  private static DumpClock read(Snapshot snapshot) {
    Instant now = Instant.ofEpochMilli(snapshot.catalog().hprof().header().timestampMillis());
    return new DumpClock(now, defaultZone(snapshot.withSecrets()));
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
