package dev.heapql.work;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class TopKTest {
  @Property(tries = 300, seed = "1")
  void itIsTheStartOfAStableSort(
      @ForAll long seed,
      @ForAll @IntRange(max = 400) int count,
      @ForAll @IntRange(max = 50) int k) {
    int[] keys = new Random(seed).ints(count, 0, 20).toArray();
    int[] truth =
        IntStream.range(0, count)
            .boxed()
            .sorted(Comparator.comparingInt(index -> keys[index]))
            .limit(k)
            .mapToInt(Integer::intValue)
            .toArray();

    assertThat(TopK.of(count, k, (a, b) -> Integer.compare(keys[a], keys[b]))).isEqualTo(truth);
  }
}
