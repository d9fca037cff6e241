package dev.heapql.model.collections;

import dev.heapql.model.collections.Containers.Entry;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.NamedField;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The content of a ConcurrentHashMap before Java 8. */
final class Segments extends NodeContent {
  private final InternalsReader parts;
  private final int array;

  private Segments(InternalsReader parts, int array) {
    this.parts = parts;
    this.array = array;
  }

  static Content of(InternalsReader parts, int array) {
    NamedField count = parts.objects.field("count");
    NamedField table = parts.objects.field("table");
    boolean fits =
        parts.isArray(array)
            && IntStream.range(0, parts.tableLength(array))
                .map(index -> parts.objects.referenceAt(array, index))
                .allMatch(
                    segment ->
                        segment == HeapObjects.NONE
                            || (count.isIn(segment) && table.isIn(segment)));
    return fits ? new Segments(parts, array) : Content.UNKNOWN;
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
    return Buckets.concat(parts, parts.tableLength(array), i -> segment(i).walk());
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
