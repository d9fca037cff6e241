package dev.heapql.query.memory;

import dev.heapql.query.vector.Vector;
import dev.heapql.work.Job;
import dev.heapql.work.Parallel;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Numbers keys from 0, in the order in which they first come. It is the hash table of every
 * operator. A key that is one object is not hashed, but looked up by its id.
 *
 * <p>One thread at a time may add keys. While none does, any number may find them.
 */
public final class KeyTable {
  public static final int ABSENT = -1;

  /** Fewer keys than this are added sooner than another thread wakes. */
  private static final int LEAST_KEYS_FOR_THREAD = 1 << 12;

  private static final int USUAL_WORDS = 4;

  private final Arena arena;
  private final NumbersById objects;
  private final @Nullable KeyShard[] shards = new KeyShard[Keys.SHARDS];
  private final WordCodec codec = new WordCodec(new InternedValues());
  private int size;

  public KeyTable(Arena arena) {
    this.arena = arena;
    this.objects = new NumbersById(arena);
  }

  public int size() {
    return size;
  }

  /**
   * Writes each row of some columns as a key for this table. Any thread may do so at any time.
   *
   * @param columns values whose {@code equals} is the equality that is wanted
   */
  public Keys encode(List<Vector> columns) {
    long[] single = columns.size() == 1 ? WordCodec.singleWords(columns.get(0)) : null;
    if (single != null) {
      return new Keys(single, null);
    }
    int[] ends = new int[columns.get(0).size()];
    LongArrayList words = new LongArrayList(USUAL_WORDS * ends.length * columns.size());
    for (int row = 0; row < ends.length; row++) {
      for (Vector column : columns) {
        codec.write(column, row, words);
      }
      ends[row] = words.size();
    }
    return new Keys(words.elements(), ends);
  }

  /**
   * The number of each key. Threads first place the keys, each in the shards that it owns. Then one
   * pass numbers the new ones in order, so that the numbers do not depend on the threads.
   */
  public List<int[]> add(List<Keys> wave) {
    List<long[]> places = new ArrayList<>();
    int hashed = 0;
    for (Keys keys : wave) {
      places.add(new long[keys.areAllObjects() ? 0 : keys.size()]);
      hashed += keys.areAllObjects() ? 0 : keys.size();
    }
    int owners =
        Math.min(hashed / LEAST_KEYS_FOR_THREAD, Math.min(Keys.SHARDS, Job.current().threads()));
    if (owners > 1) {
      Parallel.forEach(owners, owner -> place(wave, places, owner, owners));
    } else if (hashed > 0) {
      place(wave, places, 0, 1);
    }
    List<int[]> numbers = new ArrayList<>();
    for (int i = 0; i < wave.size(); i++) {
      numbers.add(number(wave.get(i), places.get(i)));
    }
    return numbers;
  }

  /** The number of each key, or {@link #ABSENT}. */
  public int[] find(Keys keys) {
    int[] numbers = new int[keys.size()];
    for (int key = 0; key < numbers.length; key++) {
      if (keys.isObject(key)) {
        numbers[key] = objects.get(keys.id(key));
      } else {
        KeyShard shard = shards[keys.shardOf(key)];
        numbers[key] = shard == null ? ABSENT : shard.find(keys, key);
      }
    }
    return numbers;
  }

  /**
   * Picks out the first occurrences among the numbers that {@link #add} gave.
   *
   * @param known how many keys came before these
   */
  public static int[] newAmong(int[] numbers, int known) {
    int[] indexes = new int[numbers.length];
    int count = 0;
    for (int i = 0; i < numbers.length; i++) {
      indexes[count] = i;
      count += numbers[i] == known + count ? 1 : 0;
    }
    return count == indexes.length ? indexes : Arrays.copyOf(indexes, count);
  }

  public void release() {
    objects.release();
    for (KeyShard shard : shards) {
      if (shard != null) {
        shard.release();
      }
    }
  }

  /** Owners start at different batches, so that they do not write to the same cache lines. */
  private void place(List<Keys> wave, List<long[]> places, int owner, int owners) {
    for (int i = 0; i < wave.size(); i++) {
      Job.checkpoint();
      int batch = (i + owner * wave.size() / owners) % wave.size();
      for (int shard = owner * Keys.SHARDS / owners;
          shard < (owner + 1) * Keys.SHARDS / owners;
          shard++) {
        int[] own = wave.get(batch).of(shard);
        if (own.length > 0) {
          shard(shard).placeAll(wave.get(batch), own, places.get(batch));
        }
      }
    }
  }

  private int[] number(Keys keys, long[] places) {
    if (keys.areAllObjects()) {
      return numberObjects(keys);
    }
    int[] numbers = new int[keys.size()];
    for (int key = 0; key < numbers.length; key++) {
      int number =
          keys.isObject(key)
              ? objects.putIfAbsent(keys.id(key), size)
              : shard(keys.shardOf(key)).numberAt(places[key], size);
      numbers[key] = number;
      size += number == size ? 1 : 0;
    }
    MemoryLimits.rowCount(size);
    return numbers;
  }

  private int[] numberObjects(Keys keys) {
    int[] numbers = new int[keys.size()];
    int next = size;
    for (int key = 0; key < numbers.length; key++) {
      numbers[key] = objects.putIfAbsent(WordCodec.idIn(keys.words[key]), next);
      next += numbers[key] == next ? 1 : 0;
    }
    size = next;
    return numbers;
  }

  private KeyShard shard(int index) {
    KeyShard shard = shards[index];
    if (shard == null) {
      shard = new KeyShard(arena);
      shards[index] = shard;
    }
    return shard;
  }

  /** Traces, and the few other keys that have no words of their own. */
  private static final class InternedValues implements WordCodec.Pins {
    private final Map<Object, Integer> numbers = new HashMap<>();

    @Override
    public boolean expandsLists() {
      return true;
    }

    @Override
    public synchronized int numberOf(Object value) {
      MemoryLimits.checkObjects(numbers.size());
      return Objects.requireNonNullElse(
          numbers.putIfAbsent(value, numbers.size()), numbers.size() - 1);
    }

    @Override
    public Object valueOf(int number) {
      throw new UnsupportedOperationException("keys are never read back");
    }
  }
}
