package dev.heapql.model.collections;

import static dev.heapql.model.HeapObjects.NONE;

import dev.heapql.model.HeapObjects;
import dev.heapql.model.NamedField;
import dev.heapql.model.collections.Containers.Entry;
import dev.heapql.model.collections.Members.Member;
import dev.heapql.work.Job;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntSupplier;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Maps that are a table of buckets, each a chain of nodes. A bucket that is a tree is both. */
final class HashLayouts {
  private HashLayouts() {}

  /** Chooses the bucket for a hash code. */
  private interface Hashing {
    int bucket(int hashCode, int buckets);
  }

  /** The fields and habits of one class of map. A map without {@code hashing} must be scanned. */
  private record Table(Parts parts, Member table, Member size, @Nullable Hashing hashing) {}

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
      return (Layout.Direct)
          id ->
              new Buckets(table, id) {
                @Override
                IntSupplier walk() {
                  return chains(length, i -> first(plain ? length - 1 - i : i));
                }
              };
    };
  }

  /** An entry whose key is gone is listed, with a null key, for it still holds its value. */
  static Recipe weakHashMap() {
    return members -> {
      Table table = table(members, null);
      return (Layout.Direct)
          id ->
              new Buckets(table, id) {
                @Override
                IntSupplier walk() {
                  return chains(length, i -> first(length - 1 - i));
                }
              };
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

  /** Supplies all that each of so many suppliers does, but no more than the dump has objects. */
  private static IntSupplier concat(Parts parts, int count, IntFunction<IntSupplier> suppliers) {
    return new IntSupplier() {
      private IntSupplier current = () -> NONE;
      private int index;
      private int allowance = parts.objects.count();

      @Override
      public int getAsInt() {
        int node = current.getAsInt();
        while (node == NONE && index < count) {
          current = suppliers.apply(index++);
          Job.checkpoint(index);
          node = current.getAsInt();
        }
        if (allowance == 0) {
          return NONE;
        }
        allowance -= node == NONE ? 0 : 1;
        return node;
      }
    };
  }

  private static class Buckets extends NodeContent {
    final Parts parts;
    final int array;
    final int length;
    private final @Nullable Hashing hashing;
    private final long size;

    Buckets(Table table, int id) {
      this(table.parts, table.table.reference(id), table.size.number(id), table.hashing);
    }

    Buckets(Parts parts, int array, long size, @Nullable Hashing hashing) {
      this.parts = parts;
      this.array = array;
      this.length = parts.tableLength(array);
      this.size = size;
      this.hashing = hashing;
    }

    @Override
    public long size() {
      return Math.max(0, size + uncounted());
    }

    @Override
    public long capacity() {
      return length;
    }

    @Override
    public Optional<Supplier<Cursor>> bucket(int hashCode) {
      if (hashing == null) {
        return Optional.empty();
      }
      if (length == 0) {
        return Optional.of(() -> Cursor.EMPTY);
      }
      int bucket = hashing.bucket(hashCode, length);
      return Optional.of(() -> Cursor.over(nodesIn(bucket), this::entry));
    }

    @Override
    IntSupplier walk() {
      return concat(parts, length, this::nodesIn);
    }

    @Override
    @Nullable Entry entry(int node) {
      return parts.entry(node);
    }

    long uncounted() {
      return 0;
    }

    int successor(int node) {
      return parts.next.reference(node);
    }

    IntSupplier nodesIn(int bucket) {
      return new Chain(first(bucket), this::successor);
    }

    final int first(int bucket) {
      return parts.objects.referenceAt(array, bucket);
    }

    final IntSupplier chains(int count, IntUnaryOperator firstNodes) {
      return concat(parts, count, i -> new Chain(firstNodes.applyAsInt(i), this::successor));
    }
  }

  private static final class ConcurrentBuckets extends Buckets {
    private final int cells;

    ConcurrentBuckets(Table table, int id, int cells) {
      super(table, id);
      this.cells = cells;
    }

    /** Threads that contend for the count each add to a cell of their own. */
    @Override
    long uncounted() {
      long sum = 0;
      for (int i = 0; i < parts.tableLength(cells); i++) {
        sum += parts.value.number(parts.objects.referenceAt(cells, i), 0);
      }
      return sum;
    }

    /** While the table grows, a bucket that has moved is two in the next table. */
    @Override
    IntSupplier nodesIn(int bucket) {
      int head = first(bucket);
      if (head == NONE || parts.key.reference(head) != NONE) {
        return new Chain(head, this::successor);
      }
      int grown = parts.objects.field("nextTable").reference(head);
      if (parts.tableLength(grown) != 2 * length) {
        return new Chain(belowTreeBin(head), this::successor);
      }
      return chains(
          2, half -> belowTreeBin(parts.objects.referenceAt(grown, bucket + half * length)));
    }

    /** A node without a key only reserves its bucket. */
    @Override
    @Nullable Entry entry(int node) {
      return parts.key.reference(node) == NONE ? null : parts.entry(node);
    }

    private int belowTreeBin(int head) {
      NamedField first = parts.objects.field("first");
      return first.isIn(head) ? first.reference(head) : head;
    }
  }

  private static final class Segments extends NodeContent {
    private final Parts parts;
    private final int array;

    Segments(Parts parts, int array) {
      this.parts = parts;
      this.array = array;
    }

    @Override
    public long size() {
      return all().mapToLong(Buckets::size).sum();
    }

    @Override
    public long capacity() {
      return all().mapToLong(Buckets::capacity).sum();
    }

    @Override
    IntSupplier walk() {
      return concat(parts, parts.tableLength(array), i -> segment(i).walk());
    }

    @Override
    Entry entry(int node) {
      return parts.entry(node);
    }

    private Stream<Buckets> all() {
      return IntStream.range(0, parts.tableLength(array)).mapToObj(this::segment);
    }

    private Buckets segment(int index) {
      HeapObjects objects = parts.objects;
      int segment = objects.referenceAt(array, index);
      int table = objects.field("table").reference(segment);
      return new Buckets(parts, table, objects.field("count").number(segment, 0), null);
    }
  }
}
