package dev.heapql.query.builtin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heapql.work.Cancelled;
import dev.heapql.work.Job;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class AccumulatorsTest {
  @Test
  void selectionAgreesWithSorting() {
    Random random = new Random(1);
    for (int size = 1; size < 60; size++) {
      double[] numbers = random.ints(size, 0, 1 + random.nextInt(size)).asDoubleStream().toArray();
      double[] sorted = Arrays.stream(numbers).sorted().toArray();
      for (int index = 0; index < size; index++) {
        assertThat(Selection.nthLeast(new DoubleArrayList(numbers), index))
            .isEqualTo(sorted[index]);
      }
    }
  }

  @Test
  void aPercentileOfManyNumbersCanBeCancelled() {
    Accumulators.Percentile median = new Accumulators.Percentile(0.5);
    new Random(1).doubles(100_000).forEach(median::add);
    Job cancelled =
        new Job(
            1,
            () -> {
              throw new Cancelled();
            },
            (stage, fraction) -> {});

    assertThatThrownBy(() -> cancelled.call(median::result)).isInstanceOf(Cancelled.class);
  }

  @Test
  void aSumIsExactWhileItFitsAndGoesOnWhenItDoesNot() {
    assertThat(sum(Long.MAX_VALUE, 4, -5)).isEqualTo(Long.MAX_VALUE - 1);
    assertThat(sum(Long.MAX_VALUE, -5, 4)).isEqualTo(Long.MAX_VALUE - 1);
    assertThat(sum(Long.MAX_VALUE, Long.MAX_VALUE, Long.MAX_VALUE)).isEqualTo(3 * 0x1p63);
    assertThat(sum(Long.MIN_VALUE, Long.MIN_VALUE, Long.MIN_VALUE)).isEqualTo(-3 * 0x1p63);
  }

  @Test
  void aSumOfFractionsIsRoundedOnlyOnce() {
    Random random = new Random(1);
    for (int size = 1; size < 200; size++) {
      Accumulators.Sum first = new Accumulators.Sum(/* mean= */ false);
      Accumulators.Sum second = new Accumulators.Sum(/* mean= */ false);
      BigDecimal exact = BigDecimal.ZERO;
      for (int i = 0; i < size; i++) {
        double term = Math.scalb(random.nextDouble() - 0.5, random.nextInt(1 + 5 * size));
        (random.nextBoolean() ? first : second).add(term);
        exact = exact.add(new BigDecimal(term));
      }
      first.merge(second);
      assertThat(first.result()).isEqualTo(exact.doubleValue());
    }
  }

  private static Object sum(long... numbers) {
    Accumulators.Sum sum = new Accumulators.Sum(/* mean= */ false);
    Arrays.stream(numbers).forEach(sum::add);
    return sum.result();
  }
}
