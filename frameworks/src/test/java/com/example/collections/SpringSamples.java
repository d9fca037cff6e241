package com.example.collections;

import static com.example.collections.Reflection.construct;
import static com.example.collections.Sample.keep;

import com.example.collections.Sample.Shape;
import com.example.support.Dumps;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.io.IOException;
import java.util.AbstractMap.SimpleEntry;
import java.util.List;
import org.springframework.cache.Cache;
import org.springframework.cache.concurrent.ConcurrentMapCache;
import org.springframework.http.HttpHeaders;
import org.springframework.util.AutoPopulatingList;
import org.springframework.util.CollectionUtils;
import org.springframework.util.ConcurrentLruCache;
import org.springframework.util.ConcurrentReferenceHashMap;
import org.springframework.util.LinkedCaseInsensitiveMap;
import org.springframework.util.LinkedMultiValueMap;
import org.springframework.util.MultiValueMap;

/** Fills Spring's caches and maps. */
public final class SpringSamples {
  private SpringSamples() {}

  public static void main(String[] arguments) throws IOException {
    for (int size : Sample.SIZES) {
      cache(new ConcurrentMapCache("simple"), size);
      Object caffeine = Caffeine.newBuilder().maximumSize(5000).executor(Runnable::run).build();
      cache(
          (Cache)
              construct("org.springframework.cache.caffeine.CaffeineCache", "bounded", caffeine),
          size);
      lruCache(size);

      keep(Shape.MAP, Sample.fill(new ConcurrentReferenceHashMap<>(), size));
      keep(Shape.SET, Sample.fill(new ConcurrentReferenceHashMap<>(), size).keySet());
      keep(Shape.SET, Sample.fill(new ConcurrentReferenceHashMap<>(), size).values());
      keep(Shape.ORDERED_MAP, Sample.fill(new LinkedCaseInsensitiveMap<>(), size));
      keep(Shape.ORDERED_SET, Sample.fill(new LinkedCaseInsensitiveMap<>(), size).keySet());
      keep(Shape.LIST, Sample.fill(new LinkedCaseInsensitiveMap<>(), size).values());
      keep(Shape.LIST, new AutoPopulatingList<>(Sample.keys(size), String.class));

      keep(Shape.ORDERED_MAP, filled(new LinkedMultiValueMap<>(), size));
      keep(
          Shape.ORDERED_MAP,
          CollectionUtils.toMultiValueMap(filled(new LinkedMultiValueMap<>(), size)));
      keep(
          Shape.ORDERED_MAP,
          CollectionUtils.unmodifiableMultiValueMap(filled(new LinkedMultiValueMap<>(), size)));
      keep(Shape.ORDERED_MAP, filled(new HttpHeaders(), size));
      keep(Shape.ORDERED_MAP, HttpHeaders.readOnlyHttpHeaders(filled(new HttpHeaders(), size)));
    }
    Dumps.dumpAndExit();
  }

  /** It has no iterator, so it is asked for each key. */
  private static void cache(Cache cache, int size) {
    List<String> keys = Sample.keys(size);
    keys.forEach(key -> cache.put(key, Sample.valueOf(key)));
    keep(
        Shape.MAP,
        cache,
        keys.stream().map(key -> new SimpleEntry<>(key, cache.get(key, String.class))).iterator());
  }

  private static void lruCache(int size) {
    ConcurrentLruCache<String, String> cache = new ConcurrentLruCache<>(5000, key -> "v" + key);
    List<?> entries =
        Sample.keys(size).stream().map(key -> new SimpleEntry<>(key, cache.get(key))).toList();
    keep(Shape.MAP, cache, entries.iterator());
  }

  private static <M extends MultiValueMap<String, String>> M filled(M map, int size) {
    for (String key : Sample.keys(size)) {
      map.add(key, "first");
      map.add(key, "second");
    }
    return map;
  }
}
