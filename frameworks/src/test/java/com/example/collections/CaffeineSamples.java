package com.example.collections;

import static com.example.collections.Sample.keep;
import static java.util.Objects.requireNonNull;

import com.example.collections.Sample.Shape;
import com.example.support.Dumps;
import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Expiry;
import java.io.IOException;
import java.util.AbstractMap.SimpleEntry;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Fills Caffeine's caches, with each policy that changes their classes. */
public final class CaffeineSamples {
  /** Keeps weak keys and values from being collected. */
  private static final List<Object> STRONGLY_HELD = new ArrayList<>();

  private static final List<UnaryOperator<Caffeine<Object, Object>>> POLICIES =
      List.of(
          builder -> builder,
          builder -> builder.maximumSize(5000),
          builder -> builder.maximumWeight(5000).weigher((key, value) -> 2),
          builder -> builder.expireAfterWrite(1, TimeUnit.DAYS),
          builder -> builder.expireAfterAccess(1, TimeUnit.DAYS).maximumSize(50),
          builder -> builder.expireAfter(new OneDay()));

  private CaffeineSamples() {}

  public static void main(String[] arguments) throws IOException {
    for (int size : List.of(0, 1, 5, 70, 1100)) {
      for (UnaryOperator<Caffeine<Object, Object>> policy : POLICIES) {
        Supplier<Caffeine<Object, Object>> builder = () -> policy.apply(direct());
        cache(builder.get().build(), size);
        cache(builder.get().build(key -> "loaded"), size);
        async(() -> builder.get().buildAsync(), size);
        async(() -> builder.get().buildAsync(key -> "loaded"), size);
        keep(Shape.MAP, Sample.fill(builder.get().<String, String>build().asMap(), size));
        keep(Shape.SET, Sample.fill(builder.get().<String, String>build().asMap(), size).keySet());
        keep(Shape.SET, Sample.fill(builder.get().<String, String>build().asMap(), size).values());
      }
      // Its changes stay in the write buffer.
      cache(Caffeine.newBuilder().maximumSize(5000).executor(task -> {}).build(), size);
      weak(direct().weakKeys(), size);
      weak(direct().weakValues(), size);
      weak(direct().softValues().maximumSize(5000), size);
      weak(direct().weakKeys().softValues(), size);
    }
    Dumps.dumpAndExit();
  }

  private static Caffeine<Object, Object> direct() {
    return Caffeine.newBuilder().executor(Runnable::run);
  }

  private static void cache(Cache<String, String> cache, int size) {
    // Reading fills the buffers of recent accesses, which also lead to the nodes.
    Sample.fill(cache.asMap(), size)
        .keySet()
        .forEach(key -> requireNonNull(cache.getIfPresent(key)));
    keep(Shape.MAP, cache, cache.asMap().entrySet().iterator());
  }

  private static void async(Supplier<AsyncCache<String, String>> caches, int size) {
    cache(caches.get().synchronous(), size);

    AsyncCache<String, String> cache = caches.get();
    Sample.keys(size).forEach(key -> cache.put(key, CompletableFuture.completedFuture("result")));
    cache.put("pending", new CompletableFuture<>());
    Iterator<?> keys =
        cache.asMap().keySet().stream()
            .map(key -> new SimpleEntry<>(key, "CompletableFuture"))
            .iterator();
    keep(Shape.MAP, cache, keys);
  }

  private static void weak(Caffeine<Object, Object> builder, int size) {
    Cache<String, String> cache = builder.build();
    for (int i = 0; i < size; i++) {
      List<String> entry = List.of("weak key " + i, "weak value " + i);
      STRONGLY_HELD.add(entry);
      cache.put(entry.get(0), entry.get(1));
    }
    keep(Shape.MAP, cache, cache.asMap().entrySet().iterator());
  }

  private static final class OneDay implements Expiry<Object, Object> {
    @Override
    public long expireAfterCreate(Object key, Object value, long now) {
      return TimeUnit.DAYS.toNanos(1);
    }

    @Override
    public long expireAfterUpdate(Object key, Object value, long now, long left) {
      return left;
    }

    @Override
    public long expireAfterRead(Object key, Object value, long now, long left) {
      return left;
    }
  }
}
