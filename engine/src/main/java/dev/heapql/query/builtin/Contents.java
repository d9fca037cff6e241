package dev.heapql.query.builtin;

import dev.heapql.grammar.QueryError;
import dev.heapql.grammar.Span;
import dev.heapql.model.HeapClass;
import dev.heapql.model.HeapObjects;
import dev.heapql.model.Ref;
import dev.heapql.model.collections.Containers;
import dev.heapql.query.plan.Context;
import dev.heapql.query.plan.Memory;
import dev.heapql.query.plan.Type;
import dev.heapql.query.plan.Values;
import dev.heapql.work.Lazy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads collections for a query, and makes sure that one that cannot be read never passes for
 * empty.
 */
public final class Contents {
  private final Context context;
  private final Span span;
  private final Lazy<Containers> containers;

  public Contents(Context context, Span span) {
    this.context = context;
    this.span = span;
    this.containers = new Lazy<>(() -> Containers.of(context.snapshot()));
  }

  public boolean isCollection(@Nullable Object value) {
    return value instanceof List || kindOf(value) != Containers.Kind.NONE;
  }

  public Iterable<?> elements(@Nullable Object owner) {
    if (owner instanceof List<?> list) {
      return list;
    }
    return isReadable(owner, isCollection(owner), "an array or a collection")
        ? containers.get().elements(Values.id(owner))
        : List.of();
  }

  Iterable<Containers.Entry> entries(@Nullable Object owner) {
    return isReadable(owner, kindOf(owner) == Containers.Kind.MAP, "a map")
        ? containers.get().entries(Values.id(owner))
        : List.of();
  }

  /** What {@code owner[index]} gives: null if there is no such element or key. */
  public @Nullable Object at(@Nullable Object owner, @Nullable Object index) {
    if (kindOf(owner) == Containers.Kind.MAP) {
      return valueFor(owner, index);
    }
    Object position = context.values().plain(index);
    if (owner == null || position == null) {
      return null;
    }
    if (!(position instanceof Long at)) {
      throw new QueryError(span, "an index is a whole number, unless it is the key of a map");
    }
    if (owner instanceof List<?> list) {
      return at >= 0 && at < list.size() ? list.get(at.intValue()) : null;
    }
    return isReadable(owner, isCollection(owner), "an array or a collection")
        ? containers.get().at(Values.id(owner), at)
        : null;
  }

  private @Nullable Object valueFor(@Nullable Object map, @Nullable Object key) {
    Values values = context.values();
    Object wanted = values.key(key, false);
    // A text may also be the name of an enum, whose hash code is not in the dump.
    Iterable<Containers.Entry> likely =
        hashCodeOf(wanted)
            .flatMap(hash -> containers.get().bucketOf(Values.id(map), hash))
            .orElse(List.of());
    for (Containers.Entry entry : likely) {
      if (wanted.equals(values.key(entry.key(), false))) {
        return entry.value();
      }
    }
    return indexOf(map).get(wanted);
  }

  private static Optional<Integer> hashCodeOf(Object key) {
    return key instanceof String || key instanceof Long
        ? Optional.of(key.hashCode())
        : Optional.empty();
  }

  /**
   * The content of the map that was last searched, since a query often asks one map for each row.
   */
  private record MapIndex(int map, Map<Object, @Nullable Object> byKey) {}

  private volatile MapIndex lastIndex = new MapIndex(HeapObjects.NONE, Map.of());

  private Map<Object, @Nullable Object> indexOf(@Nullable Object map) {
    MapIndex index = lastIndex;
    if (index.map() != Values.id(map)) {
      index = new MapIndex(Values.id(map), new HashMap<>());
      for (Containers.Entry entry : entries(map)) {
        Memory.check(index.byKey().size());
        index.byKey().putIfAbsent(context.values().key(entry.key(), false), entry.value());
      }
      lastIndex = index;
    }
    return index.byKey();
  }

  private Containers.Kind kindOf(@Nullable Object value) {
    return value instanceof Ref ref
        ? containers.get().kindOf(context.objects().classOf(ref.id()))
        : Containers.Kind.NONE;
  }

  /** Passing over one odd object among many is better than an error, so long as it is said. */
  private boolean isReadable(@Nullable Object owner, boolean rightKind, String wanted) {
    if (owner == null) {
      return false;
    }
    if (!(owner instanceof Ref ref)) {
      throw new QueryError(
          span, "this is " + Type.ofValue(owner).kind().description() + ", not " + wanted);
    }
    HeapClass type = context.objects().classOf(ref.id());
    boolean readable = rightKind && containers.get().isReadable(ref.id());
    if (!readable) {
      String reason =
          rightKind
              ? " has a layout that is not known, so its content is left out"
              : " is not " + wanted + ", and is passed over";
      context.note(type.name() + reason);
    }
    return readable;
  }
}
