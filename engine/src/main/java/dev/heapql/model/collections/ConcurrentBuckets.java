package dev.heapql.model.collections;

import static dev.heapql.model.objects.HeapObjects.NONE;

import dev.heapql.model.collections.Containers.Entry;
import dev.heapql.model.objects.NamedField;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** The content of a ConcurrentHashMap since Java 8. */
final class ConcurrentBuckets extends Buckets {
  private final int cells;

  ConcurrentBuckets(Table table, int id, int cells) {
    super(table, id);
    this.cells = cells;
  }

  /** Threads that contend for the count each add to a cell of their own. */
  @Override
  long uncounted() {
    long sum = 0;
    for (int i = 0; i < reader.tableLength(cells); i++) {
      sum += reader.value.number(reader.objects.referenceAt(cells, i), 0);
    }
    return sum;
  }

  /** While the table grows, a bucket that has moved is two in the next table. */
  @Override
  IntSupplier nodesIn(int bucket) {
    int head = first(bucket);
    if (head == NONE || reader.key.reference(head) != NONE) {
      return new Chain(head, this::successor);
    }
    int grown = reader.objects.field("nextTable").reference(head);
    if (reader.tableLength(grown) != 2 * length) {
      return new Chain(belowTreeBin(head), this::successor);
    }
    return chains(
        2, half -> belowTreeBin(reader.objects.referenceAt(grown, bucket + half * length)));
  }

  /** A node without a key only reserves its bucket. */
  @Override
  @Nullable Entry entry(int node) {
    return reader.key.reference(node) == NONE ? null : reader.entry(node);
  }

  private int belowTreeBin(int head) {
    NamedField first = reader.objects.field("first");
    return first.isIn(head) ? first.reference(head) : head;
  }
}
