package dev.heapql.android;

import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.ClassSet;
import dev.heapql.model.objects.HeapObjects;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/** The objects that LeakCanary expects to be gone. */
public final class WatchedObjects {
  private static final List<String> WATCHES =
      List.of("leakcanary.KeyedWeakReference", "com.squareup.leakcanary.KeyedWeakReference");

  /** The time of retention of an object that has not been watched for long enough to tell. */
  private static final long NOT_YET = -1;

  private final Snapshot snapshot;
  private final Int2IntOpenHashMap watchByObject = new Int2IntOpenHashMap();

  private WatchedObjects(Snapshot snapshot) {
    this.snapshot = snapshot;
    HeapObjects objects = snapshot.objects();
    // A heap graph does not tell which objects have been watched for long enough.
    ClassSet types =
        snapshot.classes().where(type -> !snapshot.isHeapGraph() && WATCHES.contains(type.name()));
    for (int watch : objects.instancesOf(types)) {
      int watched = objects.field("referent").reference(watch);
      if (watched != HeapObjects.NONE
          && objects.field("retainedUptimeMillis").number(watch, 0) != NOT_YET) {
        watchByObject.putIfAbsent(watched, watch);
      }
    }
  }

  public static WatchedObjects of(Snapshot snapshot) {
    return snapshot.part(WatchedObjects.class, WatchedObjects::new);
  }

  /** Whether the dumped app had LeakCanary, under its own name. */
  public boolean hasWatcher() {
    return WATCHES.stream().anyMatch(name -> !snapshot.classes().named(name).isEmpty());
  }

  public IntStream all() {
    return watchByObject.keySet().intStream().sorted();
  }

  public boolean contains(int id) {
    return watchByObject.containsKey(id);
  }

  /** Why LeakCanary watches one of these objects. Empty if it does not say. */
  public String description(int id) {
    int text = snapshot.objects().field("description", "name").reference(watchByObject.get(id));
    return text == HeapObjects.NONE
        ? ""
        : Objects.requireNonNullElse(snapshot.texts().string(text), "");
  }

  /** The device's uptime in milliseconds when the dump was taken, if LeakCanary took it. */
  public OptionalLong uptimeOfDump() {
    Object uptime = snapshot.objects().staticValue(WATCHES.get(0), "heapDumpUptimeMillis");
    return uptime instanceof Long millis && millis > 0
        ? OptionalLong.of(millis)
        : OptionalLong.empty();
  }
}
