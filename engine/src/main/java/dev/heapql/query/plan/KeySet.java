package dev.heapql.query.plan;

import dev.heapql.model.Ref;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.HashSet;
import java.util.Set;

/** A set of what {@link Values#key} gives, in which objects and whole numbers take little room. */
public final class KeySet {
  private final IntOpenHashSet objects = new IntOpenHashSet(0);
  private final LongOpenHashSet numbers = new LongOpenHashSet(0);
  private final Set<Object> others = new HashSet<>();
  private long added;

  public static KeySet of(Iterable<?> keys) {
    KeySet set = new KeySet();
    keys.forEach(set::add);
    return set;
  }

  /** Adds a key, and tells whether it is new. */
  public boolean add(Object key) {
    Memory.check(added++);
    if (key instanceof Ref ref) {
      return objects.add(ref.id());
    }
    return key instanceof Long number ? numbers.add(number.longValue()) : others.add(key);
  }

  public int size() {
    return objects.size() + numbers.size() + others.size();
  }

  public boolean contains(Object key) {
    if (key instanceof Ref ref) {
      return objects.contains(ref.id());
    }
    return key instanceof Long number ? numbers.contains(number.longValue()) : others.contains(key);
  }
}
