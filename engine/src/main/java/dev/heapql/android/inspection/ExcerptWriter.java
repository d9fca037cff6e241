package dev.heapql.android.inspection;

import static java.util.Objects.requireNonNull;

import dev.heapql.graph.NodeSet;
import dev.heapql.hprof.BasicType;
import dev.heapql.hprof.Hprof;
import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.work.Job;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import okio.Buffer;

/**
 * Writes some objects, and their classes, as a dump of their own. Names are as queries see them.
 */
final class ExcerptWriter {
  private static final String HEADER = "JAVA PROFILE 1.0.3\0";
  private static final int SYMBOL = 0x01;
  private static final int LOAD_CLASS = 0x02;
  private static final int HEAP_DUMP = 0x0C;

  /** The loader, signers and protection domain, and two reserved ones. */
  private static final int UNUSED_IDS_OF_A_CLASS = 5;

  /** Larger arrays hold pixels and the like, and are left empty. */
  private static final int MOST_ELEMENTS = 1 << 16;

  private final HeapObjects objects;
  private final int idSize;
  private final Buffer file = new Buffer();
  private final Buffer heap = new Buffer();
  private final Map<String, Integer> symbols = new HashMap<>();
  private final Set<HeapClass> classes = new HashSet<>();

  private ExcerptWriter(Snapshot snapshot) {
    this.objects = snapshot.objects();
    this.idSize = snapshot.catalog().hprof().idSize();
  }

  static byte[] write(Snapshot snapshot, NodeSet wanted) {
    ExcerptWriter writer = new ExcerptWriter(snapshot);
    writer.file.writeUtf8(HEADER).writeInt(writer.idSize).writeLong(0);
    wanted.stream().forEach(writer::addObject);
    writer.addRecord(HEAP_DUMP, writer.heap);
    return writer.file.readByteArray();
  }

  private void addObject(int id) {
    Job.checkpoint();
    HeapClass represented = objects.asClass(id);
    HeapClass type = objects.classOf(id);
    BasicType element = type.elementType();
    if (represented != null) {
      addClass(represented);
    } else if (element != null && element != BasicType.OBJECT) {
      addPrimitiveArray(id, element);
    } else if (type.objectId() != HeapObjects.NONE) {
      addClass(type);
      if (element == null) {
        addInstance(id, type);
      } else {
        addObjectArray(id, type);
      }
    }
  }

  private void addInstance(int id, HeapClass type) {
    startObject(Hprof.INSTANCE, id);
    writeReference(heap, type.objectId());
    heap.writeInt(bytesOfFields(type));
    type.fields().forEach(field -> writeValue(id, field));
  }

  private void addObjectArray(int id, HeapClass type) {
    int length = objects.length(id) > MOST_ELEMENTS ? 0 : objects.length(id);
    startObject(Hprof.OBJECT_ARRAY, id);
    heap.writeInt(length);
    writeReference(heap, type.objectId());
    for (int i = 0; i < length; i++) {
      writeReference(heap, objects.referenceAt(id, i));
    }
  }

  private void addPrimitiveArray(int id, BasicType element) {
    int length =
        objects.hasElements(id) && objects.length(id) <= MOST_ELEMENTS ? objects.length(id) : 0;
    startObject(Hprof.PRIMITIVE_ARRAY, id);
    heap.writeInt(length).writeByte(element.code());
    if (length > 0) {
      heap.write(objects.elementBytes(id, 0, length));
    }
  }

  private void addClass(HeapClass type) {
    for (HeapClass next = type; next != null && classes.add(next); next = next.superclass()) {
      addName(next);
      addClassRecord(next);
    }
  }

  private void addName(HeapClass type) {
    Buffer body = new Buffer().writeInt(classes.size());
    writeReference(body, type.objectId());
    writeNumber(body.writeInt(0), symbol(type.name()), idSize);
    addRecord(LOAD_CLASS, body);
  }

  private void addClassRecord(HeapClass type) {
    HeapClass parent = type.superclass();
    startObject(Hprof.CLASS, type.objectId());
    writeReference(heap, parent == null ? HeapObjects.NONE : parent.objectId());
    heap.write(new byte[UNUSED_IDS_OF_A_CLASS * idSize]).writeInt(bytesOfFields(type));
    int constants = 0;
    heap.writeShort(constants).writeShort(type.statics().size());
    for (Field field : type.statics()) {
      writeDeclaration(field);
      writeValue(HeapObjects.NONE, field);
    }
    heap.writeShort(type.declared().size() - type.statics().size());
    type.declared().stream().filter(field -> !field.isStatic()).forEach(this::writeDeclaration);
  }

  private void startObject(int tag, int id) {
    writeReference(heap.writeByte(tag), id);
    int stackTrace = 0;
    heap.writeInt(stackTrace);
  }

  private void writeDeclaration(Field field) {
    writeNumber(heap, symbol(field.name()), idSize);
    heap.writeByte(field.type().code());
  }

  private void writeValue(int id, Field field) {
    if (field.type() == BasicType.OBJECT) {
      writeReference(heap, objects.reference(id, field));
    } else {
      writeNumber(heap, objects.bits(id, field), field.type().width(idSize));
    }
  }

  private void writeReference(Buffer out, int id) {
    writeNumber(out, id == HeapObjects.NONE ? 0 : objects.address(id), idSize);
  }

  private static void writeNumber(Buffer out, long value, int width) {
    switch (width) {
      case Byte.BYTES -> out.writeByte((int) value);
      case Short.BYTES -> out.writeShort((int) value);
      case Integer.BYTES -> out.writeInt((int) value);
      default -> out.writeLong(value);
    }
  }

  private int bytesOfFields(HeapClass type) {
    int bytes = 0;
    for (Field field : type.fields()) {
      bytes += field.type().width(idSize);
    }
    return bytes;
  }

  private int symbol(String text) {
    if (symbols.putIfAbsent(text, symbols.size() + 1) == null) {
      Buffer body = new Buffer();
      writeNumber(body, symbols.size(), idSize);
      addRecord(SYMBOL, body.writeUtf8(text));
    }
    return requireNonNull(symbols.get(text));
  }

  private void addRecord(int tag, Buffer body) {
    int time = 0;
    file.writeByte(tag).writeInt(time).writeInt((int) body.size()).write(body, body.size());
  }
}
