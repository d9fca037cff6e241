package dev.heapql.query.plan;

import dev.heapql.graph.NodeSet;
import dev.heapql.model.objects.Ref;
import dev.heapql.work.Job;
import java.util.AbstractList;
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

  @SuppressWarnings("unchecked") // Rows are only ever read.
  public static <T> Iterable<T> widen(Iterable<? extends T> rows) {
    return (Iterable<T>) rows;
  }

  public static <A, B> Iterable<B> map(
      Iterable<? extends A> rows, Function<A, @Nullable B> function) {
    return () -> {
      Iterator<? extends A> rest = rows.iterator();
      return new Cursor<B>() {
        @Override
        protected boolean advance() {
          return rest.hasNext() && give(function.apply(rest.next()));
        }
      };
    };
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
              return give(row);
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
      return new Cursor<B>() {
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
          return give(inner.next());
        }
      };
    };
  }

  /** As {@link #flatMap}, for an expansion that threads may share. It keeps the rows' parts. */
  public static <A, B> Iterable<B> flatMapParts(
      Iterable<A> rows, Function<A, Iterable<? extends B>> expand) {
    List<? extends Iterable<A>> parts = parts(rows);
    return new Split<>(view(parts.size(), i -> flatMap(parts.get(i), expand)));
  }

  /** Skips {@code offset} rows, and reads no further than {@code limit} more. */
  public static <T> Iterable<T> slice(Iterable<T> rows, long offset, long limit) {
    return () -> {
      Iterator<T> rest = limit == 0 ? Collections.emptyIterator() : rows.iterator();
      return new Cursor<T>() {
        private long index = -offset;

        @Override
        protected boolean advance() {
          for (; index < 0 && rest.hasNext(); index++) {
            Job.checkpoint(index);
            rest.next();
          }
          return index++ < limit && rest.hasNext() && give(rest.next());
        }
      };
    };
  }

  /** The first row with each key. */
  public static <T> Iterable<T> distinct(Iterable<T> rows, Function<T, Object> key) {
    return () -> {
      KeySet seen = new KeySet();
      return Rows.<T>filter(rows, row -> seen.add(key.apply(row))).iterator();
    };
  }

  /** Reads all rows into memory, where an object takes only four bytes. */
  public static List<?> keep(Iterable<?> rows) {
    ValueList kept = new ValueList();
    rows.forEach(kept::add);
    return view(kept.size(), kept::get);
  }
}
