package com.example.collections;

import static com.example.collections.Reflection.call;
import static com.example.collections.Reflection.constant;
import static com.example.collections.Reflection.construct;
import static com.example.collections.Reflection.exists;
import static com.example.collections.Sample.keep;

import com.example.collections.Sample.Shape;
import com.example.support.Dumps;
import java.io.IOException;
import java.util.AbstractMap.SimpleEntry;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** Builds Jackson's trees, and fills the map in which it caches. */
public final class JacksonSamples {
  private static final String DATABIND =
      exists("tools.jackson.databind.JsonNode")
          ? "tools.jackson.databind."
          : "com.fasterxml.jackson.databind.";

  private JacksonSamples() {}

  public static void main(String[] arguments) throws IOException {
    Object factory = constant(DATABIND + "node.JsonNodeFactory", "instance");
    for (int size : Sample.SIZES) {
      Object array = call(factory, "arrayNode");
      Object object = call(factory, "objectNode");
      List<String> keys = Sample.keys(size);
      for (int i = 0; i < size; i++) {
        call(array, "add", i % 2 == 0 ? "element" + i : (Object) i);
        call(object, "put", keys.get(i), i % 2 == 0 ? "value" + i : (Object) (i % 3 == 0));
      }
      List<Object> elements = new ArrayList<>();
      ((Iterable<?>) array).forEach(node -> elements.add(call(node, "asText")));
      keep(Shape.LIST, array, elements.iterator());
      keep(Shape.ORDERED_MAP, object, fieldsOf(object).iterator());
      cache(size);
    }
    Dumps.dumpAndExit();
  }

  private static List<Object> fieldsOf(Object object) {
    Iterator<?> fields =
        DATABIND.startsWith("tools")
            ? ((Iterable<?>) call(object, "properties")).iterator()
            : (Iterator<?>) call(object, "fields");
    List<Object> entries = new ArrayList<>();
    while (fields.hasNext()) {
      Map.Entry<?, ?> field = (Map.Entry<?, ?>) fields.next();
      entries.add(new SimpleEntry<>(field.getKey(), call(field.getValue(), "asText")));
    }
    return entries;
  }

  /** It has no iterator, so it is asked for each key. */
  private static void cache(int size) {
    String name =
        DATABIND + (DATABIND.startsWith("tools") ? "util.SimpleLookupCache" : "util.LRUMap");
    Object cache = construct(name, 16, 5000);
    List<String> keys = Sample.keys(size);
    keys.forEach(key -> call(cache, "put", key, "v" + key));
    keep(
        Shape.MAP,
        cache,
        keys.stream().map(key -> new SimpleEntry<>(key, call(cache, "get", key))).iterator());
  }
}
