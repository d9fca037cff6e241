package dev.heapql.query.memory;

import static java.util.Objects.requireNonNull;

import dev.heapql.query.vector.LongVector;
import dev.heapql.query.vector.RowGroups;
import dev.heapql.query.vector.RowNumbers;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.Long2IntMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * The keys of some rows, written as words and hashed. Workers make them in parallel, so that little
 * is left for a {@link KeyTable} to do.
 */
public final class Keys {
  /** So that no dump can be made whose texts all collide. Results never depend on it. */
  private static final long SEED = ThreadLocalRandom.current().nextLong();

  private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

  private static final int SHARD_BITS = 4;
  static final int SHARDS = 1 << SHARD_BITS;

  final long[] words;

  /** Where each key's words end. Null if each key is one word. */
  private final int @Nullable [] ends;

  /** Null if all keys are objects, which need none. */
  private final long @Nullable [] hashes;

  private final int size;

  /** The keys that are hashed, ordered by their shards, and where those of each shard end. */
  private final int[] byShard;

  private final int[] shardEnds = new int[SHARDS];

  Keys(long[] words, int @Nullable [] ends) {
    this.words = words;
    this.ends = ends;
    this.size = ends == null ? words.length : ends.length;
    this.hashes = hashes();
    this.byShard = hashes == null ? new int[0] : sortedByShard();
  }

  public int size() {
    return size;
  }

  /** About how much memory the keys take, in words. */
  public int weight() {
    return size == 0 ? 0 : end(size - 1);
  }

  /** The keys in groups of equal ones, or null if no two are equal. Objects count as different. */
  public @Nullable RowGroups groupEqual() {
    if (areAllObjects()) {
      return null;
    }
    Long2IntMap firstWithHash = new Long2IntOpenHashMap(size);
    firstWithHash.defaultReturnValue(-1);
    long[] firstEqual = new long[size];
    boolean anyRepeats = false;
    for (int key = 0; key < size; key++) {
      int first = isObject(key) ? -1 : firstWithHash.putIfAbsent(hash(key), key);
      boolean repeats =
          first >= 0 && Arrays.equals(words, start(first), end(first), words, start(key), end(key));
      firstEqual[key] = repeats ? first : key;
      anyRepeats |= repeats;
    }
    return anyRepeats ? RowGroups.of(new LongVector(firstEqual)) : null;
  }

  int start(int key) {
    return key == 0 ? 0 : end(key - 1);
  }

  int end(int key) {
    return ends == null ? key + 1 : ends[key];
  }

  /** Whether a key is one object, or null, and nothing else. */
  boolean isObject(int key) {
    int start = start(key);
    return end(key) == start + 1 && WordCodec.tagOf(words[start]) <= WordCodec.OBJECT;
  }

  /** The id of a key that {@link #isObject}. */
  int id(int key) {
    return WordCodec.idIn(words[start(key)]);
  }

  boolean areAllObjects() {
    return hashes == null;
  }

  long hash(int key) {
    return requireNonNull(hashes)[key];
  }

  int shardOf(int key) {
    return (int) (hash(key) >>> (Long.SIZE - SHARD_BITS));
  }

  /** The keys that belong to a shard. */
  int[] of(int shard) {
    return Arrays.copyOfRange(byShard, shard == 0 ? 0 : shardEnds[shard - 1], shardEnds[shard]);
  }

  private int[] sortedByShard() {
    int[] hashed = RowNumbers.where(size, key -> !isObject(key));
    return RowNumbers.sortedByGroup(hashed, this::shardOf, shardEnds);
  }

  private long @Nullable [] hashes() {
    long[] found = null;
    for (int key = 0; key < size; key++) {
      if (!isObject(key)) {
        found = found == null ? new long[size] : found;
        found[key] = hashOf(start(key), end(key));
      }
    }
    return found;
  }

  private long hashOf(int start, int end) {
    long hash = SEED;
    for (int i = start; i < end; i++) {
      long mixed = hash ^ words[i];
      hash = mixed * MULTIPLIER ^ Math.multiplyHigh(mixed, MULTIPLIER);
    }
    return HashCommon.mix(hash);
  }
}
