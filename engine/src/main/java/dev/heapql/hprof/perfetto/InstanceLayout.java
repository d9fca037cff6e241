package dev.heapql.hprof.perfetto;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.EnumMap;
import java.util.Map;

/**
 * Where each field's value goes in the record of an instance. A class has its listed, unlisted and
 * captured fields in that order, and then come those of its superclass.
 */
final class InstanceLayout {
  static final int NO_FIELD = -1;

  final Map<CapturedField, Integer> capturedOffsets = new EnumMap<>(CapturedField.class);

  private final IntArrayList offsetsOfListed = new IntArrayList();
  private final Long2IntMap offsetsById = new Long2IntOpenHashMap(0);
  private int bytes;

  InstanceLayout(GraphType type, int idSize) {
    for (GraphType owner : type.lineage()) {
      for (int i = 0; i < owner.listedFields.size(); i++) {
        offsetsOfListed.add(bytes);
        addReference(type, owner.listedFields.getLong(i), idSize);
      }
      for (int i = 0; i < owner.unlistedFields.size(); i++) {
        addReference(type, owner.unlistedFields.getLong(i), idSize);
      }
      for (CapturedField field : owner.capturedFields) {
        capturedOffsets.put(field, bytes);
        bytes += field.type.width(idSize);
      }
    }
  }

  int bytes() {
    return bytes;
  }

  /** Whether an object has one reference for each field that it or its type names. */
  boolean fits(GraphObject object) {
    return object.targets.size()
        == (object.fieldIds.isEmpty() ? offsetsOfListed.size() : object.fieldIds.size());
  }

  /** The offset for an object's n-th reference, or {@link #NO_FIELD}. */
  int offsetOf(GraphObject object, int n) {
    if (object.fieldIds.isEmpty()) {
      return n < offsetsOfListed.size() ? offsetsOfListed.getInt(n) : NO_FIELD;
    }
    return n < object.fieldIds.size()
        ? offsetsById.getOrDefault(object.fieldIds.getLong(n), NO_FIELD)
        : NO_FIELD;
  }

  private void addReference(GraphType type, long fieldId, int idSize) {
    if (type.namedByInstances.contains(fieldId)) {
      offsetsById.putIfAbsent(fieldId, bytes);
    }
    bytes += idSize;
  }
}
