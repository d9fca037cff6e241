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
    // A small scale shortens the arrays, and a large one makes more of them.
    int unit = Math.min(MEBI, scale.of(MEBI));
    for (int left = Math.max(4, scale.of(4)); left > 0; left--) {
      byte[] blob = new byte[48 * unit];
      random.nextBytes(blob);
      columns.add(blob);
      columns.add(blob.clone());
      columns.add(random.longs(6L * unit).toArray());
      columns.add(random.doubles(4L * unit).toArray());
      columns.add(new int[8 * unit]);
      columns.add("lorem ipsum ".repeat(unit));
      columns.add(sparseSlots(random, unit));
    }
    Object[] last = sparseSlots(random, unit);
    last[last.length - 1] = new Needle();
    columns.add(last);
  }

  private static Object[] sparseSlots(SplittableRandom random, int unit) {
    Object[] slots = new Object[4 * unit];
    random.ints(1000, 0, slots.length).forEach(slot -> slots[slot] = slot);
    return slots;
  }
}
