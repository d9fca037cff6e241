package dev.heapql.model.collections;

import dev.heapql.model.HeapObjects;
import dev.heapql.model.Ref;
import dev.heapql.model.Snapshot;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The system properties of the dumped VM. */
public final class SystemProperties {
  private SystemProperties() {}

  /** By name. Those whose name or value is not a readable String are left out. */
  public static Map<String, String> of(Snapshot snapshot) {
    HeapObjects objects = snapshot.objects();
    Object properties = objects.staticValue("java.lang.System", "props");
    if (properties == null) {
      properties = objects.staticValue("java.lang.System", "systemProperties");
    }
    Map<String, String> found = new TreeMap<>();
    // Android keeps the properties that cannot be changed as the defaults of the others.
    Chain tables =
        new Chain(
            properties instanceof Ref ref ? ref.id() : HeapObjects.NONE,
            objects.field("defaults")::reference);
    for (int table = tables.getAsInt(); table != HeapObjects.NONE; table = tables.getAsInt()) {
      for (Containers.Entry entry : Containers.of(snapshot).entries(table)) {
        String name = string(snapshot, entry.key());
        String value = string(snapshot, entry.value());
        if (name != null && value != null) {
          found.putIfAbsent(name, value);
        }
      }
    }
    return Collections.unmodifiableMap(found);
  }

  private static @Nullable String string(Snapshot snapshot, @Nullable Object value) {
    return value instanceof Ref ref ? snapshot.texts().string(ref.id()) : null;
  }
}
