package dev.heapql.model.collections;

import dev.heapql.model.collections.Containers.Entry;
import dev.heapql.model.collections.LayoutFields.Member;
import dev.heapql.model.objects.NamedField;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Collections whose elements lie side by side, in an array or in fields. */
final class ArrayLayouts {
  private ArrayLayouts() {}

  /** So many elements of an array from a start, going round at its end. */
  private record Run(InternalsReader parts, int array, int start, long size, long capacity)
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
          parts.objects.element(array, (int) (slot < capacity ? slot : slot - capacity)));
    }

    @Override
    public long indexOfSlot(int slot) {
      return slot >= start ? slot - start : slot + capacity - start;
    }
  }

  /** Entries that are worked out from their index. */
  record Computed(long size, LongFunction<@Nullable Entry> entries) implements Content {
    @Override
    public EntryCursor cursor() {
      return EntryCursor.over(size, entries);
    }

    @Override
    public @Nullable Entry at(long index) {
      return index < size ? entries.apply(index) : null;
    }
  }

  static Content ofArray(InternalsReader parts, int array) {
    int length = parts.length(array);
    return parts.isArray(array) ? new Run(parts, array, 0, length, length) : Content.UNKNOWN;
  }

  /** All of an array. */
  static Recipe whole(String arrayField) {
    return members -> {
      Member array = members.required(arrayField);
      return (CollectionLayout.Direct) id -> ofArray(members.parts, array.reference(id));
    };
  }

  /** The beginning of an array. */
  static Recipe prefix(String arrayField, String sizeField) {
    return members -> counted(members, arrayField, members.optional(""), sizeField);
  }

  /** A circular buffer that knows its size. */
  static Recipe ring(String arrayField, String headField, String sizeField) {
    return members -> counted(members, arrayField, members.required(headField), sizeField);
  }

  private static CollectionLayout.Direct counted(
      LayoutFields members, String arrayField, Member head, String sizeField) {
    Member elements = members.required(arrayField);
    Member size = members.required(sizeField);
    return id -> {
      int array = elements.reference(id);
      int length = members.parts.length(array);
      return head.isAtMost(id, length) && size.isAtMost(id, length)
          ? new Run(members.parts, array, (int) head.number(id), size.number(id), length)
          : Content.UNKNOWN;
    };
  }

  /** A circular buffer that knows the slot after its last element. */
  static Recipe between(String arrayField, String headField, String tailField) {
    return members -> {
      Member elements = members.required(arrayField);
      Member head = members.required(headField);
      Member tail = members.required(tailField);
      return (CollectionLayout.Direct)
          id -> {
            int array = elements.reference(id);
            int length = members.parts.length(array);
            if (!head.isAtMost(id, length) || !tail.isAtMost(id, length)) {
              return Content.UNKNOWN;
            }
            int start = (int) head.number(id);
            long span = tail.number(id) - start;
            return new Run(members.parts, array, start, span < 0 ? span + length : span, length);
          };
    };
  }

  /** A field for each element. */
  static Recipe fields(String... names) {
    return members -> {
      List<Member> fields = Arrays.stream(names).map(members::required).toList();
      return (CollectionLayout.Direct)
          id ->
              new Computed(
                  fields.size(), i -> InternalsReader.element(fields.get((int) i).value(id)));
    };
  }

  /** {@code List.of} and {@code Set.of} with one or two elements. */
  static Recipe oneOrTwo() {
    return members -> {
      Member first = members.required("e0");
      Member second = members.required("e1");
      Object absent = members.parts.objects.staticValue("java.util.ImmutableCollections", "EMPTY");
      return (CollectionLayout.Direct)
          id -> {
            Object last = second.value(id);
            int size = last == null || last.equals(absent) ? 1 : 2;
            return new Computed(
                size, i -> InternalsReader.element(i == 0 ? first.value(id) : last));
          };
    };
  }

  static Recipe oneEntry(String keyField, String valueField) {
    return members -> {
      Member key = members.required(keyField);
      Member value = members.required(valueField);
      return (CollectionLayout.Direct)
          id -> new Computed(1, i -> new Entry(key.value(id), value.value(id)));
    };
  }

  /** What {@code Collectors.partitioningBy} makes. */
  static Recipe partition() {
    return members -> {
      List<Member> values = List.of(members.required("forFalse"), members.required("forTrue"));
      return (CollectionLayout.Direct)
          id -> new Computed(2, i -> new Entry(i == 1, values.get((int) i).value(id)));
    };
  }

  /** A collection of which only the recorded size is read. */
  static Recipe sizeOnly(String sizeField) {
    return members -> {
      Member size = members.required(sizeField);
      return (CollectionLayout.Direct)
          id ->
              size.isAtMost(id, Integer.MAX_VALUE)
                  ? Content.sizeOnly(size.number(id))
                  : Content.UNKNOWN;
    };
  }

  /** An inner class that makes an element from each of an array in its outer instance. */
  static Recipe sizeOfOuterArray(String arrayField) {
    return members -> {
      Member outer = members.required("this$0");
      NamedField array = members.parts.objects.field(arrayField);
      return (CollectionLayout.Direct)
          id ->
              Content.sizeOnly(ofArray(members.parts, array.reference(outer.reference(id))).size());
    };
  }

  static Recipe copies(String elementField, String countField) {
    return members -> {
      Member element = members.required(elementField);
      Member count = members.required(countField);
      return (CollectionLayout.Direct)
          id ->
              count.isAtMost(id, Integer.MAX_VALUE)
                  ? new Computed(count.number(id), i -> InternalsReader.element(element.value(id)))
                  : Content.UNKNOWN;
    };
  }
}
