package dev.heapql.model.collections;

import dev.heapql.model.collections.Containers.Entry;
import dev.heapql.model.collections.LayoutFields.Member;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.Ref;
import java.util.HashSet;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Maps and sets that keep their entries in the slots of arrays, some of which may be vacant. */
final class SlotLayouts {
  private SlotLayouts() {}

  /**
   * Cells for entries, each of which reads as null if it is vacant.
   *
   * @param recordedSize the number of entries, or -1 if they must be counted
   * @param used the number of cells, from the first, that may be occupied
   * @param width the slots of the array that each cell takes
   */
  record Cells(
      long recordedSize, int used, long capacity, int width, IntFunction<@Nullable Entry> cells)
      implements Content {
    @Override
    public boolean hasRandomAccess() {
      return recordedSize == used;
    }

    @Override
    public EntryCursor cursor() {
      return EntryCursor.over(used, cell -> cells.apply((int) cell));
    }

    @Override
    public long size() {
      return recordedSize < 0 ? cursor().count() : recordedSize;
    }

    @Override
    public @Nullable Entry at(long index) {
      return hasRandomAccess() && index < used
          ? cells.apply((int) index)
          : cursor().skip(index).next();
    }

    @Override
    public @Nullable Entry inSlot(int slot) {
      return slot / width < used ? cells.apply(slot / width) : null;
    }
  }

  /** Alternating keys and values, from the beginning of an array. */
  static LayoutFactory pairs(String arrayField, String sizeField) {
    return layoutFields -> {
      Member elements = layoutFields.required(arrayField);
      Member size = layoutFields.required(sizeField);
      return (CollectionLayout.Direct)
          id -> {
            int array = elements.reference(id);
            int capacity = layoutFields.reader.length(array) / 2;
            int used = (int) size.number(id);
            return size.isAtMost(id, capacity)
                ? new Cells(used, used, capacity, 2, i -> pair(layoutFields.reader, array, i))
                : Content.UNKNOWN;
          };
    };
  }

  /** An open-addressing hash table of alternating keys and values. */
  static LayoutFactory probedPairs(String arrayField) {
    return probed(arrayField, 2, SlotLayouts::pair);
  }

  /** An open-addressing hash table of elements. */
  static LayoutFactory probedElements(String arrayField) {
    return probed(
        arrayField,
        1,
        (reader, array, cell) -> InternalsReader.element(reader.objects.element(array, cell)));
  }

  /** Harmony's thread-local values. A key is a weak reference to the variable, or a tombstone. */
  static LayoutFactory threadLocalValues() {
    return probed(
        "table",
        2,
        (reader, array, cell) -> {
          int reference = reader.objects.referenceAt(array, 2 * cell);
          return reader.key.isIn(reference)
              ? new Entry(reader.key.value(reference), reader.objects.element(array, 2 * cell + 1))
              : null;
        });
  }

  private interface CellReader {
    @Nullable Entry read(InternalsReader reader, int array, int cell);
  }

  private static LayoutFactory probed(String arrayField, int width, CellReader cellReader) {
    return layoutFields -> {
      InternalsReader reader = layoutFields.reader;
      Member table = layoutFields.required(arrayField);
      Member size = layoutFields.optional("size");
      return (CollectionLayout.Direct)
          id -> {
            int array = table.reference(id);
            int capacity = reader.tableLength(array) / width;
            IntFunction<@Nullable Entry> cells =
                cell ->
                    reader.objects.referenceAt(array, cell * width) == HeapObjects.NONE
                        ? null
                        : cellReader.read(reader, array, cell);
            long recorded = size.exists() ? size.number(id) : -1;
            return reader.isArray(array) && size.isAtMost(id, capacity)
                ? new Cells(recorded, capacity, capacity, width, cells)
                : Content.UNKNOWN;
          };
    };
  }

  /**
   * Android's SparseArray and the like, which leave tombstones for removed values and compact
   * later.
   */
  static LayoutFactory sparse() {
    return layoutFields -> {
      InternalsReader reader = layoutFields.reader;
      Member keyArray = layoutFields.required("mKeys|keys");
      Member valueArray = layoutFields.required("mValues|values");
      Member size = layoutFields.required("mSize|size");
      Member garbage = layoutFields.optionalFlag("mGarbage|garbage");
      Set<Object> deleted = tombstones(layoutFields);
      return (CollectionLayout.Direct)
          id -> {
            int keys = keyArray.reference(id);
            int values = valueArray.reference(id);
            int capacity = Math.min(reader.length(keys), reader.length(values));
            if (!size.isAtMost(id, capacity)) {
              return Content.UNKNOWN;
            }
            int used = (int) size.number(id);
            IntFunction<@Nullable Entry> cells =
                cell -> {
                  Object value = reader.objects.element(values, cell);
                  return deleted.contains(value)
                      ? null
                      : new Entry(reader.objects.element(keys, cell), value);
                };
            boolean compacted = garbage.exists() ? garbage.number(id) == 0 : deleted.isEmpty();
            return compacted || !deleted.isEmpty()
                ? new Cells(compacted ? used : -1, used, capacity, 1, cells)
                : Content.UNKNOWN;
          };
    };
  }

  /** The versions written in Kotlin keep their tombstone outside the class. */
  private static Set<Object> tombstones(LayoutFields layoutFields) {
    HeapObjects objects = layoutFields.reader.objects;
    Set<Object> tombstones = new HashSet<>();
    tombstones.add(layoutFields.staticValue("DELETED"));
    tombstones.add(objects.staticValue("androidx.collection.SparseArrayCompatKt", "DELETED"));
    tombstones.add(objects.staticValue("androidx.collection.LongSparseArrayKt", "DELETED"));
    tombstones.remove(null);
    return tombstones;
  }

  /** A null value is masked; or, in Harmony, told from an absent one by a flag. */
  static LayoutFactory enumMap() {
    return layoutFields -> {
      InternalsReader reader = layoutFields.reader;
      Member universe = layoutFields.required("keyUniverse|keys");
      Member valueArray = layoutFields.required("vals|values");
      Member size = layoutFields.required("size|mappingsCount");
      Member mapped = layoutFields.optionalFlag("hasMapping");
      return (CollectionLayout.Direct)
          id -> {
            int keys = universe.reference(id);
            int values = valueArray.reference(id);
            int capacity = Math.min(reader.length(keys), reader.length(values));
            int flags = mapped.reference(id);
            IntFunction<@Nullable Entry> cells =
                ordinal -> {
                  Object value = reader.objects.element(values, ordinal);
                  boolean flagged =
                      ordinal < reader.length(flags)
                          && Boolean.TRUE.equals(reader.objects.element(flags, ordinal));
                  return value == null && !flagged
                      ? null
                      : new Entry(reader.objects.element(keys, ordinal), reader.unmask(value));
                };
            return size.isAtMost(id, capacity)
                ? new Cells(size.number(id), capacity, capacity, 1, cells)
                : Content.UNKNOWN;
          };
    };
  }

  /** A bit for each constant, in one long or in an array of them. */
  static LayoutFactory enumSet() {
    return layoutFields -> {
      InternalsReader reader = layoutFields.reader;
      Member universe = layoutFields.required("universe|enums");
      Member bits = layoutFields.required("elements|bits");
      Member size = layoutFields.optional("size");
      return (CollectionLayout.Direct)
          id -> {
            int constants = universe.reference(id);
            Object words = bits.value(id);

            IntFunction<@Nullable Entry> cells =
                ordinal ->
                    hasBit(reader, words, ordinal)
                        ? InternalsReader.element(reader.objects.element(constants, ordinal))
                        : null;
            Content content = new Cells(-1, reader.length(constants), -1, 1, cells);
            boolean lacksBits =
                words instanceof Ref array
                    && !(reader.isArray(array.id()) && reader.objects.hasElements(array.id()));
            if (lacksBits || (size.exists() && size.number(id) != content.size())) {
              return size.exists() ? Content.sizeOnly(size.number(id)) : Content.UNKNOWN;
            }
            return reader.isArray(constants) ? content : Content.UNKNOWN;
          };
    };
  }

  private static boolean hasBit(InternalsReader reader, @Nullable Object words, int bit) {
    int index = bit / Long.SIZE;
    Object word =
        words instanceof Ref array && index < reader.length(array.id())
            ? reader.objects.element(array.id(), index)
            : words;
    return word instanceof Long bits && (bits >>> (bit % Long.SIZE) & 1) != 0;
  }

  private static Entry pair(InternalsReader reader, int array, int cell) {
    return new Entry(
        reader.unmask(reader.objects.element(array, 2 * cell)),
        reader.unmask(reader.objects.element(array, 2 * cell + 1)));
  }
}
