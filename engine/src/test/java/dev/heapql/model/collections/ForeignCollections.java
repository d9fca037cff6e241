package dev.heapql.model.collections;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.HashBiMap;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.ImmutableBiMap;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.ImmutableSortedSet;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Collections of libraries and of the program's own, beside the size that each gave. */
@SuppressWarnings({"JdkObsolete", "UnusedVariable", "serial"})
final class ForeignCollections {
  private static final Map<String, String> ENTRIES =
      IntStream.range(0, 50).boxed().collect(Collectors.toMap(i -> "k" + i, i -> "v" + i));

  record Sized(Object collection, long expected) {}

  /** Those that HeapQL need not read, but must not misread. */
  static final List<Sized> ODD = new ArrayList<>();

  /** Subclasses that keep their elements where they inherit. */
  static final List<Sized> PLAIN = new ArrayList<>();

  static final class Delegating extends HashMap<String, String> {
    final Map<String, String> delegate = new HashMap<>(ENTRIES);

    @Override
    public int size() {
      return delegate.size();
    }
  }

  static final class Spilling extends ArrayList<String> {
    final List<String> overflow = List.copyOf(ENTRIES.keySet());

    @Override
    public int size() {
      return super.size() + overflow.size();
    }
  }

  static final class Chained extends LinkedList<String> {
    record Link(String item, Link rest) {}

    final Link top = new Link("a", new Link("b", null));

    @Override
    public int size() {
      return 2;
    }
  }

  static final class Cached extends Properties {
    final Cache<String, String> cache = Caffeine.newBuilder().build();

    @Override
    public synchronized int size() {
      return cache.asMap().size();
    }
  }

  static final class Named extends LinkedHashMap<String, String> {
    final String name = "recent";
    final Object lock = new Object();
    final List<String> pinned = new ArrayList<>();
  }

  private ForeignCollections() {}

  public static void main(String[] arguments) {
    Cache<String, String> bounded =
        Caffeine.newBuilder().maximumSize(1000).executor(Runnable::run).build();
    bounded.putAll(ENTRIES);
    Map<String, String> guavaCache = CacheBuilder.newBuilder().<String, String>build().asMap();
    guavaCache.putAll(ENTRIES);
    Cached cached = new Cached();
    cached.cache.putAll(ENTRIES);
    Spilling spilling = new Spilling();
    spilling.add("first");
    ODD.add(new Sized(bounded, bounded.estimatedSize()));
    for (Map<?, ?> map :
        List.of(
            bounded.asMap(),
            guavaCache,
            HashBiMap.create(ENTRIES),
            ImmutableBiMap.copyOf(ENTRIES),
            ImmutableBiMap.copyOf(ENTRIES).inverse(),
            ImmutableBiMap.of("a", "b"),
            ImmutableMap.copyOf(ENTRIES),
            ImmutableMap.of(),
            ImmutableSortedMap.copyOf(ENTRIES),
            Maps.filterKeys(ENTRIES, "k1"::equals),
            Collections.unmodifiableMap(HashBiMap.create(ENTRIES)))) {
      add(ODD, map, map.keySet(), map.values(), map.entrySet());
    }
    ImmutableList<String> list = ImmutableList.copyOf(ENTRIES.keySet());
    add(
        ODD,
        list,
        list.reverse(),
        list.subList(2, 9),
        ImmutableSet.copyOf(list),
        ImmutableSet.copyOf(list).asList(),
        ImmutableSortedSet.copyOf(list),
        HashMultiset.create(list),
        Lists.partition(list, 7),
        new Delegating(),
        Collections.synchronizedMap(new Delegating()),
        spilling,
        new Chained(),
        cached);
    Named named = new Named();
    named.putAll(ENTRIES);
    named.pinned.add("k1");
    add(PLAIN, named, new Named(), new ForeignCollections().leastRecentlyUsed());
  }

  private Map<String, String> leastRecentlyUsed() {
    return new LinkedHashMap<>() {
      @Override
      protected boolean removeEldestEntry(Map.Entry<String, String> eldest) {
        return size() > 3;
      }
    };
  }

  private static void add(List<Sized> group, Object... collections) {
    for (Object collection : collections) {
      group.add(
          new Sized(
              collection,
              collection instanceof Map<?, ?> map
                  ? map.size()
                  : ((Collection<?>) collection).size()));
    }
  }
}
