package com.example.collections;

import static com.example.collections.Reflection.call;
import static com.example.collections.Reflection.constant;
import static com.example.collections.Reflection.construct;
import static com.example.collections.Reflection.drain;
import static com.example.collections.Reflection.exists;

import com.example.collections.Sample.Shape;
import com.example.support.Dumps;
import java.io.IOException;
import java.util.AbstractMap.SimpleEntry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;

/** Fills Scala's collections. Those that one version lacks are passed over. */
public final class ScalaSamples {
  private static final boolean IS_2_13 = exists("scala.collection.immutable.LazyList");
  private static final Object ORDERING = module("scala.math.Ordering$String");

  private ScalaSamples() {}

  public static void main(String[] arguments) throws IOException {
    for (int size : Sample.SIZES) {
      sequences(size);
      sets(size);
      maps(size);
      mapsOfNumbers(size);
    }
    vectors();
    others();
    converted();
    Dumps.dumpAndExit();
  }

  private static void sequences(int size) {
    for (String name :
        List.of(
            "immutable.List",
            "immutable.Vector",
            "mutable.ArrayBuffer",
            "mutable.ListBuffer",
            "mutable.ArrayDeque",
            "mutable.Queue",
            "mutable.Stack")) {
      if (exists("scala.collection." + name)) {
        keep(Shape.LIST, build(name, Sample.keysWithNull(size)));
      }
    }
    Object queue = build("immutable.Queue", Sample.keys(size));
    keep(Shape.LIST, call(call(queue, "enqueue", "last but " + size), "enqueue", "last" + size));
    Object array = Sample.keys(size).toArray();
    keep(Shape.LIST, call(module("scala.Predef"), "wrapRefArray", array));
    keep(Shape.SET, build("mutable.PriorityQueue", Sample.keys(size), ORDERING));
  }

  private static void sets(int size) {
    for (String name : List.of("immutable.Set", "immutable.HashSet", "mutable.HashSet")) {
      keep(Shape.SET, thinned(build(name, Sample.keysWithNull(size)), Sample.keys(size)));
    }
    for (String name : List.of("immutable.ListSet", "mutable.LinkedHashSet")) {
      keep(Shape.ORDERED_SET, thinned(build(name, Sample.keysWithNull(size)), Sample.keys(size)));
    }
    for (String name : List.of("immutable.TreeSet", "mutable.TreeSet")) {
      keep(Shape.ORDERED_SET, thinned(build(name, Sample.keys(size), ORDERING), Sample.keys(size)));
    }
    keep(Shape.SET, call(build("immutable.Map", pairs(Sample.keys(size))), "keySet"));
    for (String name : List.of("immutable.BitSet", "mutable.BitSet")) {
      List<Integer> numbers = Sample.keys(size).stream().map(k -> k.hashCode() & 0xff).toList();
      keep(Shape.ORDERED_SET, build(name, numbers));
    }
  }

  private static void maps(int size) {
    List<String> keys = Sample.keys(size);
    for (String name : List.of("immutable.Map", "immutable.HashMap", "mutable.HashMap")) {
      keep(Shape.MAP, thinned(build(name, pairs(Sample.keysWithNull(size))), keys));
    }
    for (String name : List.of("immutable.ListMap", "mutable.LinkedHashMap", "immutable.SeqMap")) {
      if (exists("scala.collection." + name)) {
        keep(
            name.endsWith("SeqMap") ? Shape.MAP : Shape.ORDERED_MAP,
            thinned(build(name, pairs(Sample.keysWithNull(size))), keys));
      }
    }
    for (String name : List.of("immutable.TreeMap", "mutable.TreeMap")) {
      keep(Shape.ORDERED_MAP, thinned(build(name, pairs(Sample.keys(size)), ORDERING), keys));
    }
    for (String name : List.of("concurrent.TrieMap", "mutable.AnyRefMap")) {
      Object map = construct("scala.collection." + name);
      Sample.keys(size).forEach(key -> call(map, "put", key, Sample.valueOf(key)));
      keep(Shape.MAP, thinned(map, keys));
    }
    Object map = build("immutable.Map", pairs(Sample.keys(size)));
    keep(Shape.MAP, call(map, "withDefaultValue", "none"));
  }

  private static void mapsOfNumbers(int size) {
    Object ints = call(module("scala.collection.immutable.IntMap"), "empty");
    Object longs = call(module("scala.collection.immutable.LongMap"), "empty");
    Object mutable = construct("scala.collection.mutable.LongMap");
    for (int i = 0; i < size; i++) {
      long key = i == 1 ? Long.MIN_VALUE : 7L * i;
      ints = call(ints, "updated", 3 - 5 * i, "v" + i);
      longs = call(longs, "updated", key, "v" + i);
      call(mutable, "update", key, "v" + i);
    }
    call(mutable, "$minus$eq", 21L);
    List.of(ints, longs, mutable).forEach(map -> keep(Shape.MAP, map));
  }

  /** Vectors of three and four levels, and those that are left by changes at either end. */
  private static void vectors() {
    keep(Shape.LIST, build("immutable.Vector", Sample.keys(33_000)));
    keep(Shape.LIST, call(build("immutable.Vector", Sample.keys(2000)), "slice", 45, 1500));
    Object vector = build("immutable.Vector", Sample.keys(1000));
    for (int i = 0; i < 100; i++) {
      vector = call(vector, IS_2_13 ? "prepended" : "appendFront", "first" + i);
      vector = call(vector, IS_2_13 ? "appended" : "appendBack", "last" + i);
    }
    keep(Shape.LIST, call(vector, IS_2_13 ? "updated" : "updateAt", 500, "middle" + 500));
  }

  private static void others() {
    keep(Shape.LIST, call(module("scala.Predef"), "wrapIntArray", new int[] {3, 1, 2}));
    keep(Shape.LIST, call(module("scala.collection.immutable.Range"), "inclusive", 9, -4, -3));
    keep(Shape.LIST, call(module("scala.collection.immutable.Range"), "apply", 4, 4));
    keep(Shape.LIST, call(build("immutable.List", Sample.keys(5)), "toStream"));
    Sample.keepUnreadable(call(module("scala.collection.immutable.Stream"), "from", 1));
    if (IS_2_13) {
      Object seqs = module("scala.collection.immutable.ArraySeq");
      keep(Shape.LIST, call(seqs, "unsafeWrapArray", (Object) Sample.keys(5).toArray()));
      keep(Shape.LIST, build("immutable.LazyList", Sample.keys(5)));
      Sample.keepUnreadable(call(module("scala.collection.immutable.LazyList"), "from", 1));
    }
    Object sorted = build("mutable.TreeSet", Sample.keys(9), ORDERING);
    Sample.keepUnreadable(call(sorted, "range", "k2", "k6"));
  }

  private static void converted() {
    Object converters = module("scala.collection.JavaConverters");
    keep(Shape.LIST, call(converters, "asScalaBuffer", Sample.keys(5)));
    keep(Shape.SET, call(converters, "asScalaSet", new HashSet<>(Sample.keys(5))));
    keep(Shape.MAP, call(converters, "mapAsScalaMap", new HashMap<>(Map.of(1, "v" + IS_2_13))));
    Sample.keep(
        Shape.LIST, call(converters, "seqAsJavaList", build("immutable.List", Sample.keys(5))));
    Sample.keep(
        Shape.SET, call(converters, "setAsJavaSet", build("immutable.Set", Sample.keys(5))));
    Object map = build("immutable.Map", pairs(Sample.keys(9)));
    Sample.keep(Shape.MAP, call(converters, "mapAsJavaMap", map));
  }

  private static Object module(String name) {
    return constant(name + "$", "MODULE$");
  }

  private static Object build(String name, List<?> elements, Object... ordering) {
    Object builder = call(module("scala.collection." + name), "newBuilder", ordering);
    elements.forEach(element -> call(builder, "$plus$eq", element));
    return call(builder, "result");
  }

  private static List<Object> pairs(List<String> keys) {
    return keys.stream().map(key -> construct("scala.Tuple2", key, Sample.valueOf(key))).toList();
  }

  /** Removes some keys, if there are many. */
  private static Object thinned(Object collection, List<String> keys) {
    String remove = collection.getClass().getName().contains("immutable") ? "$minus" : "$minus$eq";
    Object rest = collection;
    for (String key : keys.stream().skip(11).limit(9).toList()) {
      rest = call(rest, remove, key);
    }
    return rest;
  }

  private static void keep(Shape shape, Object collection) {
    List<Object> contents = new ArrayList<>();
    drain(call(collection, "iterator")).forEachRemaining(contents::add);
    if (shape == Shape.MAP || shape == Shape.ORDERED_MAP) {
      contents.replaceAll(pair -> new SimpleEntry<>(call(pair, "_1"), call(pair, "_2")));
    }
    Sample.keep(shape, collection, contents.iterator());
  }
}
