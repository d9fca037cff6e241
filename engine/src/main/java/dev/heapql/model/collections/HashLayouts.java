package dev.heapql.model.collections;

import static dev.heapql.model.HeapObjects.NONE;

import dev.heapql.model.NamedField;
import dev.heapql.model.collections.Buckets.Hashing;
import dev.heapql.model.collections.Buckets.Table;
import dev.heapql.model.collections.Members.Member;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** Maps that are a table of buckets, each a chain of nodes. A bucket that is a tree is both. */
final class HashLayouts {
  private HashLayouts() {}

  static Recipe hashMap() {
    return members -> {
      Table table = hashMapTable(members);
      Member nullKey = members.optional("entryForNullKey");
      return (Layout.Direct)
          id ->
              new Buckets(table, id) {
                @Override
                IntSupplier walk() {
                  return chains(length + 1, i -> i == 0 ? nullKey.reference(id) : first(i - 1));
                }
              };
    };
  }

  /** Since Java 8 the order is a chain from a head; before, a ring through a header. */
  static Recipe linkedHashMap() {
    return members -> {
      Table table = hashMapTable(members);
      Member start = members.required("head|header");
      boolean ring = members.optional("header").exists();
      NamedField after = members.parts.objects.field("after", "nxt", "chainForward");
      return (Layout.Direct)
          id ->
              new Buckets(table, id) {
                @Override
                IntSupplier walk() {
                  return ring
                      ? LinkedLayouts.afterHeader(start.reference(id), after)
                      : new Chain(start.reference(id), after::reference);
                }
              };
    };
  }

  static Recipe hashtable() {
    return members -> {
      // Java 7 may seed its hashes, and Android's own Hashtable, which has a size, mixes them.
      boolean plain = members.optional("count").exists() && !members.optional("hashSeed").exists();
      Table table =
          table(members, plain ? (hash, buckets) -> (hash & Integer.MAX_VALUE) % buckets : null);
      return plain ? lastBucketFirst(table) : (Layout.Direct) id -> new Buckets(table, id);
    };
  }

  /** An entry whose key is gone is listed, with a null key, for it still holds its value. */
  static Recipe weakHashMap() {
    return members -> lastBucketFirst(table(members, null));
  }

  private static Layout.Direct lastBucketFirst(Table table) {
    return id ->
        new Buckets(table, id) {
          @Override
          IntSupplier walk() {
            return chains(length, i -> first(length - 1 - i));
          }
        };
  }

  /** An open table of nodes, whose {@code next} belongs to the collector. */
  static Recipe threadLocalMap() {
    return members -> {
      Table table = table(members, null);
      return (Layout.Direct)
          id ->
              new Buckets(table, id) {
                @Override
                int successor(int node) {
                  return NONE;
                }
              };
    };
  }

  /** ConcurrentHashMap since Java 8. */
  static Recipe concurrent() {
    return members -> {
      Table table =
          new Table(
              members.parts,
              members.required("table"),
              members.required("baseCount"),
              HashLayouts::spread);
      Member cells = members.optional("counterCells");
      return (Layout.Direct) id -> new ConcurrentBuckets(table, id, cells.reference(id));
    };
  }

  /** ConcurrentHashMap before Java 8: an array of smaller maps, each of which may be absent. */
  static Recipe segmented() {
    return members -> {
      Member segments = members.required("segments");
      return (Layout.Direct) id -> new Segments(members.parts, segments.reference(id));
    };
  }

  private static Table hashMapTable(Members members) {
    boolean modern = !members.parts.snapshot.classes().named("java.util.HashMap$Node").isEmpty();
    return table(members, modern ? HashLayouts::spread : null);
  }

  private static Table table(Members members, @Nullable Hashing hashing) {
    return new Table(
        members.parts,
        members.required("table|elementData"),
        members.required("size|count|elementCount"),
        hashing);
  }

  private static int spread(int hashCode, int buckets) {
    return (hashCode ^ (hashCode >>> 16)) & (buckets - 1);
  }
}
