package dev.heapql.model.collections;

import static dev.heapql.model.objects.HeapObjects.NONE;

import dev.heapql.model.collections.Buckets.Hashing;
import dev.heapql.model.collections.Buckets.Table;
import dev.heapql.model.collections.LayoutFields.Member;
import dev.heapql.model.objects.NamedField;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** Maps that are a table of buckets, each a chain of nodes. A bucket that is a tree is both. */
final class HashLayouts {
  private HashLayouts() {}

  static LayoutFactory hashMap() {
    return layoutFields -> {
      Table table = hashMapTable(layoutFields);
      Member nullKey = layoutFields.optional("entryForNullKey");
      return table.layout(
          id ->
              new Buckets(table, id) {
                @Override
                IntSupplier walk() {
                  return chains(length + 1, i -> i == 0 ? nullKey.reference(id) : first(i - 1));
                }
              });
    };
  }

  /** Since Java 8 the order is a chain from a head; before, a ring through a header. */
  static LayoutFactory linkedHashMap() {
    return layoutFields -> {
      Table table = hashMapTable(layoutFields);
      Member start = layoutFields.required("head|header");
      boolean ring = layoutFields.optional("header").exists();
      NamedField after = layoutFields.reader.objects.field("after", "nxt", "chainForward");
      layoutFields.requireInNodes(after);
      return table.layout(
          id ->
              new Buckets(table, id) {
                @Override
                IntSupplier walk() {
                  return ring
                      ? LinkedLayouts.afterHeader(start.reference(id), after)
                      : new Chain(start.reference(id), after::reference);
                }
              });
    };
  }

  static LayoutFactory hashtable() {
    return layoutFields -> {
      // Java 7 may seed its hashes, and Android's own Hashtable, which has a size, mixes them.
      boolean plain =
          layoutFields.optional("count").exists() && !layoutFields.optional("hashSeed").exists();
      Table table =
          chainedTable(
              layoutFields, plain ? (hash, buckets) -> (hash & Integer.MAX_VALUE) % buckets : null);
      return plain ? lastBucketFirst(table) : table.layout(id -> new Buckets(table, id));
    };
  }

  /** Up to Java 8. Since then they leave the table that they inherit null, and use a map. */
  static LayoutFactory properties() {
    return layoutFields -> {
      CollectionLayout.Direct inherited =
          (CollectionLayout.Direct) hashtable().layOut(layoutFields);
      Member table = layoutFields.required("table|elementData");
      return (CollectionLayout.Direct)
          id -> table.reference(id) == NONE ? Content.UNKNOWN : inherited.read(id);
    };
  }

  /** An entry whose key is gone is listed, with a null key, for it still holds its value. */
  static LayoutFactory weakHashMap() {
    return layoutFields -> lastBucketFirst(chainedTable(layoutFields, null));
  }

  private static CollectionLayout.Direct lastBucketFirst(Table table) {
    return table.layout(
        id ->
            new Buckets(table, id) {
              @Override
              IntSupplier walk() {
                return chains(length, i -> first(length - 1 - i));
              }
            });
  }

  /** An open-addressing table of nodes, whose {@code next} belongs to the garbage collector. */
  static LayoutFactory threadLocalMap() {
    return layoutFields -> {
      Table table = table(layoutFields, "size", null);
      return table.layout(
          id ->
              new Buckets(table, id) {
                @Override
                int successor(int node) {
                  return NONE;
                }
              });
    };
  }

  /** ConcurrentHashMap since Java 8. */
  static LayoutFactory concurrent() {
    return layoutFields -> {
      Table table = table(layoutFields, "baseCount", HashLayouts::spread);
      Member cells = layoutFields.required("counterCells");
      layoutFields.requireInNodes(layoutFields.reader.next);
      return table.layout(id -> new ConcurrentBuckets(table, id, cells.reference(id)));
    };
  }

  /** ConcurrentHashMap before Java 8: an array of smaller maps, each of which may be absent. */
  static LayoutFactory segmented() {
    return layoutFields -> {
      Member segments = layoutFields.required("segments");
      layoutFields.requireInNodes(
          layoutFields.reader.key, layoutFields.reader.value, layoutFields.reader.next);
      return (CollectionLayout.Direct)
          id -> SegmentedBuckets.of(layoutFields.reader, segments.reference(id));
    };
  }

  private static Table hashMapTable(LayoutFields layoutFields) {
    boolean modern =
        !layoutFields.reader.snapshot.classes().named("java.util.HashMap$Node").isEmpty();
    return chainedTable(layoutFields, modern ? HashLayouts::spread : null);
  }

  private static Table chainedTable(LayoutFields layoutFields, @Nullable Hashing hashing) {
    layoutFields.requireInNodes(layoutFields.reader.next);
    return table(layoutFields, "size|count|elementCount", hashing);
  }

  private static Table table(
      LayoutFields layoutFields, String sizeField, @Nullable Hashing hashing) {
    layoutFields.requireInNodes(layoutFields.reader.key, layoutFields.reader.value);
    return new Table(
        layoutFields.reader,
        layoutFields.required("table|elementData"),
        layoutFields.size(sizeField),
        hashing);
  }

  private static int spread(int hashCode, int buckets) {
    return (hashCode ^ (hashCode >>> 16)) & (buckets - 1);
  }
}
