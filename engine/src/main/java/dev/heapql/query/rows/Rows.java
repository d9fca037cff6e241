package dev.heapql.query.rows;

import dev.heapql.graph.NodeSet;
import dev.heapql.model.objects.Ref;
import dev.heapql.work.Job;
import dev.heapql.work.Parallel;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Lazy operations on rows. Streams will not do: their iterators buffer whole nested streams. */
public final class Rows {
  private static final int ROWS_PER_PART = 4096;
  private static final int ROWS_AHEAD_PER_THREAD = 8;

  private Rows() {}

  /** Rows that come in parts, which different threads may read. */
  public record Split<T>(List<? extends Iterable<T>> parts) implements Iterable<T> {
    @Override
    public Iterator<T> iterator() {
      return Rows.<Iterable<T>, T>flatMap(parts, part -> part).iterator();
    }
  }

  /** The rows in parts, in order. There is only one unless they lend themselves to more. */
  public static <T> List<? extends Iterable<T>> parts(Iterable<T> rows) {
    if (rows instanceof Split<T> split) {
      return split.parts();
    }
    if (!(rows instanceof List<T> list && rows instanceof RandomAccess)
        || list.size() <= ROWS_PER_PART) {
      return List.of(rows);
    }
    int count = (list.size() - 1) / ROWS_PER_PART + 1;
    return view(
        count,
        part ->
            list.subList(
                part * ROWS_PER_PART, (int) Math.min(list.size(), (part + 1L) * ROWS_PER_PART)));
  }

  /** A list whose items are made when they are read. */
  public static <T> List<T> view(int size, IntFunction<T> item) {
    class View extends AbstractList<T> implements RandomAccess {
      @Override
      public T get(int index) {
        return item.apply(Objects.checkIndex(index, size));
      }

      @Override
      public int size() {
        return size;
      }
    }
    return new View();
  }

  public static List<Ref> objects(int[] ids) {
    return view(ids.length, index -> new Ref(ids[index]));
  }

  public static Iterable<Ref> objects(NodeSet set) {
    return objects(set.toArray());
  }

  public static <A, B> Iterable<B> map(
      Iterable<? extends A> rows, Function<A, @Nullable B> function) {
    return () -> {
      Iterator<? extends A> rest = rows.iterator();
      Iterator<B> mapped =
          new Cursor<B>() {
            @Override
            protected boolean advance() {
              return rest.hasNext() && emit(function.apply(rest.next()));
            }
          };
      return ClosableCursor.over(rest, mapped);
    };
  }

  /**
   * Maps by a costly function on all threads, a window at a time. The windows start with one row
   * and double, so a reader that stops early wastes no more than it has used.
   */
  public static <A, B> Iterable<B> mapAhead(List<A> rows, Function<A, B> function) {
    int widest = ROWS_AHEAD_PER_THREAD * Job.current().threads();
    List<List<A>> windows = new ArrayList<>();
    int from = 0;
    while (from < rows.size()) {
      int width = Math.min(Math.min(from + 1, widest), rows.size() - from);
      windows.add(rows.subList(from, from + width));
      from += width;
    }
    return Rows.<List<A>, B>flatMap(
        windows, window -> Parallel.map(window.size(), i -> function.apply(window.get(i))));
  }

  public static <T> Iterable<T> filter(Iterable<? extends T> rows, Predicate<T> test) {
    return () -> {
      Iterator<? extends T> rest = rows.iterator();
      return new Cursor<T>() {
        private long steps;

        @Override
        protected boolean advance() {
          while (rest.hasNext()) {
            Job.checkpoint(++steps);
            T row = rest.next();
            if (test.test(row)) {
              return emit(row);
            }
          }
          return false;
        }
      };
    };
  }

  public static <A, B> Iterable<B> flatMap(
      Iterable<? extends A> rows, Function<A, Iterable<? extends B>> expand) {
    return () -> {
      Iterator<? extends A> outer = rows.iterator();
      Iterator<B> expanded =
          new Cursor<B>() {
            private Iterator<? extends B> inner = Collections.emptyIterator();

            @Override
            protected boolean advance() {
              while (!inner.hasNext()) {
                if (!outer.hasNext()) {
                  return false;
                }
                Job.checkpoint();
                inner = expand.apply(outer.next()).iterator();
              }
              return emit(inner.next());
            }
          };
      return ClosableCursor.over(outer, expanded);
    };
  }

  /** Reads all rows into memory, where an object takes only eight bytes. */
  public static List<?> keep(Iterable<?> rows) {
    ValueList kept = new ValueList();
    rows.forEach(kept::add);
    return view(kept.size(), kept::get);
  }
}
