package dev.heapql.model.collections;

import dev.heapql.model.collections.Containers.Entry;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.work.Job;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntSupplier;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** One pass over the entries of a collection. */
interface EntryCursor {
  EntryCursor EMPTY = () -> null;

  /** The next entry, or null from the end on. */
  @Nullable Entry next();

  /** The entries at the indexes below {@code count}, but for those that read as null. */
  static EntryCursor over(long count, LongFunction<@Nullable Entry> entries) {
    return new EntryCursor() {
      private long index;

      @Override
      public @Nullable Entry next() {
        while (index < count) {
          Entry entry = entries.apply(index++);
          Job.checkpoint(index);
          if (entry != null) {
            return entry;
          }
        }
        return null;
      }
    };
  }

  /** The entries of some nodes, but for those that read as null. */
  static EntryCursor over(IntSupplier nodes, IntFunction<@Nullable Entry> entries) {
    return () -> {
      for (int node = nodes.getAsInt(); node != HeapObjects.NONE; node = nodes.getAsInt()) {
        Entry entry = entries.apply(node);
        if (entry != null) {
          return entry;
        }
      }
      return null;
    };
  }

  /** Changes each entry, and leaves out those that become null. */
  default EntryCursor map(Function<Entry, @Nullable Entry> change) {
    return () -> {
      for (Entry entry = next(); entry != null; entry = next()) {
        Entry changed = change.apply(entry);
        if (changed != null) {
          return changed;
        }
      }
      return null;
    };
  }

  default EntryCursor skip(long count) {
    long skipped = 0;
    while (skipped < count && next() != null) {
      skipped++;
    }
    return this;
  }

  default long count() {
    long count = 0;
    while (next() != null) {
      count++;
    }
    return count;
  }
}
