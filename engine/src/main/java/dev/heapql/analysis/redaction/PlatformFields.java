package dev.heapql.analysis.redaction;

import static java.util.Map.entry;

import dev.heapql.model.classes.Classes;
import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The numbers that analyses read in Java code, where no rule or layout shows it. Code that reads
 * one more by {@code NamedField.number} or {@code HeapObjects.staticValue} must add it here, as a
 * copy gives it only the default.
 */
final class PlatformFields {
  private static final String CONCURRENT = "java.util.concurrent.";

  /** Any class may have these: its size on ART, and which class R8 made an instance stand for. */
  private static final List<String> GENERATED = List.of("$class$classSize", HeapClass.R8_CLASS_ID);

  /** All its numbers are states, or the constants that name them. */
  private static final String VIRTUAL_THREAD = "java.lang.VirtualThread";

  private static final Map<String, List<String>> BY_CLASS =
      Map.ofEntries(
          // Lengths and sizes.
          entry("java.lang.String", List.of("coder", "count", "offset")),
          entry("java.lang.StringUTF16", List.of("HI_BYTE_SHIFT")),
          entry("jdk.internal.vm.StackChunk", List.of("size")),
          entry(CONCURRENT + "ConcurrentHashMap$CounterCell", List.of("value")),
          entry(CONCURRENT + "ConcurrentHashMap$Segment", List.of("count")),
          // Threads and locks.
          entry("java.lang.Thread", List.of("threadStatus", "nativePeer")),
          entry("java.lang.Thread$FieldHolder", List.of("threadStatus")),
          entry("java.lang.VMThread", List.of("status", "threadStatus")),
          entry(CONCURRENT + "locks.AbstractQueuedSynchronizer", List.of("state")),
          entry(CONCURRENT + "locks.AbstractQueuedLongSynchronizer", List.of("state")),
          entry(
              CONCURRENT + "locks.ReentrantReadWriteLock$Sync",
              List.of("SHARED_SHIFT", "firstReaderHoldCount")),
          // Memory outside the heap, and its limit.
          entry("java.nio.Buffer", List.of("address", "effectiveDirectAddress", "capacity")),
          entry("jdk.internal.misc.VM", List.of("directMemory")),
          entry("sun.misc.VM", List.of("directMemory")),
          entry("libcore.util.NativeAllocationRegistry", List.of("size", "IS_MALLOCED")),
          entry("android.graphics.Bitmap", List.of("mWidth", "mHeight")),
          // Android's leaks.
          entry("android.os.Build$VERSION", List.of("SDK_INT")),
          entry("android.os.Message", List.of("what", "when", "flags", "insertSeq")),
          entry("android.view.View", List.of("mWindowAttachCount")),
          entry(
              "leakcanary.KeyedWeakReference",
              List.of("watchUptimeMillis", "retainedUptimeMillis", "heapDumpUptimeMillis")),
          entry("com.squareup.leakcanary.KeyedWeakReference", List.of("retainedUptimeMillis")));

  private PlatformFields() {}

  /** Gives their {@linkplain Field#declaration declarations}. */
  static List<Field> in(Classes classes) {
    Stream<Field> listed =
        BY_CLASS.entrySet().stream()
            .flatMap(
                names ->
                    declaredBy(names.getKey(), classes)
                        .filter(field -> names.getValue().contains(field.name())));
    Stream<Field> generated =
        GENERATED.stream().flatMap(name -> classes.fieldsNamed(name).stream());
    return Stream.of(listed, generated, declaredBy(VIRTUAL_THREAD, classes))
        .flatMap(fields -> fields)
        .filter(Field::mayBeSecret)
        .map(Field::declaration)
        .toList();
  }

  private static Stream<Field> declaredBy(String className, Classes classes) {
    return classes.named(className).stream().flatMap(type -> type.declared().stream());
  }
}
