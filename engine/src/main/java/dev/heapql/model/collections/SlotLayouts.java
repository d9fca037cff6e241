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
   * Places for entries, each of which reads as null if it is vacant.
   *
   * @param recordedSize the number of entries, or -1 if they must be counted
   * @param used the number of places, from the first, that may be occupied
   * @param width the slots of the array that each place takes
   */
  private record Places(
      long recordedSize, int used, long capacity, int width, IntFunction<@Nullable Entry> places)
      implements Content {
    @Override
    public EntryCursor cursor() {
      return EntryCursor.over(used, place -> places.apply((int) place));
    }

    @Override
    public long size() {
      return recordedSize < 0 ? cursor().count() : recordedSize;
    }

    @Override
    public @Nullable Entry at(long index) {
      boolean dense = recordedSize == used;
      return dense && index < used ? places.apply((int) index) : cursor().skip(index).next();
    }

    @Override
    public @Nullable Entry inSlot(int slot) {
      return slot / width < used ? places.apply(slot / width) : null;
    }
  }

  /** Keys and values in turn, from the beginning of an array. */
  static Recipe pairs(String arrayField, String sizeField) {
    return members -> {
      Member elements = members.required(arrayField);
      Member size = members.required(sizeField);
      return (CollectionLayout.Direct)
          id -> {
            int array = elements.reference(id);
            int capacity = members.parts.length(array) / 2;
            int used = (int) size.number(id);
            return size.isAtMost(id, capacity)
                ? new Places(used, used, capacity, 2, i -> pair(members.parts, array, i))
                : Content.UNKNOWN;
          };
    };
  }

  /** An array of entry objects. */
  static Recipe entryArray(String arrayField) {
    return members -> {
      InternalsReader parts = members.parts;
      Member entries = members.required(arrayField);
      return (CollectionLayout.Direct)
          id -> {
            int array = entries.reference(id);
            int size = parts.tableLength(array);
            return parts.isArray(array)
                ? new Places(
                    size, size, size, 1, i -> parts.entry(parts.objects.referenceAt(array, i)))
                : Content.UNKNOWN;
          };
    };
  }

  /** An open hash table of keys and values in turn. */
  static Recipe probedPairs(String arrayField) {
    return probed(arrayField, 2, SlotLayouts::pair);
  }

  /** An open hash table of elements. */
  static Recipe probedElements(String arrayField) {
    return probed(
        arrayField,
        1,
        (parts, array, place) -> InternalsReader.element(parts.objects.element(array, place)));
  }

  /** Harmony's thread-local values. A key is a weak reference to the variable, or a tombstone. */
  static Recipe threadLocalValues() {
    return probed(
        "table",
        2,
        (parts, array, place) -> {
          int reference = parts.objects.referenceAt(array, 2 * place);
          return parts.key.isIn(reference)
              ? new Entry(parts.key.value(reference), parts.objects.element(array, 2 * place + 1))
              : null;
        });
  }

  private interface PlaceReader {
    @Nullable Entry read(InternalsReader parts, int array, int place);
  }

  private static Recipe probed(String arrayField, int width, PlaceReader reader) {
    return members -> {
      InternalsReader parts = members.parts;
      Member table = members.required(arrayField);
      Member size = members.optional("size");
      return (CollectionLayout.Direct)
          id -> {
            int array = table.reference(id);
            int capacity = parts.tableLength(array) / width;
            IntFunction<@Nullable Entry> places =
                place ->
                    parts.objects.referenceAt(array, place * width) == HeapObjects.NONE
                        ? null
                        : reader.read(parts, array, place);
            long recorded = size.exists() ? size.number(id) : -1;
            return parts.isArray(array) && size.isAtMost(id, capacity)
                ? new Places(recorded, capacity, capacity, width, places)
                : Content.UNKNOWN;
          };
    };
  }

  /** Android's SparseArray and its kin, which mark removed values and sweep them up later. */
  static Recipe sparse() {
    return members -> {
      InternalsReader parts = members.parts;
      Member keyArray = members.required("mKeys|keys");
      Member valueArray = members.required("mValues|values");
      Member size = members.required("mSize|size");
      Member garbage = members.optional("mGarbage|garbage");
      Set<Object> deleted = deletionMarks(members);
      return (CollectionLayout.Direct)
          id -> {
            int keys = keyArray.reference(id);
            int values = valueArray.reference(id);
            int capacity = Math.min(parts.length(keys), parts.length(values));
            if (!size.isAtMost(id, capacity)) {
              return Content.UNKNOWN;
            }
            int used = (int) size.number(id);
            IntFunction<@Nullable Entry> places =
                place -> {
                  Object value = parts.objects.element(values, place);
                  return deleted.contains(value)
                      ? null
                      : new Entry(parts.objects.element(keys, place), value);
                };
            boolean swept = garbage.exists() ? garbage.number(id) == 0 : deleted.isEmpty();
            return swept || !deleted.isEmpty()
                ? new Places(swept ? used : -1, used, capacity, 1, places)
                : Content.UNKNOWN;
          };
    };
  }

  /** The versions written in Kotlin keep their mark outside the class. */
  private static Set<Object> deletionMarks(LayoutFields members) {
    HeapObjects objects = members.parts.objects;
    Set<Object> marks = new HashSet<>();
    marks.add(members.staticValue("DELETED"));
    marks.add(objects.staticValue("androidx.collection.SparseArrayCompatKt", "DELETED"));
    marks.add(objects.staticValue("androidx.collection.LongSparseArrayKt", "DELETED"));
    marks.remove(null);
    return marks;
  }

  /** A null value is masked; or, in Harmony, told from an absent one by a flag. */
  static Recipe enumMap() {
    return members -> {
      InternalsReader parts = members.parts;
      Member universe = members.required("keyUniverse|keys");
      Member valueArray = members.required("vals|values");
      Member size = members.required("size|mappingsCount");
      Member mapped = members.optional("hasMapping");
      return (CollectionLayout.Direct)
          id -> {
            int keys = universe.reference(id);
            int values = valueArray.reference(id);
            int capacity = Math.min(parts.length(keys), parts.length(values));
            int flags = mapped.reference(id);
            IntFunction<@Nullable Entry> places =
                ordinal -> {
                  Object value = parts.objects.element(values, ordinal);
                  boolean flagged =
                      ordinal < parts.length(flags)
                          && Boolean.TRUE.equals(parts.objects.element(flags, ordinal));
                  return value == null && !flagged
                      ? null
                      : new Entry(parts.objects.element(keys, ordinal), parts.unmask(value));
                };
            return size.isAtMost(id, capacity)
                ? new Places(size.number(id), capacity, capacity, 1, places)
                : Content.UNKNOWN;
          };
    };
  }

  /** A bit for each constant, in one long or in an array of them. */
  static Recipe enumSet() {
    return members -> {
      InternalsReader parts = members.parts;
      Member universe = members.required("universe|enums");
      Member bits = members.required("elements|bits");
      Member size = members.optional("size");
      return (CollectionLayout.Direct)
          id -> {
            int constants = universe.reference(id);
            Object words = bits.value(id);

            IntFunction<@Nullable Entry> places =
                ordinal ->
                    hasBit(parts, words, ordinal)
                        ? InternalsReader.element(parts.objects.element(constants, ordinal))
                        : null;
            Content content = new Places(-1, parts.length(constants), -1, 1, places);
            boolean lacksBits =
                words instanceof Ref array
                    && !(parts.isArray(array.id()) && parts.objects.hasElements(array.id()));
            if (lacksBits || (size.exists() && size.number(id) != content.size())) {
              return size.exists() ? Content.sizeOnly(size.number(id)) : Content.UNKNOWN;
            }
            return parts.isArray(constants) ? content : Content.UNKNOWN;
          };
    };
  }

  private static boolean hasBit(InternalsReader parts, @Nullable Object words, int bit) {
    int index = bit / Long.SIZE;
    Object word =
        words instanceof Ref array && index < parts.length(array.id())
            ? parts.objects.element(array.id(), index)
            : words;
    return word instanceof Long bits && (bits >>> (bit % Long.SIZE) & 1) != 0;
  }

  private static Entry pair(InternalsReader parts, int array, int place) {
    return new Entry(
        parts.unmask(parts.objects.element(array, 2 * place)),
        parts.unmask(parts.objects.element(array, 2 * place + 1)));
  }
}
