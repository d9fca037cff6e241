package dev.heapql.model.collections;

import dev.heapql.model.collections.Containers.Entry;
import dev.heapql.model.collections.LayoutFields.Member;
import dev.heapql.model.objects.NamedField;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Collections whose elements are contiguous, in an array or in fields. */
final class ArrayLayouts {
  private ArrayLayouts() {}

  /** So many elements of an array from a start, wrapping around at its end. */
  record Run(InternalsReader reader, int array, int start, long size, long capacity)
      implements Content {
    @Override
    public EntryCursor cursor() {
      return EntryCursor.over(size, this::at);
    }

    @Override
    public @Nullable Entry at(long index) {
      if (index >= size) {
        return null;
      }
      long slot = start + index;
      return InternalsReader.element(
          reader.objects.element(array, (int) (slot < capacity ? slot : slot - capacity)));
    }

    @Override
    public boolean hasRandomAccess() {
      return true;
    }

    @Override
    public long indexOfSlot(int slot) {
      return slot >= start ? slot - start : slot + capacity - start;
    }
  }

  /** Entries that are computed from their index. */
  record Computed(long size, LongFunction<@Nullable Entry> entries) implements Content {
    @Override
    public boolean hasRandomAccess() {
      return true;
    }

    @Override
    public EntryCursor cursor() {
      return EntryCursor.over(size, entries);
    }

    @Override
    public @Nullable Entry at(long index) {
      return index < size ? entries.apply(index) : null;
    }
  }

  static Content ofArray(InternalsReader reader, int array) {
    int length = reader.length(array);
    return reader.isArray(array) && reader.objects.hasKnownLength(array)
        ? new Run(reader, array, 0, length, length)
        : Content.UNKNOWN;
  }

  /** All of an array. */
  static LayoutFactory whole(String arrayField) {
    return layoutFields -> {
      Member array = layoutFields.required(arrayField);
      return (CollectionLayout.Direct) id -> ofArray(layoutFields.reader, array.reference(id));
    };
  }

  /** The beginning of an array. */
  static LayoutFactory prefix(String arrayField, String sizeField) {
    return layoutFields -> {
      if (layoutFields.size(sizeField).exists()) {
        return counted(layoutFields, arrayField, layoutFields.optional(""), sizeField);
      }
      Member array = layoutFields.required(arrayField);
      return (CollectionLayout.Direct)
          id -> UnsizedPrefix.of(layoutFields.reader, array.reference(id));
    };
  }

  /** A circular buffer that knows its size. */
  static LayoutFactory ring(String arrayField, String headField, String sizeField) {
    return layoutFields ->
        counted(layoutFields, arrayField, layoutFields.required(headField), sizeField);
  }

  private static CollectionLayout.Direct counted(
      LayoutFields layoutFields, String arrayField, Member head, String sizeField) {
    Member elements = layoutFields.required(arrayField);
    Member size = layoutFields.required(sizeField);
    return id -> {
      int array = elements.reference(id);
      int length = layoutFields.reader.length(array);
      return head.isAtMost(id, length) && size.isAtMost(id, length)
          ? new Run(layoutFields.reader, array, (int) head.number(id), size.number(id), length)
          : Content.UNKNOWN;
    };
  }

  /** A circular buffer that knows the slot after its last element. */
  static LayoutFactory between(String arrayField, String headField, String tailField) {
    return layoutFields -> {
      Member elements = layoutFields.required(arrayField);
      Member head = layoutFields.required(headField);
      Member tail = layoutFields.required(tailField);
      return (CollectionLayout.Direct)
          id -> {
            int array = elements.reference(id);
            int length = layoutFields.reader.length(array);
            if (!head.isAtMost(id, length) || !tail.isAtMost(id, length)) {
              return Content.UNKNOWN;
            }
            int start = (int) head.number(id);
            long span = tail.number(id) - start;
            return new Run(
                layoutFields.reader, array, start, span < 0 ? span + length : span, length);
          };
    };
  }

  /** A field for each element. */
  static LayoutFactory fields(String... names) {
    return layoutFields -> {
      List<Member> fields = Arrays.stream(names).map(layoutFields::required).toList();
      return (CollectionLayout.Direct)
          id ->
              new Computed(
                  fields.size(), i -> InternalsReader.element(fields.get((int) i).value(id)));
    };
  }

  /** {@code List.of} and {@code Set.of} with one or two elements. */
  static LayoutFactory oneOrTwo() {
    return layoutFields -> {
      Member first = layoutFields.required("e0");
      Member second = layoutFields.required("e1");
      Object absent =
          layoutFields.reader.objects.staticValue("java.util.ImmutableCollections", "EMPTY");
      return (CollectionLayout.Direct)
          id -> {
            Object last = second.value(id);
            int size = last == null || last.equals(absent) ? 1 : 2;
            return new Computed(
                size, i -> InternalsReader.element(i == 0 ? first.value(id) : last));
          };
    };
  }

  static LayoutFactory oneEntry(String keyField, String valueField) {
    return layoutFields -> {
      Member key = layoutFields.required(keyField);
      Member value = layoutFields.required(valueField);
      return (CollectionLayout.Direct)
          id -> new Computed(1, i -> new Entry(key.value(id), value.value(id)));
    };
  }

  /** What {@code Collectors.partitioningBy} makes. */
  static LayoutFactory partition() {
    return layoutFields -> {
      List<Member> values =
          List.of(layoutFields.required("forFalse"), layoutFields.required("forTrue"));
      return (CollectionLayout.Direct)
          id -> new Computed(2, i -> new Entry(i == 1, values.get((int) i).value(id)));
    };
  }

  /** A collection of which only the recorded size is read. */
  static LayoutFactory sizeOnly(String sizeField) {
    return layoutFields -> {
      Member size = layoutFields.required(sizeField);
      return (CollectionLayout.Direct)
          id ->
              size.isAtMost(id, Integer.MAX_VALUE)
                  ? Content.sizeOnly(size.number(id))
                  : Content.UNKNOWN;
    };
  }

  /** An inner class that makes an element from each of an array in its outer instance. */
  static LayoutFactory sizeOfOuterArray(String arrayField) {
    return layoutFields -> {
      Member outer = layoutFields.required("this$0");
      NamedField array = layoutFields.reader.objects.field(arrayField);
      return (CollectionLayout.Direct)
          id ->
              Content.sizeOnly(
                  ofArray(layoutFields.reader, array.reference(outer.reference(id))).size());
    };
  }

  static LayoutFactory copies(String elementField, String countField) {
    return layoutFields -> {
      Member element = layoutFields.required(elementField);
      Member count = layoutFields.required(countField);
      return (CollectionLayout.Direct)
          id ->
              count.isAtMost(id, Integer.MAX_VALUE)
                  ? new Computed(count.number(id), i -> InternalsReader.element(element.value(id)))
                  : Content.UNKNOWN;
    };
  }
}
