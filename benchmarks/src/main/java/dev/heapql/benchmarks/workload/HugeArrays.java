package dev.heapql.benchmarks.workload;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** A gigabyte in a few dozen arrays, so that the cost per byte shows, and not that per object. */
final class HugeArrays {
  private static final int MEBI = 1 << 20;

  final List<Object> columns = new ArrayList<>();

  HugeArrays(Scale scale) {
    SplittableRandom random = new SplittableRandom(1);
    for (int left = scale.of(4); left > 0; left--) {
      byte[] blob = new byte[48 * MEBI];
      random.nextBytes(blob);
      columns.add(blob);
      columns.add(blob.clone());
      columns.add(random.longs(6 * MEBI).toArray());
      columns.add(random.doubles(4 * MEBI).toArray());
      columns.add(new int[8 * MEBI]);
      columns.add("lorem ipsum ".repeat(MEBI));
      columns.add(sparseSlots(random));
    }
    Object[] last = sparseSlots(random);
    last[last.length - 1] = new Needle();
    columns.add(last);
  }

  private static Object[] sparseSlots(SplittableRandom random) {
    Object[] slots = new Object[4 * MEBI];
    random.ints(1000, 0, slots.length).forEach(slot -> slots[slot] = slot);
    return slots;
  }
}
