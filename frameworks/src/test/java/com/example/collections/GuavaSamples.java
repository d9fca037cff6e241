package com.example.collections;

import static com.example.collections.Sample.keep;
import static java.util.Objects.requireNonNull;

import com.example.collections.Sample.Shape;
import com.example.support.Dumps;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ArrayTable;
import com.google.common.collect.BoundType;
import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.EnumMultiset;
import com.google.common.collect.EvictingQueue;
import com.google.common.collect.HashBasedTable;
import com.google.common.collect.HashBiMap;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.ImmutableBiMap;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.ImmutableSetMultimap;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.ImmutableSortedMultiset;
import com.google.common.collect.ImmutableSortedSet;
import com.google.common.collect.ImmutableTable;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.MapMaker;
import com.google.common.collect.Maps;
import com.google.common.collect.MinMaxPriorityQueue;
import com.google.common.collect.Multimap;
import com.google.common.collect.MultimapBuilder;
import com.google.common.collect.Multimaps;
import com.google.common.collect.Multisets;
import com.google.common.collect.Sets;
import com.google.common.collect.Table;
import com.google.common.collect.Tables;
import com.google.common.collect.TreeBasedTable;
import com.google.common.collect.TreeMultimap;
import com.google.common.collect.TreeMultiset;
import java.util.AbstractMap.SimpleEntry;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Fills Guava's caches and collections. */
public final class GuavaSamples {
  /** Keeps weak keys and values from being collected. */
  private static final List<Object> STRONGLY_HELD = new ArrayList<>();

  private GuavaSamples() {}

  public static void main(String[] arguments) throws Exception {
    for (int size : Sample.SIZES) {
      caches(size);
      immutable(size);
      bimaps(size);
      multimaps(size);
      multisets(size);
      tables(size);
      others(size);
    }
    cacheThatIsLoading();
    Sample.keepUnreadable(Maps.filterKeys(map(5), "k1"::equals));
    Sample.keepUnreadable(TreeMultiset.create(Sample.keys(5)).headMultiset("k2", BoundType.OPEN));
    Dumps.dumpAndExit();
  }

  private static Map<String, String> map(int size) {
    return Sample.fill(new LinkedHashMap<>(), size);
  }

  private static void caches(int size) {
    cache(CacheBuilder.newBuilder().build(), size);
    cache(CacheBuilder.newBuilder().maximumSize(50).build(), size);
    cache(CacheBuilder.newBuilder().maximumWeight(9000).weigher((key, value) -> 2).build(), size);
    cache(
        CacheBuilder.newBuilder()
            .expireAfterWrite(1, TimeUnit.DAYS)
            .expireAfterAccess(1, TimeUnit.DAYS)
            .build(CacheLoader.from(key -> "loaded")),
        size);
    Supplier<Map<String, String>> view =
        () -> Sample.fill(CacheBuilder.newBuilder().<String, String>build().asMap(), size);
    keep(Shape.MAP, view.get());
    keep(Shape.SET, view.get().keySet());
    keep(Shape.SET, view.get().values());

    weak(CacheBuilder.newBuilder().weakKeys().<String, String>build().asMap(), size);
    weak(CacheBuilder.newBuilder().softValues().<String, String>build().asMap(), size);
    weak(CacheBuilder.newBuilder().weakKeys().weakValues().<String, String>build().asMap(), size);
    weak(new MapMaker().weakKeys().makeMap(), size);
    weak(new MapMaker().weakValues().makeMap(), size);
    weak(new MapMaker().weakKeys().weakValues().makeMap(), size);
  }

  private static void cache(Cache<String, String> cache, int size) {
    Sample.fill(cache.asMap(), size)
        .keySet()
        .forEach(key -> requireNonNull(cache.getIfPresent(key)));
    keep(Shape.MAP, cache, cache.asMap().entrySet().iterator());
  }

  private static void weak(Map<String, String> map, int size) {
    for (int i = 0; i < size; i++) {
      List<String> entry = List.of("weak key " + i, "weak value " + i);
      STRONGLY_HELD.add(entry);
      map.put(entry.get(0), entry.get(1));
    }
    keep(Shape.MAP, map);
  }

  /** One key is being loaded, and another refreshed. */
  private static void cacheThatIsLoading() throws InterruptedException {
    CountDownLatch started = new CountDownLatch(2);
    LoadingCache<String, String> cache =
        CacheBuilder.newBuilder()
            .build(
                CacheLoader.from(
                    key -> {
                      started.countDown();
                      return new CompletableFuture<String>().join();
                    }));
    cache.put("old", "stale");
    for (String key : List.of("old", "new")) {
      Thread loader = new Thread(() -> cache.refresh(key));
      loader.setDaemon(true);
      loader.start();
    }
    started.await();
    keep(Shape.MAP, cache, cache.asMap().entrySet().iterator());
  }

  private static void immutable(int size) {
    keep(Shape.LIST, ImmutableList.copyOf(Sample.keys(size)));
    keep(Shape.LIST, ImmutableList.builder().addAll(Sample.keys(size)).build());
    keep(Shape.LIST, ImmutableList.copyOf(Sample.keys(size)).reverse());
    keep(Shape.LIST, ImmutableList.copyOf(Sample.keys(size + 3)).subList(2, size + 2));
    keep(Shape.ORDERED_SET, ImmutableSet.copyOf(Sample.keys(size)));
    keep(Shape.LIST, ImmutableSet.copyOf(Sample.keys(size)).asList());
    keep(Shape.ORDERED_SET, ImmutableSortedSet.copyOf(Sample.keys(size)));
    keep(Shape.ORDERED_SET, ImmutableSortedSet.copyOf(Sample.keys(size)).descendingSet());
    keep(Shape.ORDERED_MAP, ImmutableMap.copyOf(map(size)));
    keep(Shape.ORDERED_SET, ImmutableMap.copyOf(map(size)).keySet());
    keep(Shape.LIST, ImmutableMap.copyOf(map(size)).values());
    keep(Shape.ORDERED_MAP, ImmutableSortedMap.copyOf(map(size)));
    keep(Shape.ORDERED_MAP, ImmutableSortedMap.copyOf(map(size)).headMap("k3"));
  }

  private static void bimaps(int size) {
    keep(Shape.ORDERED_MAP, Sample.fill(HashBiMap.create(), size));
    keep(Shape.MAP, HashBiMap.create(map(size)).inverse());
    keep(Shape.ORDERED_MAP, ImmutableBiMap.copyOf(map(size)));
    keep(Shape.ORDERED_MAP, ImmutableBiMap.copyOf(map(size)).inverse());
    keep(Shape.MAP, Maps.synchronizedBiMap(HashBiMap.create(map(size))));
    keep(Shape.MAP, Maps.unmodifiableBiMap(HashBiMap.create(map(size))));
  }

  private static void multimaps(int size) {
    List<Supplier<Multimap<String, String>>> kinds =
        List.of(
            () -> ArrayListMultimap.create(),
            () -> HashMultimap.create(),
            () -> LinkedHashMultimap.create(),
            () -> LinkedListMultimap.create(),
            () -> TreeMultimap.create(),
            () -> MultimapBuilder.treeKeys().linkedHashSetValues().build(),
            () -> Multimaps.synchronizedMultimap(HashMultimap.create()));
    kinds.forEach(kind -> multimap(filled(kind.get(), size)));
    multimap(ImmutableListMultimap.copyOf(filled(HashMultimap.create(), size)));
    multimap(ImmutableSetMultimap.copyOf(filled(HashMultimap.create(), size)));
    multimap(Multimaps.unmodifiableMultimap(filled(HashMultimap.create(), size)));
    keep(Shape.LIST, filled(ArrayListMultimap.create(), size + 1).get("k0"));
    keep(Shape.ORDERED_SET, filled(LinkedHashMultimap.create(), size + 1).get("k0"));
  }

  private static Multimap<String, String> filled(Multimap<String, String> multimap, int size) {
    List<String> keys = Sample.keys(size / 3 + 1);
    IntStream.range(0, size).forEach(i -> multimap.put(keys.get(i / 3), "vk" + i));
    keys.stream().skip(11).limit(5).forEach(multimap::removeAll);
    return multimap;
  }

  private static void multimap(Multimap<String, String> multimap) {
    keep(Shape.MULTIMAP, multimap, multimap.entries().iterator());
  }

  private static void multisets(int size) {
    keep(Shape.SET, HashMultiset.create(repeated(size)));
    keep(Shape.LIST, LinkedHashMultiset.create(repeated(size)));
    keep(Shape.LIST, TreeMultiset.create(repeated(size)));
    keep(Shape.SET, ConcurrentHashMultiset.create(repeated(size)));
    keep(Shape.LIST, ImmutableMultiset.copyOf(repeated(size)));
    keep(Shape.LIST, ImmutableSortedMultiset.copyOf(repeated(size)));
    keep(
        Shape.LIST,
        ImmutableSortedMultiset.copyOf(repeated(size)).tailMultiset("k2", BoundType.OPEN));
    keep(Shape.SET, Multisets.unmodifiableMultiset(HashMultiset.create(repeated(size))));
  }

  private static List<String> repeated(int size) {
    List<String> elements = Sample.keys(size);
    elements.addAll(List.copyOf(elements.subList(0, size / 2)));
    return elements;
  }

  private static void tables(int size) {
    table(filled(HashBasedTable.create(), size, 3));
    table(filled(TreeBasedTable.create(), size, 3));
    table(ImmutableTable.copyOf(filled(HashBasedTable.create(), size, 3)));
    table(ImmutableTable.copyOf(filled(HashBasedTable.create(), size, 1000)));
    table(ArrayTable.create(filled(HashBasedTable.create(), size + 1, 3)));
    table(Tables.unmodifiableTable(filled(HashBasedTable.create(), size, 3)));
  }

  private static Table<String, Integer, String> filled(
      Table<String, Integer, String> table, int size, int columns) {
    List<String> rows = Sample.keys(size / 3 + 1);
    IntStream.range(0, size).forEach(i -> table.put(rows.get(i / 3), i % columns, "vk" + i));
    return table;
  }

  private static void table(Table<String, Integer, String> table) {
    keep(
        Shape.MULTIMAP,
        table,
        table.cellSet().stream()
            .map(cell -> new SimpleEntry<>(cell.getRowKey(), cell.getValue()))
            .iterator());
  }

  private static void others(int size) {
    Queue<String> latest = EvictingQueue.create(40);
    latest.addAll(Sample.keys(size));
    keep(Shape.LIST, latest);
    keep(Shape.SET, MinMaxPriorityQueue.create(Sample.keys(size)));

    List<TimeUnit> units = List.of(TimeUnit.values()).subList(0, size % 7);
    keep(Shape.ORDERED_SET, Sets.immutableEnumSet(units));
    keep(Shape.LIST, EnumMultiset.create(units, TimeUnit.class));
  }
}
