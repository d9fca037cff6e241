package dev.heapql.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heapql.work.Parallel;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class PackedColumnTest {
  private static PackedColumn pack(long[] values) {
    return Store.temporary()
        .stage("test", "", stage -> stage.pack("values", values.length, index -> values[index]))
        .packed("values");
  }

  @Property(tries = 150, seed = "1")
  void everyValueIsReadBack(@ForAll long seed) {
    Random random = new Random(seed);
    long[] values = new long[random.nextInt(random.nextBoolean() ? 600 : 3 * Parallel.BLOCK)];
    for (int from = 0; from < values.length; from += 300) {
      long least = random.nextInt();
      int width = random.nextInt(57);
      for (int i = from; i < Math.min(values.length, from + 300); i++) {
        values[i] = least + (random.nextLong() & ((1L << width) - 1));
      }
    }

    PackedColumn column = pack(values);

    assertThat(IntStream.range(0, column.length()).mapToLong(column::get).toArray())
        .isEqualTo(values);
    int from = random.nextInt(values.length + 1);
    int[] copied = new int[random.nextInt(values.length - from + 1)];
    column.copyTo(from, copied.length, copied);
    assertThat(copied)
        .isEqualTo(
            Arrays.stream(values, from, from + copied.length).mapToInt(v -> (int) v).toArray());
  }

  @Example
  void aReadPastTheEndIsRefused() {
    assertThatThrownBy(() -> pack(new long[3]).get(3))
        .isInstanceOf(IndexOutOfBoundsException.class);
  }
}
