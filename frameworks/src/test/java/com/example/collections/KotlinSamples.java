package com.example.collections;

import static com.example.collections.Reflection.call;
import static com.example.collections.Reflection.construct;
import static com.example.collections.Reflection.type;
import static com.example.collections.Sample.keep;

import com.example.collections.Sample.Shape;
import com.example.support.Dumps;
import java.io.IOException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Fills the containers of Kotlin's standard library, and of kotlinx.collections.immutable. */
public final class KotlinSamples {
  private static final Class<?> LISTS = type("kotlin.collections.CollectionsKt");
  private static final Class<?> SETS = type("kotlin.collections.SetsKt");
  private static final Class<?> MAPS = type("kotlin.collections.MapsKt");
  private static final Class<?> PERSISTENT = type("kotlinx.collections.immutable.ExtensionsKt");

  private KotlinSamples() {}

  public static void main(String[] arguments) throws IOException {
    keep(Shape.LIST, call(LISTS, "emptyList"));
    keep(Shape.SET, call(SETS, "emptySet"));
    keep(Shape.MAP, call(MAPS, "emptyMap"));
    keep(Shape.LIST, call(type("kotlin.collections.ArraysKt"), "asList", new long[] {3, 1}));
    keep(Shape.LIST, call(builtList(9), "subList", 2, 6));
    if (Reflection.exists("kotlin.enums.EnumEntriesKt")) {
      keep(
          Shape.LIST,
          call(type("kotlin.enums.EnumEntriesKt"), "enumEntries", (Object) Shape.values()));
    }
    for (int size : Sample.SIZES) {
      standard(size);
      persistent(size);
    }
    Dumps.dumpAndExit();
  }

  private static void standard(int size) {
    Object deque = construct("kotlin.collections.ArrayDeque");
    List<String> elements = Sample.keysWithNull(size);
    for (int i = 0; i < size; i++) {
      call(deque, i % 3 == 0 ? "addFirst" : "addLast", elements.get(i));
    }
    keep(Shape.LIST, deque);
    keep(Shape.LIST, builtList(size));
    keep(Shape.LIST, call(LISTS, "asReversed", builtList(size)));
    keep(Shape.ORDERED_SET, call(SETS, "build", fill(call(SETS, "createSetBuilder"), size)));
    keep(Shape.ORDERED_MAP, builtMap(size));
    keep(Shape.ORDERED_SET, builtMap(size).keySet());
    keep(Shape.LIST, builtMap(size).values());
  }

  private static void persistent(int size) {
    keep(Shape.LIST, call(PERSISTENT, "toPersistentList", Sample.keysWithNull(size)));
    keep(Shape.SET, call(PERSISTENT, "toPersistentHashSet", Sample.keysWithNull(size)));
    keep(Shape.SET, call(PERSISTENT, "toPersistentSet", Sample.keysWithNull(size)));
    keep(Shape.MAP, call(PERSISTENT, "toPersistentHashMap", put(new LinkedHashMap<>(), size)));
    keep(Shape.MAP, call(PERSISTENT, "toPersistentMap", put(new LinkedHashMap<>(), size)));
  }

  private static Object builtList(int size) {
    return call(LISTS, "build", fill(call(LISTS, "createListBuilder"), size));
  }

  private static Map<?, ?> builtMap(int size) {
    return (Map<?, ?>) call(MAPS, "build", put(call(MAPS, "createMapBuilder"), size));
  }

  @SuppressWarnings("unchecked")
  private static Object fill(Object collection, int size) {
    List<String> elements = Sample.keysWithNull(size);
    ((Collection<String>) collection).addAll(elements);
    elements.stream().skip(11).limit(9).forEach(((Collection<?>) collection)::remove);
    return collection;
  }

  @SuppressWarnings("unchecked")
  private static Object put(Object map, int size) {
    List<String> keys = Sample.keysWithNull(size);
    keys.forEach(key -> ((Map<String, String>) map).put(key, Sample.valueOf(key)));
    keys.stream().skip(11).limit(9).forEach(((Map<?, ?>) map)::remove);
    return map;
  }
}
