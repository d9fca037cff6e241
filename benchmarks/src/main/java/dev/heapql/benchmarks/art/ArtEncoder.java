package dev.heapql.benchmarks.art;

import dev.heapql.benchmarks.art.ArtOutput.Heap;
import dev.heapql.benchmarks.art.Dumped.ClassObject;
import dev.heapql.benchmarks.art.Dumped.Field;
import dev.heapql.benchmarks.art.Dumped.Instance;
import dev.heapql.benchmarks.art.Dumped.ObjectArray;
import dev.heapql.benchmarks.art.Dumped.PrimitiveArray;
import dev.heapql.benchmarks.art.Dumped.Static;
import dev.heapql.benchmarks.art.HotSpotDump.Root;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import okio.Buffer;
import shark.HprofRecordTag;

/**
 * Writes the objects and roots of a HotSpot dump in ART's format.
 *
 * <p>These are ART's: the header and its 4-byte ids; addresses and sizes; the small segments and
 * their heap info records; {@code shadow$_klass_} in each instance; Strings that hold their
 * characters; the spelling of class names; and the lack of stack traces. The class library stays
 * the JDK's, but for the few classes that {@link ArtClass} renames.
 */
public final class ArtEncoder {
  private static final int NO_STACK_TRACE = 0;
  private static final int NO_FRAME = -1;

  private final ArtHeap heap;
  private final ArtOutput out;

  private ArtEncoder(ArtHeap heap, ArtOutput out) {
    this.heap = heap;
    this.out = out;
  }

  /** The source is a dump of this JVM. It needs about 60 bytes of Java heap for each object. */
  public static void encode(Path source, Path target) throws IOException {
    HotSpotDump dump = new HotSpotDump(source);
    ArtHeap heap = new ArtHeap(dump);
    try (ArtOutput out = new ArtOutput(target, dump.timestamp)) {
      ArtEncoder encoder = new ArtEncoder(heap, out);
      heap.classes.values().forEach(encoder::writeNames);
      encoder.writeClassTable();
      out.record(
          HprofRecordTag.STACK_TRACE,
          new Buffer().writeInt(NO_STACK_TRACE).writeInt(0).writeInt(0));
      dump.roots.forEach(encoder::writeRoot);
      heap.forEachObject(encoder::writeObject);
    }
  }

  /** All names come before the heap. */
  private void writeNames(ArtClass type) {
    out.symbol(type.name);
    out.symbol(ArtClass.CLASS_SIZE.name());
    type.statics.forEach(each -> out.symbol(each.field().name()));
    type.declared.forEach(field -> out.symbol(field.name()));
  }

  private void writeClassTable() {
    int serial = 0;
    for (long id : heap.classes.keySet()) {
      Buffer body = new Buffer().writeInt(++serial).writeInt(heap.addressOf(id));
      body.writeInt(NO_STACK_TRACE).writeInt(out.symbol(heap.classes.get(id).name));
      out.record(HprofRecordTag.LOAD_CLASS, body);
    }
  }

  private void writeRoot(Root root) {
    int address = heap.addressOf(root.object());
    if (address == 0) {
      return;
    }
    Buffer entry = out.entry(root.kind(), Heap.DEFAULT).writeInt(address);
    switch (root.kind()) {
      case ROOT_JNI_GLOBAL -> entry.writeInt(0);
      case ROOT_THREAD_OBJECT -> entry.writeInt(root.thread()).writeInt(NO_STACK_TRACE);
      case ROOT_JAVA_FRAME, ROOT_JNI_LOCAL -> entry.writeInt(root.thread()).writeInt(NO_FRAME);
      default -> {}
    }
  }

  private void writeObject(Dumped object) {
    int address = heap.addressOf(object.id());
    if (object instanceof ClassObject type) {
      writeClass(address, type);
    } else if (object instanceof Instance instance) {
      writeInstance(address, instance);
    } else if (object instanceof ObjectArray array) {
      writeObjectArray(address, array);
    } else if (object instanceof PrimitiveArray array) {
      writePrimitiveArray(address, array.element(), array.elements().array());
    }
  }

  /** The boot loader's classes go into the image, as the platform's do. */
  private void writeClass(int address, ClassObject dumped) {
    ArtClass type = heap.classes.get(dumped.id());
    Buffer entry =
        start(HprofRecordTag.CLASS_DUMP, dumped.loader() == 0 ? Heap.IMAGE : Heap.APP, address);
    entry.writeInt(heap.addressOf(dumped.superclass())).writeInt(heap.addressOf(dumped.loader()));
    // No signers, protection domain or reserved ids; and no constant pool.
    entry.write(new byte[4 * FieldType.REFERENCE.bytes]).writeInt(type.instanceBytes).writeShort(0);

    entry.writeShort(1 + type.statics.size());
    declare(ArtClass.CLASS_SIZE, entry);
    entry.writeInt(type.classBytes());
    for (Static each : type.statics) {
      declare(each.field(), entry);
      copy(each.field().type(), each.value(), entry);
    }
    entry.writeShort(type.declared.size());
    type.declared.forEach(field -> declare(field, entry));
  }

  private void writeInstance(int address, Instance instance) {
    ArtClass type = heap.classes.get(instance.type());
    ArtString string = heap.asString(instance);
    int classAddress = heap.addressOf(instance.type());
    Buffer entry = start(HprofRecordTag.INSTANCE_DUMP, Heap.APP, address).writeInt(classAddress);
    if (string == null) {
      entry.writeInt(type.instanceBytes);
      type.stored.forEach(field -> copy(field.type(), instance.values(), entry));
    } else {
      entry.writeInt(type.instanceBytes + FieldType.REFERENCE.bytes);
      entry.writeInt(string.count()).writeInt(string.hash());
      entry.writeInt(address + string.arrayOffset());
    }
    // The fields of Object come last: the class, and the monitor.
    entry.writeInt(classAddress).writeInt(0);
    if (string != null) {
      writePrimitiveArray(address + string.arrayOffset(), string.element(), string.characters());
    }
  }

  private void writeObjectArray(int address, ObjectArray array) {
    Buffer entry = start(HprofRecordTag.OBJECT_ARRAY_DUMP, Heap.APP, address);
    entry.writeInt(array.length()).writeInt(heap.addressOf(array.type()));
    while (array.elements().hasRemaining()) {
      copy(FieldType.REFERENCE, array.elements(), entry);
    }
  }

  private void writePrimitiveArray(int address, FieldType element, byte[] content) {
    Buffer entry = start(HprofRecordTag.PRIMITIVE_ARRAY_DUMP, Heap.APP, address);
    entry.writeInt(content.length / element.bytes).writeByte(element.code).write(content);
  }

  private Buffer start(HprofRecordTag tag, Heap space, int address) {
    return out.entry(tag, space).writeInt(address).writeInt(NO_STACK_TRACE);
  }

  private void declare(Field field, Buffer entry) {
    entry.writeInt(out.symbol(field.name())).writeByte(field.type().code);
  }

  /** Takes the next value of HotSpot's record. */
  private void copy(FieldType type, ByteBuffer values, Buffer entry) {
    if (type == FieldType.REFERENCE) {
      entry.writeInt(heap.addressOf(values.getLong()));
    } else {
      entry.write(values.array(), values.arrayOffset() + values.position(), type.bytes);
      values.position(values.position() + type.bytes);
    }
  }
}
