package dev.heapql.query.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.model.objects.Ref;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** Compares the structures behind sorts, groups and joins with the JDK's plain ones. */
class CompactTablesTest {
  @Property(tries = 60, seed = "1")
  void keysAreNumberedInTheOrderOfTheirComing(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 100_000) int range) {
    Random random = new Random(seed);
    KeySet set = new KeySet();
    Map<Object, Integer> truth = new HashMap<>();
    for (int i = 0; i < 5000; i++) {
      // The ids creep upwards, as in a scan, so that the table by id has to grow.
      Object key = value(random.nextInt(3), random.nextInt(1 + (int) ((long) range * i / 5000)));
      assertThat(set.find(key)).isEqualTo(truth.getOrDefault(key, KeySet.ABSENT));
      truth.putIfAbsent(key, truth.size());
      assertThat(set.numberFor(key)).isEqualTo(truth.get(key));
    }
    truth.forEach((key, number) -> assertThat(set.find(key)).isEqualTo(number));
  }

  @Property(tries = 60, seed = "2")
  void aListGivesBackItsValuesWhateverFormsItPassesThrough(@ForAll long seed) {
    Random random = new Random(seed);
    List<Object> truth = new ArrayList<>();
    for (int run = random.nextInt(1, 4); run > 0; run--) {
      int sort = random.nextInt(4);
      int range = random.nextBoolean() ? 1 : 1000;
      for (int left = random.nextInt(20_000); left > 0; left--) {
        truth.add(value(sort, random.nextInt(range)));
      }
    }

    assertThat(new ArrayList<Object>(Rows.keep(truth))).isEqualTo(truth);
  }

  @Property(tries = 100, seed = "3")
  void radixSortIsStableAndOrdersNegativeNumbers(
      @ForAll long seed, @ForAll long mask, @ForAll @IntRange(max = 2000) int size) {
    long[] keys = new Random(seed).longs(size).map(key -> key & mask).toArray();
    int[] truth =
        IntStream.range(0, size)
            .boxed()
            .sorted(Comparator.comparingLong(item -> keys[item]))
            .mapToInt(Integer::intValue)
            .toArray();

    assertThat(RadixSort.sorted(IntStream.range(0, size).toArray(), item -> keys[item]))
        .isEqualTo(truth);
  }

  private static Object value(int sort, int number) {
    return switch (sort) {
      case 0 -> new Ref(number);
      case 1 -> (Object) (long) number;
      case 2 -> "text " + number;
      default -> null;
    };
  }
}
