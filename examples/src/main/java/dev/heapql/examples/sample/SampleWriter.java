package dev.heapql.examples.sample;

import static java.util.Objects.requireNonNull;

import dev.heapql.examples.sample.SampleObject.ClassNode;
import dev.heapql.examples.sample.SampleObject.Field;
import dev.heapql.examples.sample.SampleObject.Instance;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import shark.HprofHeader;
import shark.HprofRecord;
import shark.HprofRecord.HeapDumpRecord.GcRootRecord;
import shark.HprofRecord.HeapDumpRecord.HeapDumpInfoRecord;
import shark.HprofRecord.HeapDumpRecord.ObjectRecord.ClassDumpRecord;
import shark.HprofRecord.HeapDumpRecord.ObjectRecord.ClassDumpRecord.FieldRecord;
import shark.HprofRecord.HeapDumpRecord.ObjectRecord.ClassDumpRecord.StaticFieldRecord;
import shark.HprofRecord.HeapDumpRecord.ObjectRecord.InstanceDumpRecord;
import shark.HprofVersion;
import shark.HprofWriter;
import shark.ValueHolder;

/** Turns a {@link SampleHeap} into records for Shark's {@link HprofWriter}. */
final class SampleWriter {
  /** Fixed, so that the file is the same on every run. */
  private static final Instant TAKEN = Instant.parse("2025-03-14T09:26:53Z");

  private final SampleHeap heap;
  private final HprofWriter writer;
  private final Map<String, Long> nameIds = new HashMap<>();

  private SampleWriter(SampleHeap heap, HprofWriter writer) {
    this.heap = heap;
    this.writer = writer;
  }

  static void write(SampleHeap heap, Path file) {
    HprofHeader header = new HprofHeader(TAKEN.toEpochMilli(), HprofVersion.ANDROID, Integer.BYTES);
    try (HprofWriter writer = HprofWriter.Companion.openWriterFor(file.toFile(), header)) {
      // The writer starts a new dump after any record outside the heap, so names all come first.
      new SampleWriter(heap, writer).writeNamesAndListHeap().forEach(writer::write);
    }
  }

  private List<HprofRecord> writeNamesAndListHeap() {
    Stream.of("byte[]", "char[]", "int[]").forEach(heap::type);
    int serial = 0;
    for (ClassNode type : heap.types.values()) {
      writer.write(new HprofRecord.LoadClassRecord(++serial, type.id(), 0, nameId(type.name())));
    }
    List<HprofRecord> records = new ArrayList<>();
    heap.roots.forEach(root -> records.add(new GcRootRecord(root)));
    Map<Boolean, List<ClassNode>> types =
        heap.types.values().stream().collect(Collectors.partitioningBy(ClassNode::belongsToApp));
    records.add(new HeapDumpInfoRecord('I', nameId("image")));
    requireNonNull(types.get(false)).forEach(type -> records.add(record(type)));
    records.add(new HeapDumpInfoRecord('A', nameId("app")));
    requireNonNull(types.get(true)).forEach(type -> records.add(record(type)));
    for (SampleObject object : heap.objects) {
      records.add(
          object instanceof SampleObject.Array array ? array.record() : record((Instance) object));
    }
    return records;
  }

  private HprofRecord record(ClassNode type) {
    List<StaticFieldRecord> statics = new ArrayList<>();
    type.statics().forEach((field, value) -> statics.add(record(field, value)));
    int staticBytes = type.statics().keySet().stream().mapToInt(Field::bytes).sum();
    statics.add(record(Field.parse("int $class$classSize"), SampleHeap.CLASS_BYTES + staticBytes));
    List<FieldRecord> fields =
        type.fields().stream()
            .map(field -> new FieldRecord(nameId(field.name()), field.hprofType()))
            .toList();
    ClassNode superclass = type.superclass();
    return new ClassDumpRecord(
        type.id(),
        /* stackTraceSerialNumber= */ 0,
        superclass == null ? 0 : superclass.id(),
        type.belongsToApp() ? heap.appLoader.id() : 0,
        /* signersId= */ 0,
        /* protectionDomainId= */ 0,
        type.instanceBytes(),
        statics,
        fields);
  }

  private StaticFieldRecord record(Field field, Object value) {
    return new StaticFieldRecord(nameId(field.name()), field.hprofType(), field.hold(value));
  }

  private HprofRecord record(Instance instance) {
    List<ValueHolder> values =
        instance
            .type
            .allFields()
            .map(field -> field.hold(instance.values.get(field.name())))
            .toList();
    return new InstanceDumpRecord(
        instance.id(), 0, instance.type.id(), writer.valuesToBytes(values));
  }

  private long nameId(String name) {
    Long id = nameIds.get(name);
    if (id == null) {
      id = nameIds.size() + 1L;
      nameIds.put(name, id);
      writer.write(new HprofRecord.StringRecord(id, name));
    }
    return id;
  }
}
