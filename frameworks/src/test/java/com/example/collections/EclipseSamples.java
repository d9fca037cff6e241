package com.example.collections;

import static com.example.collections.Reflection.call;
import static com.example.collections.Reflection.constant;
import static com.example.collections.Reflection.construct;
import static com.example.collections.Reflection.drain;
import static com.example.collections.Sample.keep;

import com.example.collections.Sample.Shape;
import com.example.support.Dumps;
import java.io.IOException;
import java.util.AbstractMap.SimpleEntry;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Fills the containers of Eclipse Collections. */
public final class EclipseSamples {
  private static final String IMPL = "org.eclipse.collections.impl.";
  private static final List<String> FORMS =
      List.of("toImmutable", "asUnmodifiable", "asSynchronized");

  private EclipseSamples() {}

  public static void main(String[] arguments) throws IOException {
    IntStream.concat(IntStream.rangeClosed(0, 11), IntStream.of(70, 1100))
        .forEach(EclipseSamples::ofObjects);
    for (ElementType type : ElementType.values()) {
      for (int size : type.sizes()) {
        ofPrimitives(type, size);
      }
    }
    views();
    Dumps.dumpAndExit();
  }

  private static void ofObjects(int size) {
    inEachForm(Shape.LIST, () -> collection("list.mutable.FastList", Sample.keysWithNull(size)));
    inEachForm(Shape.SET, () -> collection("set.mutable.UnifiedSet", Sample.keysWithNull(size)));
    inEachForm(
        Shape.ORDERED_SET, () -> collection("set.sorted.mutable.TreeSortedSet", Sample.keys(size)));
    inEachForm(Shape.SET, () -> collection("bag.mutable.HashBag", repeated(size)));
    inEachForm(Shape.LIST, () -> collection("bag.sorted.mutable.TreeBag", repeated(size)));
    inEachForm(Shape.MAP, () -> map("map.mutable.UnifiedMap", Sample.keysWithNull(size)));
    inEachForm(Shape.ORDERED_MAP, () -> map("map.sorted.mutable.TreeSortedMap", Sample.keys(size)));
    inEachForm(Shape.MAP, () -> map("bimap.mutable.HashBiMap", Sample.keys(size)));
    keep(Shape.MAP, map("map.mutable.ConcurrentHashMap", Sample.keys(size)));
    inEachForm(
        Shape.LIST, () -> construct(IMPL + "stack.mutable.ArrayStack", (Object) array(size)));
    keep(
        Shape.LIST,
        call(constant(IMPL + "factory.Lists", "fixedSize"), "withAll", Sample.keys(size)));
    keep(
        Shape.SET,
        call(constant(IMPL + "factory.Sets", "fixedSize"), "withAll", Sample.keys(size)));
    for (String name : List.of("list.FastList", "set.UnifiedSet", "bag.HashBag")) {
      multimap(construct(IMPL + "multimap." + name + "Multimap"), size);
    }
  }

  private static void inEachForm(Shape shape, Supplier<Object> filled) {
    keep(shape, filled.get());
    FORMS.forEach(form -> keep(shape, call(filled.get(), form)));
  }

  private static Object[] array(int size) {
    return Sample.keys(size).toArray();
  }

  private static List<String> repeated(int size) {
    List<String> elements = Sample.keys(size);
    elements.addAll(List.copyOf(elements.subList(0, size / 2)));
    return elements;
  }

  @SuppressWarnings("unchecked")
  private static Collection<Object> collection(String name, List<String> elements) {
    Collection<Object> collection = (Collection<Object>) construct(IMPL + name);
    collection.addAll(elements);
    elements.stream().skip(11).limit(9).forEach(collection::remove);
    return collection;
  }

  @SuppressWarnings("unchecked")
  private static Map<Object, Object> map(String name, List<String> keys) {
    Map<Object, Object> map = (Map<Object, Object>) construct(IMPL + name);
    keys.forEach(key -> map.put(key, Sample.valueOf(key)));
    keys.stream().skip(11).limit(9).forEach(map::remove);
    return map;
  }

  private static void multimap(Object multimap, int size) {
    List<String> keys = Sample.keys(size / 2 + 1);
    IntStream.range(0, size).forEach(i -> call(multimap, "put", keys.get(i / 2), "v" + i));
    List<Object> entries = new ArrayList<>();
    for (Object pair : (Iterable<?>) call(multimap, "keyValuePairsView")) {
      entries.add(new SimpleEntry<>(call(pair, "getOne"), call(pair, "getTwo")));
    }
    keep(Shape.MULTIMAP, multimap, entries.iterator());
  }

  private static void ofPrimitives(ElementType type, int size) {
    if (type != ElementType.OBJECT) {
      primitives(Shape.LIST, "list.mutable.primitive.%sArrayList", "add", type, size);
      primitives(Shape.LIST, "stack.mutable.primitive.%sArrayStack", "push", type, size);
      primitives(Shape.SET, "set.mutable.primitive.%sHashSet", "add", type, size);
      primitives(Shape.SET, "bag.mutable.primitive.%sHashBag", "add", type, size);
    }
    for (ElementType value : ElementType.values()) {
      String name = IMPL + "map.mutable.primitive." + type.title + value.title + "HashMap";
      boolean wanted = value == type || value.sizes().size() > 1 || type == ElementType.LONG;
      if (wanted && Reflection.exists(name)) {
        keepPrimitiveMap(primitiveMap(name, type, value, size));
        FORMS.forEach(form -> keepPrimitiveMap(call(primitiveMap(name, type, value, size), form)));
      }
    }
  }

  private static void primitives(Shape shape, String name, String add, ElementType type, int size) {
    Object collection = construct(IMPL + name.formatted(type.title));
    List<Object> elements = type.values(size);
    elements.forEach(element -> call(collection, add, element));
    if (add.equals("add")) {
      elements.stream().skip(32).limit(4).forEach(element -> call(collection, "remove", element));
    }
    String iterator = type.title.toLowerCase(Locale.ROOT) + "Iterator";
    keep(shape, collection, drain(call(collection, iterator)));
    for (String form : FORMS) {
      Object other = call(collection, form);
      keep(shape, other, drain(call(other, iterator)));
    }
  }

  private static Object primitiveMap(String name, ElementType key, ElementType value, int size) {
    Object map = construct(name);
    List<Object> keys = key.values(size);
    List<Object> values = value.values(size + 1);
    for (int i = 0; i < size; i++) {
      call(map, "put", keys.get(i), values.get(size - i));
    }
    keys.stream().skip(10).limit(9).forEach(each -> call(map, "removeKey", each));
    return map;
  }

  private static void keepPrimitiveMap(Object map) {
    List<Object> entries = new ArrayList<>();
    for (Object pair : (Iterable<?>) call(map, "keyValuesView")) {
      entries.add(new SimpleEntry<>(call(pair, "getOne"), call(pair, "getTwo")));
    }
    keep(Shape.MAP, map, entries.iterator());
  }

  private static void views() {
    keep(Shape.SET, map("map.mutable.UnifiedMap", Sample.keys(9)).keySet());
    keep(Shape.SET, map("map.mutable.UnifiedMap", Sample.keys(9)).values());
    keep(Shape.LIST, call(collection("list.mutable.FastList", Sample.keys(9)), "subList", 2, 6));
    keep(Shape.LIST, call(Reflection.type(IMPL + "list.Interval"), "fromToBy", 9, -4, -3));
  }
}
