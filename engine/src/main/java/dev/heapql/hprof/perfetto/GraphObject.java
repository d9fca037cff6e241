package dev.heapql.hprof.perfetto;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Decodes a graph's objects in order, and is each of them in turn. An id and a heap are written
 * relative to the object before, so after a gap they are unknown until one is given in full.
 */
final class GraphObject implements GraphPackets.Visitor {
  private static final int ID = 1;
  private static final int TYPE_ID = 2;
  private static final int SELF_SIZE = 3;
  private static final int REFERENCE_FIELD_ID = 4;
  private static final int REFERENCE_OBJECT_ID = 5;

  /** Called {@code reference_field_id_base}, though it is the base of the objects' ids. */
  private static final int REFERENCE_BASE = 6;

  private static final int ID_DELTA = 7;
  private static final int HEAP_TYPE_DELTA = 9;
  private static final int RUNTIME_INTERNAL_OBJECT_ID = 10;

  private static final long UNKNOWN_ID = -1;

  /** Far above any address, and far enough below overflow for more ids to be made. */
  private static final long LARGEST_ID = 1L << 62;

  private static final long LARGEST_SIZE = 0xFFFF_FFFFL;

  long id;
  long typeId;

  /** 0 if it is that of the type. */
  long selfSize;

  /** As Android's hprof calls it. Empty if it is unknown. */
  String heap = "";

  /** Empty if the fields are those of the type, or this is an array. */
  final LongArrayList fieldIds = new LongArrayList();

  /** The ids of what the fields or the elements refer to, with 0 for null. */
  final LongArrayList targets = new LongArrayList();

  final LongArrayList internalTargets = new LongArrayList();
  final Map<CapturedField, Long> captured = new EnumMap<>(CapturedField.class);

  /** How many objects were passed over, since their ids are unknown. */
  long unidentified;

  private final Consumer<GraphObject> consumer;

  GraphObject(Consumer<GraphObject> consumer) {
    this.consumer = consumer;
  }

  /** Whether it is in a heap that all apps share, which ART never collects. */
  boolean isImmortal() {
    return heap.equals("zygote") || heap.equals("image");
  }

  @Override
  public void visit(int field, ProtoReader object) throws IOException {
    decode(object);
    if (id <= 0 || id > LARGEST_ID) {
      id = UNKNOWN_ID;
      unidentified++;
    } else {
      consumer.accept(this);
    }
  }

  @Override
  public void skipped() {
    id = UNKNOWN_ID;
    heap = "";
  }

  private void decode(ProtoReader object) throws IOException {
    long previous = id;
    long base = 0;
    clear();
    while (object.next()) {
      switch (object.field()) {
        case ID -> id = object.varint();
        case ID_DELTA -> id = previous == UNKNOWN_ID ? UNKNOWN_ID : previous + object.varint();
        case TYPE_ID -> typeId = object.varint();
        case SELF_SIZE -> selfSize = readSize(object);
        case REFERENCE_FIELD_ID -> object.addVarints(fieldIds);
        case REFERENCE_OBJECT_ID -> object.addVarints(targets);
        case REFERENCE_BASE -> base = object.varint();
        case HEAP_TYPE_DELTA -> heap = heapCalled(object.varint());
        case RUNTIME_INTERNAL_OBJECT_ID -> object.addVarints(internalTargets);
        default -> capture(object);
      }
    }
    for (int i = 0; base != 0 && i < targets.size(); i++) {
      long relative = targets.getLong(i);
      targets.set(i, relative == 0 ? 0 : base + relative);
    }
  }

  static long readSize(ProtoReader message) throws IOException {
    long size = message.varint();
    if (size < 0 || size > LARGEST_SIZE) {
      throw new IOException("no object of ART's is that large");
    }
    return size;
  }

  private void clear() {
    id = UNKNOWN_ID;
    typeId = 0;
    selfSize = 0;
    fieldIds.clear();
    targets.clear();
    internalTargets.clear();
    captured.clear();
  }

  private void capture(ProtoReader object) throws IOException {
    for (CapturedField field : CapturedField.values()) {
      if (field.number == object.field()) {
        captured.put(field, object.varint());
      }
    }
  }

  private static String heapCalled(long heapType) {
    return switch ((int) heapType) {
      case 1 -> "app";
      case 2 -> "zygote";
      case 3 -> "image";
      default -> "";
    };
  }
}
