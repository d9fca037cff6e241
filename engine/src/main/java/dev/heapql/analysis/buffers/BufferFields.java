package dev.heapql.analysis.buffers;

import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.ClassSet;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.classes.PerClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.NamedField;
import java.util.Map;

/** Reads the buffers of {@code java.nio}, as each JDK and each version of Android lays them out. */
final class BufferFields {
  /** Views are attached to their owner, or in old JDKs to the view that they were made from. */
  private static final int MAX_CHAIN_LENGTH = 1000;

  private static final Map<String, Integer> ELEMENT_BYTES =
      Map.of(
          "java.nio.CharBuffer", Character.BYTES,
          "java.nio.ShortBuffer", Short.BYTES,
          "java.nio.IntBuffer", Integer.BYTES,
          "java.nio.FloatBuffer", Float.BYTES,
          "java.nio.LongBuffer", Long.BYTES,
          "java.nio.DoubleBuffer", Double.BYTES);

  private final HeapObjects objects;
  private final ClassSet buffers;
  private final ClassSet direct;
  private final PerClass<Integer> elementBytes;
  private final NamedField address;
  private final NamedField capacity;
  private final NamedField attached;

  BufferFields(Snapshot snapshot) {
    this.objects = snapshot.objects();
    this.direct =
        snapshot
            .classes()
            .where(type -> type.isA("java.nio.MappedByteBuffer") || isNioBuffer(type, "Direct"));
    this.buffers =
        snapshot
            .classes()
            .where(type -> direct.contains(type) || isNioBuffer(type, "ByteBufferAs"));
    this.elementBytes = snapshot.classes().table(BufferFields::elementBytesOf);
    this.address = objects.field("address", "effectiveDirectAddress");
    this.capacity = objects.field("capacity");
    this.attached = objects.field("att", "viewedBuffer", "bb", "byteBuffer");
  }

  /** The buffers that are direct, or are views that may be. */
  int[] instances() {
    return objects.instancesOf(buffers);
  }

  boolean isBuffer(int id) {
    return id != HeapObjects.NONE && buffers.contains(objects.classIndex(id));
  }

  boolean isDirect(int id) {
    int owner = attachedOwner(id);
    return direct.contains(objects.classIndex(owner == HeapObjects.NONE ? id : owner));
  }

  /** The buffer that a view keeps alive because it owns the memory, if it is such a view. */
  int attachedOwner(int id) {
    int owner = id;
    for (int steps = 0; steps < MAX_CHAIN_LENGTH && isBuffer(attached.reference(owner)); steps++) {
      owner = attached.reference(owner);
    }
    return owner == id ? HeapObjects.NONE : owner;
  }

  long address(int id) {
    return address.number(id, 0);
  }

  long span(int id) {
    return Math.max(0, capacity.number(id, 0)) * elementBytes.of(objects.classOf(id));
  }

  /** Whether it is the buffer for which its memory was allocated. */
  boolean allocated(int id) {
    return read(id, "cleaner") != HeapObjects.NONE
        || read(read(id, "memoryRef"), "originalBufferObject") == id;
  }

  Buffers.Kind kind(int id) {
    int cleaner = read(id, "cleaner");
    // A cleaner that has run is taken off its list, and points to itself.
    boolean cleaned = cleaner != HeapObjects.NONE && read(cleaner, "next") == cleaner;
    if (cleaned || objects.field("isFreed").isTrue(read(id, "memoryRef"))) {
      return Buffers.Kind.FREED;
    }
    if (read(id, "fd") != HeapObjects.NONE || read(id, "mapMode") != HeapObjects.NONE) {
      return Buffers.Kind.MAPPED;
    }
    if (read(id, "hb") != HeapObjects.NONE
        || read(read(id, "block"), "array") != HeapObjects.NONE) {
      return Buffers.Kind.NON_MOVING;
    }
    return cleaner != HeapObjects.NONE ? Buffers.Kind.ALLOCATED : Buffers.Kind.EXTERNAL;
  }

  private int read(int id, String field) {
    return objects.field(field).reference(id);
  }

  private static boolean isNioBuffer(HeapClass type, String prefix) {
    return type.name().startsWith("java.nio." + prefix) && type.isA("java.nio.Buffer");
  }

  private static int elementBytesOf(HeapClass type) {
    return type.lineage().stream()
        .mapToInt(ancestor -> ELEMENT_BYTES.getOrDefault(ancestor.name(), 1))
        .max()
        .orElse(1);
  }
}
