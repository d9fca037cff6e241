package dev.heapql.query.plan;

import dev.heapql.model.objects.Ref;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.Arrays;

/**
 * A set of what {@link Values#key} gives, in which objects and whole numbers take little room. Keys
 * are numbered from 0, in the order in which they were added.
 */
public final class KeySet {
  static final int ABSENT = -1;

  /** With a key for one id in this many, a table by id is no larger than a few hash tables. */
  private static final int IDS_PER_KEY = 16;

  private final Int2IntOpenHashMap objects = new Int2IntOpenHashMap(0);
  private final Long2IntOpenHashMap numbers = new Long2IntOpenHashMap(0);
  private final Object2IntOpenHashMap<Object> others = new Object2IntOpenHashMap<>(0);

  /** Takes over from {@link #objects} for the ids that it covers. A scan reads it in order. */
  private int[] byId = new int[0];

  private int highestId;
  private int objectCount;
  private int size;

  public static KeySet of(Iterable<?> keys) {
    KeySet set = new KeySet();
    keys.forEach(set::add);
    return set;
  }

  /** Adds a key, and tells whether it is new. */
  public boolean add(Object key) {
    int before = size;
    return numberFor(key) == before;
  }

  public int size() {
    return size;
  }

  public boolean contains(Object key) {
    return find(key) != ABSENT;
  }

  /** A key's number, or {@link #ABSENT}. The tables hold one more, as they give 0 for no entry. */
  int find(Object key) {
    if (key instanceof Ref ref) {
      return (ref.id() < byId.length ? byId[ref.id()] : objects.get(ref.id())) - 1;
    }
    return (key instanceof Long number ? numbers.get(number.longValue()) : others.getInt(key)) - 1;
  }

  /** A key's number, which is the next one if the key is new. */
  int numberFor(Object key) {
    int known = find(key);
    if (known != ABSENT) {
      return known;
    }
    Memory.check(size++);
    if (key instanceof Ref ref) {
      putObject(ref.id());
    } else if (key instanceof Long number) {
      numbers.put(number.longValue(), size);
    } else {
      others.put(key, size);
    }
    return size - 1;
  }

  private void putObject(int id) {
    objectCount++;
    highestId = Math.max(highestId, id);
    if (id >= byId.length && objectCount > highestId / IDS_PER_KEY) {
      byId = Arrays.copyOf(byId, Math.max(highestId + 1, byId.length + byId.length / 2));
      objects.int2IntEntrySet().fastForEach(entry -> byId[entry.getIntKey()] = entry.getIntValue());
      objects.clear();
      objects.trim();
    }
    if (id < byId.length) {
      byId[id] = size;
    } else {
      objects.put(id, size);
    }
  }
}
