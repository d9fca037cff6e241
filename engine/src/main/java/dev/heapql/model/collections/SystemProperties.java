package dev.heapql.model.collections;

import dev.heapql.model.Snapshot;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.Ref;
import dev.heapql.model.text.Texts;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The system properties of the dumped VM.
 *
 * @param byName those whose name and value are readable Strings
 * @param withoutText how many are left out because the dump lacks the text of one of these
 * @param areReadable whether the tables that hold them could be read at all
 */
public record SystemProperties(Map<String, String> byName, int withoutText, boolean areReadable) {
  public static SystemProperties of(Snapshot snapshot) {
    HeapObjects objects = snapshot.objects();
    Object properties = objects.staticValue("java.lang.System", "props");
    if (properties == null) {
      properties = objects.staticValue("java.lang.System", "systemProperties");
    }
    Map<String, String> found = new TreeMap<>();
    int withoutText = 0;
    boolean areReadable = properties != null;
    // Android keeps the properties that cannot be changed as the defaults of the others.
    Chain tables =
        new Chain(
            properties instanceof Ref ref ? ref.id() : HeapObjects.NONE,
            objects.field("defaults")::reference);
    for (int table = tables.getAsInt(); table != HeapObjects.NONE; table = tables.getAsInt()) {
      areReadable &= Containers.of(snapshot).isReadable(table);
      for (Containers.Entry entry : Containers.of(snapshot).entries(table)) {
        String name = string(snapshot, entry.key());
        String value = string(snapshot, entry.value());
        if (name != null && value != null) {
          found.putIfAbsent(name, value);
        } else if (isString(snapshot, entry.key()) && isString(snapshot, entry.value())) {
          withoutText++;
        }
      }
    }
    return new SystemProperties(Collections.unmodifiableMap(found), withoutText, areReadable);
  }

  private static boolean isString(Snapshot snapshot, @Nullable Object value) {
    return value instanceof Ref ref
        && snapshot.texts().formOf(snapshot.objects().classOf(ref.id())) == Texts.Form.STRING;
  }

  private static @Nullable String string(Snapshot snapshot, @Nullable Object value) {
    return value instanceof Ref ref ? snapshot.texts().string(ref.id()) : null;
  }
}
