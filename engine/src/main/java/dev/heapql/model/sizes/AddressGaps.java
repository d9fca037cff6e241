package dev.heapql.model.sizes;

import dev.heapql.hprof.BasicType;
import dev.heapql.model.classes.Classes;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.work.Parallel;
import java.util.Arrays;

/**
 * For each class, the least distance from an instance to the next object: a bound on its size. For
 * an array class, that distance less the elements, with references as wide as ids.
 */
public final class AddressGaps {
  static final long UNKNOWN = Long.MAX_VALUE;

  /** By then one instance has surely had a live neighbour. */
  private static final int ENOUGH_SAMPLES = 4096;

  private final long[] least;

  AddressGaps(long[] least) {
    this.least = least;
  }

  static AddressGaps measure(Classes classes, HeapObjects objects, int idSize) {
    long[] least = new long[classes.count()];
    int[] samples = new int[classes.count()];
    Arrays.fill(least, UNKNOWN);
    Parallel.sequentially(
        objects.count() - 1,
        (from, to) -> {
          for (int id = from; id < to; id++) {
            int type = objects.classIndex(id);
            if (samples[type] < ENOUGH_SAMPLES && objects.hasInstanceFields(id)) {
              samples[type]++;
              least[type] = Math.min(least[type], gapAfter(id, objects, idSize));
            }
          }
        });
    return new AddressGaps(least);
  }

  private static long gapAfter(int id, HeapObjects objects, int idSize) {
    BasicType element = objects.classOf(id).elementType();
    long elements = element == null ? 0 : (long) objects.length(id) * element.width(idSize);
    return objects.address(id + 1) - objects.address(id) - elements;
  }

  long least(HeapClass type) {
    return least[type.index()];
  }

  long[] toLongs() {
    return least.clone();
  }
}
