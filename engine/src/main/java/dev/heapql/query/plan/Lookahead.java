package dev.heapql.query.plan;

import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.NamedField;
import dev.heapql.model.objects.Ref;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Fetches the fields that a query is about to read, for many rows at once.
 *
 * <p>{@code customer.email = "…"} waits on nine cache misses for each row, one after another. Taken
 * a step at a time over a batch of rows they overlap, and the rows then find everything at hand.
 */
public final class Lookahead {
  public static final Lookahead NONE = new Lookahead();

  private static final int BATCH = 128;

  private final Map<NamedField, Lookahead> branches = new LinkedHashMap<>();

  private Lookahead() {}

  /** For rows from which each of these chains of fields is read. */
  public static Lookahead along(List<List<NamedField>> routes) {
    Lookahead root = new Lookahead();
    for (List<NamedField> route : routes) {
      Lookahead node = root;
      for (NamedField field : route) {
        node = node.branches.computeIfAbsent(field, absent -> new Lookahead());
      }
    }
    return root;
  }

  /** The same rows, in the same parts. */
  Iterable<?> over(Iterable<?> rows, Context context) {
    if (branches.isEmpty()) {
      return rows;
    }
    List<? extends Iterable<?>> parts = Rows.parts(rows);
    return new Rows.Split<>(
        Rows.<Iterable<Object>>view(
            parts.size(), i -> () -> new Batches(parts.get(i).iterator(), context.objects())));
  }

  private void fetch(int[] ids, HeapObjects objects) {
    branches.forEach(
        (field, rest) -> {
          int[] reached = field.follow(ids);
          if (rest.branches.isEmpty()) {
            // Where a chain ends at a String or a box, its content is what is wanted.
            int[] contents = objects.field("value").follow(reached);
            objects.readAhead(contents, contents.length);
          } else {
            rest.fetch(reached, objects);
          }
        });
  }

  private final class Batches extends Cursor<Object> {
    private final Iterator<?> source;
    private final HeapObjects objects;
    private final @Nullable Object[] rows = new Object[BATCH];
    private final int[] ids = new int[BATCH];
    private int size;
    private int next;

    Batches(Iterator<?> source, HeapObjects objects) {
      this.source = source;
      this.objects = objects;
    }

    @Override
    protected boolean advance() {
      if (next == size) {
        refill();
      }
      return next < size && give(rows[next++]);
    }

    private void refill() {
      int objectCount = 0;
      next = 0;
      for (size = 0; size < BATCH && source.hasNext(); size++) {
        rows[size] = source.next();
        if (rows[size] instanceof Ref ref) {
          ids[objectCount++] = ref.id();
        }
      }
      fetch(Arrays.copyOf(ids, objectCount), objects);
    }
  }
}
