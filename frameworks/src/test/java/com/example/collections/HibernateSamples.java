package com.example.collections;

import static com.example.collections.Reflection.call;
import static com.example.collections.Reflection.constant;
import static com.example.collections.Reflection.construct;
import static com.example.collections.Reflection.exists;
import static com.example.collections.Reflection.type;
import static com.example.collections.Sample.keep;

import com.example.collections.Sample.Shape;
import com.example.support.Dumps;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;

/** Makes Hibernate's collections as it does itself: around a program's own, or not yet loaded. */
public final class HibernateSamples {
  private static final String PERSISTENT =
      exists("org.hibernate.collection.spi.PersistentBag")
          ? "org.hibernate.collection.spi.Persistent"
          : "org.hibernate.collection.internal.Persistent";
  private static final String MAPS = "org.hibernate.internal.util.collections.";

  private HibernateSamples() {}

  @SuppressWarnings("unchecked")
  public static void main(String[] arguments) throws IOException {
    for (int size : Sample.SIZES) {
      keep(Shape.LIST, loaded("Bag", Sample.keys(size)));
      keep(Shape.LIST, loaded("IdentifierBag", Sample.keys(size)));
      keep(Shape.LIST, loaded("List", Sample.keysWithNull(size)));
      keep(Shape.SET, loaded("Set", new HashSet<>(Sample.keys(size))));
      keep(Shape.ORDERED_SET, loaded("SortedSet", new TreeSet<>(Sample.keys(size))));
      keep(Shape.MAP, loaded("Map", Sample.fill(new HashMap<>(), size)));
      keep(Shape.ORDERED_MAP, loaded("SortedMap", Sample.fill(new TreeMap<>(), size)));

      for (String policy : List.of("LRU", "LIRS")) {
        Object eviction = constant(MAPS + "BoundedConcurrentHashMap$Eviction", policy);
        Object map = construct(MAPS + "BoundedConcurrentHashMap", 8192, 4, eviction);
        keep(Shape.MAP, Sample.fill((Map<String, String>) map, size));
      }
      Object byIdentity = call(type(MAPS + "IdentityMap"), "instantiateSequenced", 16);
      keep(Shape.MAP, Sample.fill((Map<String, String>) byIdentity, size));
    }
    for (String name :
        List.of("Bag", "IdentifierBag", "List", "Set", "SortedSet", "Map", "SortedMap")) {
      Sample.keepUnreadable(construct(PERSISTENT + name));
    }
    Dumps.dumpAndExit();
  }

  private static Object loaded(String name, Object collection) {
    return construct(PERSISTENT + name, null, collection);
  }
}
