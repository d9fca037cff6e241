package dev.heapql.benchmarks.art;

import dev.heapql.benchmarks.art.Dumped.ClassObject;
import dev.heapql.benchmarks.art.Dumped.Field;
import dev.heapql.benchmarks.art.Dumped.Instance;
import dev.heapql.benchmarks.art.Dumped.ObjectArray;
import dev.heapql.benchmarks.art.Dumped.PrimitiveArray;
import dev.heapql.benchmarks.art.Dumped.Static;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import shark.HprofHeader;
import shark.HprofRecordReader;
import shark.HprofRecordTag;
import shark.StreamingHprofReader;

/** The dump to re-encode, read with Shark. */
final class HotSpotDump {
  private static final Set<HprofRecordTag> OBJECTS =
      EnumSet.range(HprofRecordTag.CLASS_DUMP, HprofRecordTag.PRIMITIVE_ARRAY_DUMP);

  /** The kinds of root that HotSpot writes, with the number of ints that follow the object. */
  private static final Map<HprofRecordTag, Integer> ROOTS =
      Map.of(
          HprofRecordTag.ROOT_JNI_GLOBAL, 2,
          HprofRecordTag.ROOT_JNI_LOCAL, 2,
          HprofRecordTag.ROOT_JAVA_FRAME, 2,
          HprofRecordTag.ROOT_THREAD_OBJECT, 2,
          HprofRecordTag.ROOT_STICKY_CLASS, 0);

  /** A GC root. {@code thread} is the serial number of the thread, for those that have one. */
  record Root(HprofRecordTag kind, long object, int thread) {}

  final long timestamp;
  final Long2ObjectMap<ClassObject> classes = new Long2ObjectLinkedOpenHashMap<>();
  final List<Root> roots = new ArrayList<>();

  /** Kept because a String's record may come long before or after that of its characters. */
  final Long2ObjectMap<byte[]> byteArrays = new Long2ObjectOpenHashMap<>();

  private final Long2ObjectMap<String> symbols = new Long2ObjectOpenHashMap<>();
  private final Long2ObjectMap<String> classNames = new Long2ObjectOpenHashMap<>();
  private final StreamingHprofReader reader;

  HotSpotDump(Path file) {
    HprofHeader header = HprofHeader.Companion.parseHeaderOf(file.toFile());
    timestamp = header.getHeapDumpTimestamp();
    reader = StreamingHprofReader.Companion.readerFor(file.toFile(), header);
    Set<HprofRecordTag> kept = EnumSet.copyOf(ROOTS.keySet());
    kept.add(HprofRecordTag.STRING_IN_UTF8);
    kept.add(HprofRecordTag.LOAD_CLASS);
    kept.add(HprofRecordTag.CLASS_DUMP);
    kept.add(HprofRecordTag.PRIMITIVE_ARRAY_DUMP);
    reader.readRecords(kept, this::keep);
  }

  /** Reads the file again. */
  void forEachObject(Consumer<Dumped> action) {
    reader.readRecords(OBJECTS, (tag, length, in) -> action.accept(readObject(tag, in)));
  }

  private void keep(HprofRecordTag tag, long length, HprofRecordReader in) {
    switch (tag) {
      case STRING_IN_UTF8 -> symbols.put(in.readId(), in.readUtf8(length - Long.BYTES));
      case LOAD_CLASS -> {
        var loaded = in.readLoadClassRecord();
        classNames.put(loaded.getId(), symbols.get(loaded.getClassNameStringId()));
      }
      case CLASS_DUMP, PRIMITIVE_ARRAY_DUMP -> keep(readObject(tag, in));
      default -> {
        long object = in.readId();
        int[] details = in.readIntArray(Objects.requireNonNull(ROOTS.get(tag)));
        roots.add(new Root(tag, object, details.length == 0 ? 0 : details[0]));
      }
    }
  }

  private void keep(Dumped object) {
    if (object instanceof ClassObject type) {
      classes.put(type.id(), type);
    } else if (object instanceof PrimitiveArray array && array.element() == FieldType.BYTE) {
      byteArrays.put(array.id(), array.elements().array());
    }
  }

  private Dumped readObject(HprofRecordTag tag, HprofRecordReader in) {
    long id = in.readId();
    in.skip(Integer.BYTES); // The stack trace.
    return switch (tag) {
      case CLASS_DUMP -> readClass(id, in);
      case INSTANCE_DUMP -> new Instance(id, in.readId(), read(in, in.readInt()));
      case OBJECT_ARRAY_DUMP -> {
        int length = in.readInt();
        yield new ObjectArray(id, in.readId(), length, read(in, length * Long.BYTES));
      }
      default -> {
        int length = in.readInt();
        FieldType element = readType(in);
        yield new PrimitiveArray(id, element, length, read(in, length * element.bytes));
      }
    };
  }

  private ClassObject readClass(long id, HprofRecordReader in) {
    long superclass = in.readId();
    long loader = in.readId();
    // The signers, the protection domain, two reserved ids and the size of an instance.
    in.skip(4 * Long.BYTES + Integer.BYTES);
    in.skipClassDumpConstantPool();
    List<Static> statics = new ArrayList<>();
    for (int left = in.readUnsignedShort(); left > 0; left--) {
      Field field = readField(in);
      statics.add(new Static(field, read(in, field.type().hotSpotBytes())));
    }
    List<Field> fields = new ArrayList<>();
    for (int left = in.readUnsignedShort(); left > 0; left--) {
      fields.add(readField(in));
    }
    return new ClassObject(id, classNames.get(id), superclass, loader, statics, fields);
  }

  private Field readField(HprofRecordReader in) {
    return new Field(symbols.get(in.readId()), readType(in));
  }

  private static FieldType readType(HprofRecordReader in) {
    return FieldType.ofCode(in.readUnsignedByte());
  }

  private static ByteBuffer read(HprofRecordReader in, int bytes) {
    return ByteBuffer.wrap(in.readByteArray(bytes));
  }
}
