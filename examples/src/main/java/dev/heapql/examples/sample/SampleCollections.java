package dev.heapql.examples.sample;

import dev.heapql.examples.sample.SampleObject.Instance;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Collections, laid out as Android 7.1 does. */
final class SampleCollections {
  private static final int DEFAULT_LIST_CAPACITY = 10;

  private final SampleHeap heap;

  SampleCollections(SampleHeap heap) {
    this.heap = heap;
  }

  Instance arrayList(List<? extends SampleObject> elements) {
    int capacity = Math.max(DEFAULT_LIST_CAPACITY, elements.size() * 3 / 2);
    return heap.create("java.util.ArrayList")
        .set("elementData", heap.array("java.lang.Object", capacity, elements))
        .set("size", elements.size());
  }

  Instance hashMap(Map<String, ? extends SampleObject> content) {
    Instance map = heap.create("java.util.HashMap");
    fillTable(map, "java.util.HashMap$HashMapEntry", content);
    return map;
  }

  Instance lruCache(Map<String, ? extends SampleObject> content, int maxSize) {
    String entryClass = "java.util.LinkedHashMap$LinkedHashMapEntry";
    Instance header = heap.create(entryClass);
    Instance map = heap.create("java.util.LinkedHashMap").set("header", header);
    Instance last = header;
    for (Instance entry : fillTable(map.set("accessOrder", true), entryClass, content)) {
      last.set("after", entry);
      last = entry.set("before", last);
    }
    header.set("before", last.set("after", header));
    return heap.create("android.util.LruCache")
        .set("map", map)
        .set("size", content.size())
        .set("maxSize", maxSize);
  }

  Instance arrayMapOf(SampleObject key, SampleObject value) {
    return heap.create("android.util.ArrayMap")
        .set("mHashes", heap.ints(new int[] {(int) key.id(), 0, 0, 0}))
        .set("mArray", heap.array("java.lang.Object", 8, List.of(key, value)))
        .set("mSize", 1);
  }

  /** Gives the entries in the order of {@code content}. */
  private List<Instance> fillTable(
      Instance map, String entryClass, Map<String, ? extends SampleObject> content) {
    @Nullable Instance[] buckets = new Instance[4 * Integer.highestOneBit(content.size() + 1)];
    List<Instance> entries = new ArrayList<>();
    content.forEach(
        (key, value) -> {
          int bucket = Math.floorMod(key.hashCode(), buckets.length);
          Instance entry = heap.create(entryClass).set("key", heap.string(key)).set("value", value);
          buckets[bucket] = entry.set("hash", key.hashCode()).set("next", buckets[bucket]);
          entries.add(entry);
        });
    SampleObject table =
        heap.array("java.util.HashMap$HashMapEntry", buckets.length, Arrays.asList(buckets));
    map.set("table", table).set("size", content.size()).set("loadFactor", 0.75f);
    return entries;
  }
}
