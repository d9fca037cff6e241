package dev.heapql.model.collections;

import dev.heapql.model.collections.Containers.Entry;
import dev.heapql.model.collections.LayoutFields.Member;
import dev.heapql.model.objects.NamedField;
import dev.heapql.model.objects.Ref;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Collections that show the content of another. */
final class Views {
  private Views() {}

  /** The layout of a view. */
  interface View extends CollectionLayout {
    Content show(int id, IntFunction<Content> contents);
  }

  /** A view that changes nothing. */
  record Wrapper(Member field) implements View {
    int inner(int id) {
      return field.reference(id);
    }

    @Override
    public Content show(int id, IntFunction<Content> contents) {
      return contents.apply(inner(id));
    }
  }

  /** What a view makes of the content behind it. */
  interface Transform {
    Content apply(int id, Content backing);
  }

  /** A map's keys or values, as elements. */
  record Projection(Content map, Function<Entry, @Nullable Object> part) implements Content {
    @Override
    public EntryCursor cursor() {
      return map.cursor().map(entry -> InternalsReader.element(part.apply(entry)));
    }

    @Override
    public long size() {
      return map.size();
    }

    @Override
    public long capacity() {
      return map.capacity();
    }
  }

  private record Nodes(Content map, Supplier<EntryCursor> cursors) implements Content {
    @Override
    public EntryCursor cursor() {
      return cursors.get();
    }

    @Override
    public long size() {
      return map.size();
    }
  }

  private record Unwrapped(Content backing, NamedField wrapped) implements Content {
    @Override
    public EntryCursor cursor() {
      return backing.cursor().map(entry -> new Entry(unwrap(entry.key()), unwrap(entry.value())));
    }

    @Override
    public long size() {
      return backing.size();
    }

    private @Nullable Object unwrap(@Nullable Object wrapper) {
      return wrapper instanceof Ref ref ? wrapped.value(ref.id()) : null;
    }
  }

  record Slice(Content list, long offset, long size) implements Content {
    @Override
    public EntryCursor cursor() {
      if (list.hasRandomAccess()) {
        return EntryCursor.over(size, this::at);
      }
      EntryCursor rest = list.cursor().skip(offset);
      return EntryCursor.over(size, index -> rest.next());
    }

    @Override
    public @Nullable Entry at(long index) {
      return index < size ? list.at(offset + index) : null;
    }

    @Override
    public boolean hasRandomAccess() {
      return list.hasRandomAccess();
    }

    @Override
    public long indexOfSlot(int slot) {
      return list.indexOfSlot(slot) - offset;
    }
  }

  private record Reversed(Content forward) implements Content {
    @Override
    public EntryCursor cursor() {
      return backwards(forward.cursor());
    }

    @Override
    public long size() {
      return forward.size();
    }

    @Override
    public @Nullable Entry at(long index) {
      long size = size();
      return index < size ? forward.at(size - 1 - index) : null;
    }

    @Override
    public @Nullable Entry inSlot(int slot) {
      return forward.inSlot(slot);
    }

    @Override
    public boolean hasRandomAccess() {
      return forward.hasRandomAccess();
    }

    @Override
    public Optional<Supplier<EntryCursor>> nodes() {
      return forward.nodes().map(cursors -> () -> backwards(cursors.get()));
    }

    private static EntryCursor backwards(EntryCursor cursor) {
      Deque<Entry> stack = new ArrayDeque<>();
      for (Entry entry = cursor.next(); entry != null; entry = cursor.next()) {
        stack.push(entry);
      }
      return stack::poll;
    }
  }

  static LayoutFactory wrapper(String field) {
    return layoutFields -> new Wrapper(layoutFields.required(field));
  }

  static LayoutFactory keys(String mapField) {
    return ofMap(mapField, map -> new Projection(map, Entry::key));
  }

  static LayoutFactory values(String mapField) {
    return ofMap(mapField, map -> new Projection(map, Entry::value));
  }

  /** A map that makes its entry objects on demand has none in the dump to show. */
  static LayoutFactory entries(String mapField) {
    return ofMap(
        mapField,
        map ->
            map.nodes()
                .<Content>map(cursors -> new Nodes(map, cursors))
                .orElseGet(() -> Content.sizeOnly(map.size())));
  }

  /** A view that makes a new object of each element of another collection. */
  static LayoutFactory sizeOf(String field) {
    return layoutFields ->
        view(layoutFields.required(field), (id, backing) -> Content.sizeOnly(backing.size()));
  }

  /** A view that shows one field of each key and element of another collection. */
  static LayoutFactory unwrapping(String field, String fieldOfElements) {
    return layoutFields -> {
      NamedField wrapped = layoutFields.reader.objects.field(fieldOfElements);
      return view(layoutFields.required(field), (id, backing) -> new Unwrapped(backing, wrapped));
    };
  }

  static LayoutFactory reversed(String field) {
    return layoutFields ->
        view(layoutFields.required(field), (id, backing) -> new Reversed(backing));
  }

  static Content reversed(Content forward) {
    return new Reversed(forward);
  }

  static LayoutFactory slice(String listField, String offsetField) {
    return layoutFields -> {
      Member offset = layoutFields.required(offsetField);
      Member size = layoutFields.required("size");
      return view(
          layoutFields.required(listField),
          (id, list) -> {
            long available = list.size();
            long start = offset.number(id);
            return offset.isAtMost(id, available) && size.isAtMost(id, available - start)
                ? new Slice(list, start, size.number(id))
                : Content.UNKNOWN;
          });
    };
  }

  static View view(Member backing, Transform transform) {
    return (id, contents) -> {
      Content content = contents.apply(backing.reference(id));
      return content.isListable()
          ? transform.apply(id, content)
          : sizeOfTransformed(id, content, transform);
    };
  }

  private static Content sizeOfTransformed(int id, Content backing, Transform transform) {
    return backing.size() < 0
        ? Content.UNKNOWN
        : Content.sizeOnly(transform.apply(id, backing).size());
  }

  private static LayoutFactory ofMap(String mapField, UnaryOperator<Content> part) {
    return layoutFields -> {
      Member reversed = layoutFields.optionalFlag("reversed");
      return view(
          layoutFields.required(mapField),
          (id, map) -> part.apply(reversed.number(id) == 0 ? map : new Reversed(map)));
    };
  }
}
