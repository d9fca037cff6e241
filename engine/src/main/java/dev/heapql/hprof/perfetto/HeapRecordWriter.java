package dev.heapql.hprof.perfetto;

import dev.heapql.hprof.BasicType;
import dev.heapql.hprof.HprofOutput;
import dev.heapql.hprof.PerfettoGraph;
import dev.heapql.hprof.RootKind;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes the roots and the objects of a graph as hprof's heap records. */
final class HeapRecordWriter {
  private static final int ROOT_OBJECT_IDS = 1;
  private static final int ROOT_TYPE = 2;

  /** By the number of their {@code HeapGraphRoot.Type}. */
  private static final List<RootKind> ROOT_KINDS =
      List.of(
          RootKind.UNKNOWN,
          RootKind.JNI_GLOBAL,
          RootKind.JNI_LOCAL,
          RootKind.JAVA_FRAME,
          RootKind.NATIVE_STACK,
          RootKind.STICKY_CLASS,
          RootKind.THREAD_BLOCK,
          RootKind.MONITOR_USED,
          RootKind.THREAD_OBJECT,
          RootKind.INTERNED_STRING,
          RootKind.FINALIZING,
          RootKind.DEBUGGER,
          RootKind.REFERENCE_CLEANUP,
          RootKind.VM_INTERNAL,
          RootKind.JNI_MONITOR);

  private final GraphSchema schema;
  private final ClassLinker linker;
  private final ClassDumps classDumps;
  private final IdSpace ids;
  private final HprofOutput out;
  private final InternalReferences internal;
  private final Map<GraphType, InstanceLayout> layouts = new HashMap<>();
  private byte[] fieldBytes = new byte[0];
  private long misfits;

  HeapRecordWriter(
      GraphSchema schema,
      ClassLinker linker,
      ClassDumps classDumps,
      IdSpace ids,
      HprofOutput out,
      InternalReferences internal) {
    this.schema = schema;
    this.linker = linker;
    this.classDumps = classDumps;
    this.ids = ids;
    this.out = out;
    this.internal = internal;
  }

  /** How many objects had more or fewer references than fields. */
  long misfits() {
    return misfits;
  }

  void writeRoots(ProtoReader roots) throws IOException {
    LongArrayList objects = new LongArrayList();
    long type = 0;
    while (roots.next()) {
      switch (roots.field()) {
        case ROOT_OBJECT_IDS -> roots.addVarints(objects);
        case ROOT_TYPE -> type = roots.varint();
        default -> {}
      }
    }
    RootKind kind =
        type >= 0 && type < ROOT_KINDS.size() ? ROOT_KINDS.get((int) type) : RootKind.UNKNOWN;
    for (int i = 0; i < objects.size(); i++) {
      out.root(kind, ids.target(objects.getLong(i)));
    }
  }

  void writeObject(GraphObject object) {
    out.setHeap(object.heap);
    long record = writeRecord(object, schema.type(object.typeId));
    for (int i = 0; i < object.internalTargets.size(); i++) {
      internal.add(record, ids.target(object.internalTargets.getLong(i)));
    }
    if (object.isImmortal()) {
      out.root(RootKind.VM_INTERNAL, object.id);
    }
  }

  private long writeRecord(GraphObject object, GraphType type) {
    long size = object.selfSize != 0 ? object.selfSize : type.objectSize;
    GraphType represented = type.isOfClassObject() ? linker.classOf(object.id) : null;
    if (represented != null) {
      HprofOutput.ClassDump dump = classDumps.withObject(represented, object, size);
      keepTargetsFrom(dump.statics().size(), object);
      return out.classObject(dump);
    }
    BasicType element = type.elementType();
    if (element == null) {
      return out.instance(object.id, size, type.recordId, fieldsOf(object, type));
    }
    if (element != BasicType.OBJECT) {
      keepTargetsFrom(0, object);
      return out.primitiveArray(object.id, size, element, lengthOf(element, size));
    }
    for (int i = 0; i < object.targets.size(); i++) {
      object.targets.set(i, ids.target(object.targets.getLong(i)));
    }
    return out.objectArray(object.id, size, type.recordId, object.targets);
  }

  /** ART gives the size of an array without its padding, so the length follows from it. */
  private static int lengthOf(BasicType element, long size) {
    long elements = size - PerfettoGraph.arrayHeaderBytes(element);
    long length = Math.max(0, elements) / PerfettoGraph.elementBytes(element);
    return (int) Math.min(length, Integer.MAX_VALUE);
  }

  /** References that have no field still keep their targets alive. */
  private void keepTargetsFrom(int first, GraphObject object) {
    if (first < object.targets.size()) {
      misfits++;
      object.internalTargets.addAll(object.targets.subList(first, object.targets.size()));
    }
  }

  private ByteBuffer fieldsOf(GraphObject object, GraphType type) {
    InstanceLayout layout = layouts.get(type);
    if (layout == null) {
      layout = new InstanceLayout(type, ids.idSize());
      layouts.put(type, layout);
    }
    ByteBuffer fields = zeros(layout.bytes());
    misfits += layout.fits(object) ? 0 : 1;
    for (int n = 0; n < object.targets.size(); n++) {
      long target = ids.target(object.targets.getLong(n));
      if (target != 0 && !putReference(fields, layout.offsetOf(object, n), target)) {
        object.internalTargets.add(target);
      }
    }
    if (!object.captured.isEmpty()) {
      putCaptured(fields, layout, object.captured);
    }
    return fields;
  }

  /** False if there is no such field, or the object has named it before. */
  private boolean putReference(ByteBuffer fields, int offset, long target) {
    boolean isWide = ids.idSize() == Long.BYTES;
    if (offset == InstanceLayout.NO_FIELD
        || (isWide ? fields.getLong(offset) : fields.getInt(offset)) != 0) {
      return false;
    }
    put(fields, offset, target, isWide);
    return true;
  }

  private static void putCaptured(
      ByteBuffer fields, InstanceLayout layout, Map<CapturedField, Long> values) {
    values.forEach(
        (field, value) -> {
          Integer offset = layout.capturedOffsets.get(field);
          if (offset != null) {
            put(fields, offset, value, field.type == BasicType.LONG);
          }
        });
  }

  private static void put(ByteBuffer fields, int offset, long value, boolean isWide) {
    if (isWide) {
      fields.putLong(offset, value);
    } else {
      fields.putInt(offset, (int) value);
    }
  }

  private ByteBuffer zeros(int length) {
    if (fieldBytes.length < length) {
      fieldBytes = new byte[length];
    }
    Arrays.fill(fieldBytes, 0, length, (byte) 0);
    return ByteBuffer.wrap(fieldBytes, 0, length);
  }
}
