package com.example.collections;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** A container, beside what its library says that it holds. */
public final class Sample {
  /** Around the sizes at which libraries change their layout. */
  static final List<Integer> SIZES = List.of(0, 1, 2, 3, 4, 5, 33, 70, 1100);

  private static final List<Sample> ALL = new ArrayList<>();

  final String name;
  final Object container;
  final Shape shape;

  /** A line for each element, or {@code key=value} for each entry. */
  final String contents;

  /** What a container is, and whether its order means anything. */
  public enum Shape {
    LIST,
    SET,
    ORDERED_SET,
    MAP,
    ORDERED_MAP,
    /** It has an entry for each value, and a subscript gives all those of one key. */
    MULTIMAP,
    /** HeapQL must say that it cannot read this one. */
    UNREADABLE
  }

  private Sample(String name, Object container, Shape shape, String contents) {
    this.name = name;
    this.container = container;
    this.shape = shape;
    this.contents = contents;
  }

  /** Keeps a collection or a map of the JDK's interfaces. */
  public static void keep(Shape shape, Object container) {
    Iterable<?> contents =
        container instanceof Map<?, ?> map ? map.entrySet() : (Iterable<?>) container;
    keep(shape, container, contents.iterator());
  }

  /** Keeps a container whose library lists these elements, or these {@link Map.Entry}s. */
  public static void keep(Shape shape, Object container, Iterator<?> contents) {
    boolean isMap = shape == Shape.MAP || shape == Shape.ORDERED_MAP || shape == Shape.MULTIMAP;
    StringJoiner lines = new StringJoiner("\n", "", "\n").setEmptyValue("");
    contents.forEachRemaining(
        each ->
            lines.add(
                isMap && each instanceof Map.Entry<?, ?> entry
                    ? entry.getKey() + "=" + entry.getValue()
                    : String.valueOf(each)));
    String name = container.getClass().getName() + " #" + ALL.size();
    ALL.add(new Sample(name, container, shape, lines.toString()));
  }

  public static void keepUnreadable(Object container) {
    keep(Shape.UNREADABLE, container, List.of().iterator());
  }

  /** New strings, which only their container will hold. Every fourth has one same hash code. */
  public static List<String> keys(int count) {
    List<String> keys = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      keys.add(i % 4 == 3 && i < 64 ? colliding(i / 4) : "k" + i);
    }
    return keys;
  }

  /** As {@link #keys}, with null for one of them. */
  public static List<String> keysWithNull(int count) {
    List<String> keys = keys(count);
    if (count > 2) {
      keys.set(2, null);
    }
    return keys;
  }

  /** Puts new keys and values, neither of them null, into a map, and removes a few if many. */
  public static <M extends Map<String, String>> M fill(M map, int count) {
    List<String> keys = keys(count);
    keys.forEach(key -> map.put(key, "v" + key));
    keys.stream().skip(11).limit(9).forEach(map::remove);
    return map;
  }

  /** A new string, or null for one key. */
  public static String valueOf(Object key) {
    return "k4".equals(key) ? null : "v" + key;
  }

  private static String colliding(int number) {
    return Integer.toBinaryString(16 + number).replace("0", "Aa").replace("1", "BB");
  }
}
