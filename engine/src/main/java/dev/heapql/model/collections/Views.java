package dev.heapql.model.collections;

import dev.heapql.model.collections.Containers.Entry;
import dev.heapql.model.collections.Members.Member;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Collections that show the content of another. */
final class Views {
  private Views() {}

  /** The layout of a view. */
  interface View extends Layout {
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
  interface Change {
    Content apply(int id, Content backing);
  }

  /** A map's keys or values, as elements. */
  private record Projection(Content map, Function<Entry, @Nullable Object> part)
      implements Content {
    @Override
    public Cursor cursor() {
      return map.cursor().map(entry -> Parts.element(part.apply(entry)));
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

  private record Nodes(Content map) implements Content {
    @Override
    public Cursor cursor() {
      return map.nodes().orElse(Cursor.EMPTY);
    }

    @Override
    public long size() {
      return map.size();
    }
  }

  private record Slice(Content list, long offset, long size) implements Content {
    @Override
    public Cursor cursor() {
      if (!(list instanceof NodeContent)) {
        return Cursor.over(size, this::at);
      }
      Cursor rest = list.cursor().skip(offset);
      return Cursor.over(size, index -> rest.next());
    }

    @Override
    public @Nullable Entry at(long index) {
      return index < size ? list.at(offset + index) : null;
    }

    @Override
    public long indexOfSlot(int slot) {
      return list.indexOfSlot(slot) - offset;
    }
  }

  private record Reversed(Content forward) implements Content {
    @Override
    public Cursor cursor() {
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
    public Optional<Cursor> nodes() {
      return forward.nodes().map(Reversed::backwards);
    }

    private static Cursor backwards(Cursor cursor) {
      Deque<Entry> stack = new ArrayDeque<>();
      for (Entry entry = cursor.next(); entry != null; entry = cursor.next()) {
        stack.push(entry);
      }
      return stack::poll;
    }
  }

  static Recipe wrapper(String field) {
    return members -> new Wrapper(members.required(field));
  }

  static Recipe keys(String mapField) {
    return ofMap(mapField, map -> new Projection(map, Entry::key));
  }

  static Recipe values(String mapField) {
    return ofMap(mapField, map -> new Projection(map, Entry::value));
  }

  /** A map that makes its entry objects on demand has none in the dump to show. */
  static Recipe entries(String mapField) {
    return ofMap(
        mapField,
        map ->
            map instanceof NodeContent || map instanceof Reversed
                ? new Nodes(map)
                : Content.UNKNOWN);
  }

  static Recipe reversed(String field) {
    return members -> view(members.required(field), (id, backing) -> new Reversed(backing));
  }

  static Content reversed(Content forward) {
    return new Reversed(forward);
  }

  static Recipe slice(String listField, String offsetField) {
    return members -> {
      Member offset = members.required(offsetField);
      Member size = members.required("size");
      return view(
          members.required(listField),
          (id, list) -> {
            int available = (int) Math.min(list.size(), Integer.MAX_VALUE);
            int start = offset.upTo(id, available);
            return new Slice(list, start, size.upTo(id, available - start));
          });
    };
  }

  static View view(Member backing, Change change) {
    return (id, contents) -> {
      Content content = contents.apply(backing.reference(id));
      return content == Content.UNKNOWN ? content : change.apply(id, content);
    };
  }

  private static Recipe ofMap(String mapField, UnaryOperator<Content> part) {
    return members -> {
      Member reversed = members.optional("reversed");
      return view(
          members.required(mapField),
          (id, map) -> part.apply(reversed.number(id) == 0 ? map : new Reversed(map)));
    };
  }
}
