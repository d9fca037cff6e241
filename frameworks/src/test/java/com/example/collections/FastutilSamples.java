package com.example.collections;

import static com.example.collections.Reflection.call;
import static com.example.collections.Reflection.construct;
import static com.example.collections.Reflection.exists;
import static com.example.collections.Reflection.type;
import static com.example.collections.Sample.keep;

import com.example.collections.Sample.Shape;
import com.example.support.Dumps;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;

/** Fills fastutil's containers, of every type of key and of value. */
public final class FastutilSamples {
  private static final Map<String, Shape> COLLECTIONS =
      Map.of(
          "ArrayList", Shape.LIST,
          "BigArrayBigList", Shape.LIST,
          "ArraySet", Shape.ORDERED_SET,
          "OpenHashSet", Shape.SET,
          "LinkedOpenHashSet", Shape.ORDERED_SET,
          "AVLTreeSet", Shape.ORDERED_SET,
          "RBTreeSet", Shape.ORDERED_SET);
  private static final Map<String, Shape> MAPS =
      Map.of(
          "ArrayMap", Shape.ORDERED_MAP,
          "OpenHashMap", Shape.MAP,
          "LinkedOpenHashMap", Shape.ORDERED_MAP,
          "AVLTreeMap", Shape.ORDERED_MAP,
          "RBTreeMap", Shape.ORDERED_MAP);

  private FastutilSamples() {}

  public static void main(String[] arguments) throws IOException {
    for (ElementType type : ElementType.values()) {
      for (int size : type.sizes()) {
        COLLECTIONS.forEach((name, shape) -> collection(type, name, shape, size));
        queues(type, size);
        for (ElementType value : valueTypesFor(type)) {
          MAPS.forEach((name, shape) -> map(type, value, name, shape, size));
        }
      }
    }
    views();
    wrappers();
    Dumps.dumpAndExit();
  }

  private static List<ElementType> valueTypesFor(ElementType key) {
    return key == ElementType.LONG
        ? List.of(ElementType.values())
        : List.of(ElementType.INT, ElementType.OBJECT);
  }

  private static void collection(ElementType type, String name, Shape shape, int size) {
    if (exists(prefix(type) + name)) {
      keep(shape, filledCollection(type, name, size));
    }
  }

  private static void map(ElementType key, ElementType value, String name, Shape shape, int size) {
    if (exists(prefix(key) + "2" + value.title + name)) {
      keep(shape, filledMap(key, value, name, size));
    }
  }

  @SuppressWarnings("unchecked")
  private static Collection<Object> filledCollection(ElementType type, String name, int size) {
    Collection<Object> collection = (Collection<Object>) construct(prefix(type) + name);
    List<Object> elements = keys(type, name, size);
    elements.forEach(collection::add);
    elements.stream().skip(10).limit(9).forEach(collection::remove);
    return collection;
  }

  @SuppressWarnings("unchecked")
  private static Map<Object, Object> filledMap(
      ElementType key, ElementType value, String name, int size) {
    Map<Object, Object> map =
        (Map<Object, Object>) construct(prefix(key) + "2" + value.title + name);
    List<Object> keys = keys(key, name, size);
    List<Object> values = value.values(size + 1);
    for (int i = 0; i < keys.size(); i++) {
      map.put(keys.get(i), values.get(size - i));
    }
    keys.stream().skip(10).limit(9).forEach(map::remove);
    return map;
  }

  private static List<Object> keys(ElementType type, String name, int size) {
    List<Object> keys = type.values(size);
    if (name.contains("Tree")) {
      keys.removeIf(Objects::isNull);
    }
    return keys;
  }

  /** A queue has no iterator, so its twin is emptied. */
  private static void queues(ElementType type, int size) {
    for (String name : List.of("ArrayFIFOQueue", "HeapPriorityQueue", "ArrayPriorityQueue")) {
      if (exists(prefix(type) + name)) {
        Object twin = filledQueue(type, name, size);
        List<Object> elements = new ArrayList<>();
        while (!(Boolean) call(twin, "isEmpty")) {
          elements.add(call(twin, "dequeue"));
        }
        Shape shape = name.contains("FIFO") ? Shape.LIST : Shape.SET;
        keep(shape, filledQueue(type, name, size), elements.iterator());
      }
    }
  }

  private static Object filledQueue(ElementType type, String name, int size) {
    Object queue = construct(prefix(type) + name);
    List<Object> elements = keys(type, "Tree", size);
    for (int i = 0; i < elements.size(); i++) {
      call(queue, "enqueue", elements.get(i));
      if (i % 3 == 2) {
        call(queue, "dequeue");
      }
    }
    return queue;
  }

  private static void views() {
    MAPS.forEach(
        (name, shape) -> {
          keep(Shape.SET, filledMap(ElementType.OBJECT, ElementType.INT, name, 5).keySet());
          keep(Shape.SET, filledMap(ElementType.INT, ElementType.OBJECT, name, 5).values());
        });
    keep(Shape.LIST, call(filledCollection(ElementType.INT, "ArrayList", 9), "subList", 2, 6));
    var sorted = (SortedMap<Object, ?>) filledMap(ElementType.INT, ElementType.INT, "RBTreeMap", 9);
    Sample.keepUnreadable(sorted.headMap(4));
  }

  private static void wrappers() {
    ElementType type = ElementType.INT;
    for (String wrap : List.of("synchronize", "unmodifiable")) {
      Object list = filledCollection(type, "ArrayList", 5);
      keep(Shape.LIST, call(type(prefix(type) + "Lists"), wrap, list));
      Object set = filledCollection(type, "OpenHashSet", 5);
      keep(Shape.SET, call(type(prefix(type) + "Sets"), wrap, set));
      Object map = filledMap(type, ElementType.OBJECT, "OpenHashMap", 5);
      keep(Shape.MAP, call(type(prefix(type) + "2ObjectMaps"), wrap, map));
    }
    keep(Shape.LIST, call(type(prefix(type) + "Lists"), "singleton", 7));
    keep(Shape.SET, call(type(prefix(type) + "Sets"), "singleton", 7));
    keep(Shape.MAP, call(type(prefix(type) + "2IntMaps"), "singleton", 7, 8));
    keep(Shape.LIST, Reflection.constant(prefix(type) + "Lists", "EMPTY_LIST"));
    keep(Shape.SET, Reflection.constant(prefix(type) + "Sets", "EMPTY_SET"));
    keep(Shape.MAP, Reflection.constant(prefix(type) + "2IntMaps", "EMPTY_MAP"));
    if (exists(prefix(type) + "ImmutableList")) {
      keep(Shape.LIST, construct(prefix(type) + "ImmutableList", new int[] {3, 1, 2}));
    }
  }

  private static String prefix(ElementType type) {
    return "it.unimi.dsi.fastutil.%ss.%s"
        .formatted(type.title.toLowerCase(Locale.ROOT), type.title);
  }
}
