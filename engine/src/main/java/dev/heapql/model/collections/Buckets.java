package dev.heapql.model.collections;

import static dev.heapql.model.objects.HeapObjects.NONE;

import dev.heapql.model.collections.Containers.Entry;
import dev.heapql.model.collections.LayoutFields.Member;
import dev.heapql.work.Job;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntSupplier;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The content of a hash table. */
class Buckets extends NodeContent {
  private static final long UNRECORDED = Long.MIN_VALUE;

  final InternalsReader reader;
  final int array;
  final int length;
  private final @Nullable Hashing hashing;

  /** {@link #UNRECORDED} if the nodes must be counted. */
  private final long size;

  /** Chooses the bucket for a hash code. */
  interface Hashing {
    int bucket(int hashCode, int buckets);
  }

  /**
   * The fields and the hash function of one class of map. A map without {@code hashing} must be
   * scanned.
   */
  record Table(InternalsReader reader, Member table, Member size, @Nullable Hashing hashing) {
    /** A map may make its table at the first entry, but it cannot have entries and no table. */
    CollectionLayout.Direct layout(IntFunction<Buckets> read) {
      return id -> {
        Buckets buckets = read.apply(id);
        return buckets.length == 0 && size.number(id) != 0 ? Content.UNKNOWN : buckets;
      };
    }
  }

  Buckets(Table table, int id) {
    this(
        table.reader(),
        table.table().reference(id),
        table.size().exists() ? table.size().number(id) : UNRECORDED,
        table.hashing());
  }

  Buckets(InternalsReader reader, int array, long size, @Nullable Hashing hashing) {
    this.reader = reader;
    this.array = array;
    this.length = reader.tableLength(array);
    this.size = size;
    this.hashing = hashing;
  }

  @Override
  public long size() {
    return size == UNRECORDED ? cursor().count() : Math.max(0, size + uncounted());
  }

  @Override
  public long capacity() {
    return length;
  }

  @Override
  public Optional<Supplier<EntryCursor>> bucket(int hashCode) {
    if (hashing == null) {
      return Optional.empty();
    }
    if (length == 0) {
      return Optional.of(() -> EntryCursor.EMPTY);
    }
    int bucket = hashing.bucket(hashCode, length);
    return Optional.of(() -> EntryCursor.over(nodesIn(bucket), this::entry));
  }

  @Override
  IntSupplier walk() {
    return concat(reader, length, this::nodesIn);
  }

  @Override
  @Nullable Entry entry(int node) {
    return reader.entry(node);
  }

  long uncounted() {
    return 0;
  }

  int successor(int node) {
    return reader.next.reference(node);
  }

  IntSupplier nodesIn(int bucket) {
    return new Chain(first(bucket), this::successor);
  }

  final int first(int bucket) {
    return reader.objects.referenceAt(array, bucket);
  }

  final IntSupplier chains(int count, IntUnaryOperator firstNodes) {
    return concat(reader, count, i -> new Chain(firstNodes.applyAsInt(i), this::successor));
  }

  /** Supplies all that each of so many suppliers does, but no more than the dump has objects. */
  static IntSupplier concat(InternalsReader reader, int count, IntFunction<IntSupplier> suppliers) {
    return new IntSupplier() {
      private IntSupplier current = () -> NONE;
      private int index;
      private int remaining = reader.objects.count();

      @Override
      public int getAsInt() {
        int node = current.getAsInt();
        while (node == NONE && index < count) {
          current = suppliers.apply(index++);
          Job.checkpoint(index);
          node = current.getAsInt();
        }
        if (remaining == 0) {
          return NONE;
        }
        remaining -= node == NONE ? 0 : 1;
        return node;
      }
    };
  }
}
