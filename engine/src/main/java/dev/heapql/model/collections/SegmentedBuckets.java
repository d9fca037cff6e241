package dev.heapql.model.collections;

import dev.heapql.model.collections.Containers.Entry;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.NamedField;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The content of a ConcurrentHashMap before Java 8. */
final class SegmentedBuckets extends NodeContent {
  private final InternalsReader reader;
  private final int array;

  private SegmentedBuckets(InternalsReader reader, int array) {
    this.reader = reader;
    this.array = array;
  }

  static Content of(InternalsReader reader, int array) {
    NamedField count = reader.objects.field("count");
    NamedField table = reader.objects.field("table");
    boolean fits =
        reader.isArray(array)
            && IntStream.range(0, reader.tableLength(array))
                .map(index -> reader.objects.referenceAt(array, index))
                .allMatch(
                    segment ->
                        segment == HeapObjects.NONE
                            || (count.isIn(segment) && table.isIn(segment)));
    return fits ? new SegmentedBuckets(reader, array) : Content.UNKNOWN;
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
    return Buckets.concat(reader, reader.tableLength(array), i -> segment(i).walk());
  }

  @Override
  Entry entry(int node) {
    return reader.entry(node);
  }

  private Stream<Buckets> all() {
    return IntStream.range(0, reader.tableLength(array)).mapToObj(this::segment);
  }

  private Buckets segment(int index) {
    HeapObjects objects = reader.objects;
    int segment = objects.referenceAt(array, index);
    int table = objects.field("table").reference(segment);
    return new Buckets(reader, table, objects.field("count").number(segment, 0), null);
  }
}
