package dev.heapql.query.plan;

import static java.util.Objects.requireNonNull;

import dev.heapql.ErrorCode;
import dev.heapql.grammar.Span;
import dev.heapql.graph.NodeSet;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.work.Parallel;
import dev.heapql.work.QueryError;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Reads relations as sets of objects. */
public final class ObjectSets {
  private ObjectSets() {}

  /** The objects that the rows stand for. Nulls are passed over; any other value is an error. */
  public static NodeSet of(Context context, Relation relation, Frame frame, Span span) {
    RowType.Column subject = requireNonNull(relation.rowType().subject());
    List<? extends Iterable<?>> parts = context.parts(relation.rows(frame));
    NodeSet set = new NodeSet(context.objects().count());
    Parallel.forEach(
        parts.size(),
        part -> {
          IntArrayList ids = new IntArrayList();
          for (Object row : parts.get(part)) {
            Memory.check(ids.size());
            collect(subject.of(row), ids, context, span);
          }
          synchronized (set) {
            ids.forEach((IntConsumer) set::add);
          }
        });
    return set;
  }

  private static void collect(
      @Nullable Object value, IntArrayList ids, Context context, Span span) {
    int id = Values.id(value);
    if (id != HeapObjects.NONE) {
      ids.add(id);
    } else if (value instanceof List<?> list) {
      list.forEach(item -> collect(item, ids, context, span));
    } else if (value != null && !(value instanceof HeapClass)) {
      throw new QueryError(
          ErrorCode.TYPE_MISMATCH,
          span,
          "objects are needed here, and this gives " + Type.ofValue(value).kind().description());
    }
  }
}
