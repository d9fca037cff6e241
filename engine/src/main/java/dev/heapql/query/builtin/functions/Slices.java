package dev.heapql.query.builtin.functions;

import dev.heapql.ErrorCode;
import dev.heapql.grammar.Span;
import dev.heapql.model.collections.Containers;
import dev.heapql.model.collections.EntryObjects;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.Ref;
import dev.heapql.query.context.Context;
import dev.heapql.query.rows.Rows;
import dev.heapql.work.Job;
import dev.heapql.work.Lazy;
import dev.heapql.work.QueryError;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** OQL's {@code x[first:last]}: part of an array, a collection or a map, as a list. */
public final class Slices {
  private final Context context;
  private final Span span;
  private final Contents contents;

  public Slices(Context context, Span span) {
    this.context = context;
    this.span = span;
    this.contents = new Contents(context, span);
  }

  /** Both ends are included, and a negative one counts from the end. */
  public @Nullable List<?> of(
      @Nullable Object owner, @Nullable Object first, @Nullable Object last) {
    if (owner == null || first == null || last == null) {
      return null;
    }
    List<?> all = all(owner);
    int from = position(first, all.size(), 0);
    return all.subList(from, Math.max(from, position(last, all.size(), 1)));
  }

  /** The elements, or a map's entries. They are not read for the sake of their number alone. */
  List<?> all(Object owner) {
    Iterable<?> elements = contents.elements(owner);
    if (!(owner instanceof Ref ref)) {
      return (List<?>) elements;
    }
    Containers containers = Containers.of(context.snapshot());
    HeapObjects objects = context.objects();
    int id = ref.id();
    if (objects.classOf(id).isArray()) {
      return Rows.view(objects.length(id), index -> objects.element(id, index));
    }
    if (containers.kindOf(objects.classOf(id)) != Containers.Kind.MAP
        || !containers.isReadable(id)) {
      return Rows.keep(elements);
    }
    int size = 0;
    for (Object unused : elements) {
      Job.checkpoint(++size);
    }
    Lazy<List<Ref>> entries = new Lazy<>(() -> entriesOf(id));
    return Rows.view(size, index -> entries.get().get(index));
  }

  private List<Ref> entriesOf(int map) {
    return new EntryObjects(context.snapshot())
        .of(map)
        .map(Rows::objects)
        .orElseThrow(
            () ->
                new QueryError(
                    ErrorCode.INVALID_ARGUMENT,
                    span,
                    "a "
                        + context.objects().classOf(map).name()
                        + " has no objects for its entries",
                    "entries(" + span.text() + ") gives the key and value of each."));
  }

  private int position(Object index, int size, int past) {
    if (!(index instanceof Long whole)) {
      throw new QueryError(ErrorCode.TYPE_MISMATCH, span, "the ends of a slice are whole numbers");
    }
    return (int)
        Math.max(0, Math.min(size, Math.min(size, whole < 0 ? whole + size : whole) + past));
  }
}
