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

  static Recipe hashMap() {
    return members -> {
      Table table = hashMapTable(members);
      Member nullKey = members.optional("entryForNullKey");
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
  static Recipe linkedHashMap() {
    return members -> {
      Table table = hashMapTable(members);
      Member start = members.required("head|header");
      boolean ring = members.optional("header").exists();
      NamedField after = members.parts.objects.field("after", "nxt", "chainForward");
      members.requireInNodes(after);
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

  static Recipe hashtable() {
    return members -> {
      // Java 7 may seed its hashes, and Android's own Hashtable, which has a size, mixes them.
      boolean plain = members.optional("count").exists() && !members.optional("hashSeed").exists();
      Table table =
          chainedTable(
              members, plain ? (hash, buckets) -> (hash & Integer.MAX_VALUE) % buckets : null);
      return plain ? lastBucketFirst(table) : table.layout(id -> new Buckets(table, id));
    };
  }

  /** Up to Java 8. Since then they leave the table that they inherit null, and use a map. */
  static Recipe properties() {
    return members -> {
      CollectionLayout.Direct inherited = (CollectionLayout.Direct) hashtable().layOut(members);
      Member table = members.required("table|elementData");
      return (CollectionLayout.Direct)
          id -> table.reference(id) == NONE ? Content.UNKNOWN : inherited.read(id);
    };
  }

  /** An entry whose key is gone is listed, with a null key, for it still holds its value. */
  static Recipe weakHashMap() {
    return members -> lastBucketFirst(chainedTable(members, null));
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

  /** An open table of nodes, whose {@code next} belongs to the collector. */
  static Recipe threadLocalMap() {
    return members -> {
      Table table = table(members, "size", null);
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
  static Recipe concurrent() {
    return members -> {
      Table table = table(members, "baseCount", HashLayouts::spread);
      Member cells = members.required("counterCells");
      members.requireInNodes(members.parts.next);
      return table.layout(id -> new ConcurrentBuckets(table, id, cells.reference(id)));
    };
  }

  /** ConcurrentHashMap before Java 8: an array of smaller maps, each of which may be absent. */
  static Recipe segmented() {
    return members -> {
      Member segments = members.required("segments");
      members.requireInNodes(members.parts.key, members.parts.value, members.parts.next);
      return (CollectionLayout.Direct) id -> Segments.of(members.parts, segments.reference(id));
    };
  }

  private static Table hashMapTable(LayoutFields members) {
    boolean modern = !members.parts.snapshot.classes().named("java.util.HashMap$Node").isEmpty();
    return chainedTable(members, modern ? HashLayouts::spread : null);
  }

  private static Table chainedTable(LayoutFields members, @Nullable Hashing hashing) {
    members.requireInNodes(members.parts.next);
    return table(members, "size|count|elementCount", hashing);
  }

  private static Table table(LayoutFields members, String sizeField, @Nullable Hashing hashing) {
    members.requireInNodes(members.parts.key, members.parts.value);
    return new Table(
        members.parts, members.required("table|elementData"), members.required(sizeField), hashing);
  }

  private static int spread(int hashCode, int buckets) {
    return (hashCode ^ (hashCode >>> 16)) & (buckets - 1);
  }
}
