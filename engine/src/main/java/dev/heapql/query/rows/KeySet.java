package dev.heapql.query.rows;

import dev.heapql.model.objects.Ref;
import dev.heapql.query.memory.MemoryLimits;
import dev.heapql.work.Job;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import it.unimi.dsi.fastutil.objects.ObjectOpenHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A set of keys on the Java heap, in which objects and whole numbers take little room. */
public final class KeySet {
  private final IntSet objects = new IntOpenHashSet(0);
  private final LongSet numbers = new LongOpenHashSet(0);
  private final Set<@Nullable Object> others = new ObjectOpenHashSet<>(0);

  public static KeySet of(Iterable<?> keys) {
    KeySet set = new KeySet();
    keys.forEach(set::add);
    return set;
  }

  public void add(@Nullable Object key) {
    Job.checkpoint(size());
    if (key instanceof Ref ref) {
      objects.add(ref.id());
    } else if (key instanceof Long number) {
      numbers.add(number.longValue());
    } else {
      MemoryLimits.checkObjects(others.size());
      others.add(key);
    }
  }

  public int size() {
    return objects.size() + numbers.size() + others.size();
  }

  public boolean contains(@Nullable Object key) {
    if (key instanceof Ref ref) {
      return objects.contains(ref.id());
    }
    return key instanceof Long number ? numbers.contains(number.longValue()) : others.contains(key);
  }
}
