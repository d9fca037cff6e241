package dev.heapql.model.collections;

import dev.heapql.model.Snapshot;
import dev.heapql.model.collections.Containers.Entry;
import dev.heapql.model.objects.Ref;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Finds where in a collection an object is. Nodes that a rule reads do not say so by themselves, so
 * the collection is searched, and indexed if that happens often.
 */
public final class Places {
  private static final int LARGEST_ALWAYS_SEARCHED = 64;
  private static final int SEARCHES_BEFORE_INDEX = 3;

  private final Containers containers;
  private final Map<Listing, AtomicInteger> searches = new ConcurrentHashMap<>();
  private final Map<Listing, SoftReference<Index>> indexes = new ConcurrentHashMap<>();

  /**
   * Where one of some objects is.
   *
   * @param candidate which of them it is
   * @param isKey whether it is the key there, and not the value or element
   */
  public record Place(int candidate, long index, @Nullable Object key, boolean isKey) {
    public static final long UNKNOWN_INDEX = -1;
  }

  /** Each of the sorted words has an id, then the index of its entry, then 1 for a key. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record Index(long[] words, List<@Nullable Object> keys) {}

  /** The entries of a collection, or those that a subscript chooses from. */
  private record Listing(int collection, boolean byKey) {
    Iterable<Entry> entries(Containers containers) {
      return byKey ? containers.entriesByKey(collection) : containers.entries(collection);
    }
  }

  private Places(Snapshot snapshot) {
    this.containers = Containers.of(snapshot);
  }

  public static Places of(Snapshot snapshot) {
    return snapshot.part(Places.class, Places::new);
  }

  /** The first place of the first of some objects that a collection contains. */
  public Optional<Place> find(int collection, IntList candidates) {
    if (!containers.seemsReadable(collection)) {
      return Optional.empty();
    }
    // A path may reach the value of a multimap without passing the collection of its key.
    Optional<Place> place = find(new Listing(collection, true), candidates);
    return place.isEmpty() && containers.isMultimap(collection)
        ? find(new Listing(collection, false), candidates)
        : place;
  }

  private Optional<Place> find(Listing collection, IntList candidates) {
    SoftReference<Index> kept = indexes.get(collection);
    Index index = kept == null ? null : kept.get();
    AtomicInteger count = searches.get(collection);
    if (index == null && count != null && count.get() >= SEARCHES_BEFORE_INDEX) {
      index = indexOf(collection);
      indexes.put(collection, new SoftReference<>(index));
    }
    return index == null ? search(collection, candidates) : lookUp(index, candidates);
  }

  private Optional<Place> search(Listing collection, IntList candidates) {
    Place best = null;
    long index = 0;
    for (Entry entry : collection.entries(containers)) {
      best = better(best, candidates, entry.value(), index, entry.key(), false);
      best = better(best, candidates, entry.key(), index, entry.key(), true);
      if (best != null && best.candidate() == 0) {
        break;
      }
      index++;
    }
    if (index > LARGEST_ALWAYS_SEARCHED) {
      searches.computeIfAbsent(collection, absent -> new AtomicInteger()).incrementAndGet();
    }
    return Optional.ofNullable(best);
  }

  private static @Nullable Place better(
      @Nullable Place best,
      IntList candidates,
      @Nullable Object held,
      long index,
      @Nullable Object key,
      boolean isKey) {
    int candidate = held instanceof Ref ref ? candidates.indexOf(ref.id()) : -1;
    return candidate >= 0 && (best == null || candidate < best.candidate())
        ? new Place(candidate, index, key, isKey)
        : best;
  }

  private Index indexOf(Listing collection) {
    LongArrayList words = new LongArrayList();
    List<@Nullable Object> keys = new ArrayList<>();
    for (Entry entry : collection.entries(containers)) {
      long place = 2L * keys.size();
      if (entry.value() instanceof Ref value) {
        words.add((long) value.id() << Integer.SIZE | place);
      }
      if (entry.key() instanceof Ref key) {
        words.add((long) key.id() << Integer.SIZE | place | 1);
      }
      keys.add(entry.key());
    }
    long[] sorted = words.toLongArray();
    Arrays.sort(sorted);
    return new Index(sorted, keys);
  }

  private static Optional<Place> lookUp(Index index, IntList candidates) {
    long[] words = index.words();
    for (int candidate = 0; candidate < candidates.size(); candidate++) {
      long id = candidates.getInt(candidate);
      int found = Arrays.binarySearch(words, id << Integer.SIZE);
      int at = found < 0 ? -found - 1 : found;
      if (at < words.length && words[at] >>> Integer.SIZE == id) {
        int position = (int) words[at] >>> 1;
        return Optional.of(
            new Place(candidate, position, index.keys().get(position), (words[at] & 1) != 0));
      }
    }
    return Optional.empty();
  }
}
