package dev.heapql.query.builtin.aggregates;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heapql.query.ir.Aggregator;
import dev.heapql.query.memory.Arena;
import dev.heapql.query.memory.MemoryBudget;
import dev.heapql.query.vector.RowGroups;
import dev.heapql.query.vector.Vector;
import dev.heapql.store.Store;
import dev.heapql.work.Cancelled;
import dev.heapql.work.Job;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class AggregatorsTest {
  @Test
  void selectionAgreesWithSorting() {
    Random random = new Random(1);
    for (int size = 1; size < 60; size++) {
      double[] numbers = random.ints(size, 0, 1 + random.nextInt(size)).asDoubleStream().toArray();
      double[] sorted = Arrays.stream(numbers).sorted().toArray();
      for (int index = 0; index < size; index++) {
        assertThat(Quickselect.nthLeast(new DoubleArrayList(numbers), index))
            .isEqualTo(sorted[index]);
      }
    }
  }

  @Test
  void aPercentileOfManyNumbersCanBeCancelled() {
    DoubleArrayList numbers = DoubleArrayList.toList(new Random(1).doubles(100_000));
    Job cancelled =
        new Job(
            1,
            () -> {
              throw new Cancelled();
            },
            (stage, fraction) -> {});

    assertThatThrownBy(() -> cancelled.call(() -> Quickselect.nthLeast(numbers, 50_000)))
        .isInstanceOf(Cancelled.class);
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
      List<Object> first = new ArrayList<>(List.of(0.0));
      List<Object> second = new ArrayList<>(List.of(0L));
      BigDecimal exact = BigDecimal.ZERO;
      for (int i = 0; i < size; i++) {
        double term = Math.scalb(random.nextDouble() - 0.5, random.nextInt(1 + 5 * size));
        (random.nextBoolean() ? first : second).add(term);
        exact = exact.add(new BigDecimal(term));
      }
      assertThat(sumOfBatches(List.of(first, second))).isEqualTo(exact.doubleValue());
    }
  }

  @Test
  void aSumThatFallsHalfwayIsRoundedByItsSmallestTerms() {
    assertThat(sumOfBatches(List.of(List.of(0x1p53, 1.0, 0x1p-100)))).isEqualTo(0x1p53 + 2);
    assertThat(sumOfBatches(List.of(List.of(0x1p53, 1.0, -0x1p-100)))).isEqualTo(0x1p53);
    assertThat(sumOfBatches(List.of(List.of(0x1p53, 3.0, -0x1p-100)))).isEqualTo(0x1p53 + 2);
  }

  /** The same in one batch and in a batch for each. */
  private static Object sum(long... numbers) {
    List<Object> terms = Arrays.stream(numbers).<Object>mapToObj(number -> number).toList();
    Object together = sumOfBatches(List.of(terms));
    assertThat(sumOfBatches(terms.stream().map(List::of).toList())).isEqualTo(together);
    return together;
  }

  private static Object sumOfBatches(List<List<Object>> batches) {
    try (Arena arena = new Arena(new MemoryBudget(1 << 20, Store.temporary()::scratch))) {
      Aggregator sum = new SumAggregator(/* mean= */ false, arena);
      for (List<Object> batch : batches) {
        sum.reduce(Vector.of(batch.toArray()), RowGroups.single(batch.size()))
            .mergeInto(new int[] {0}, 1);
      }
      return sum.results(0, 1).get(0);
    }
  }
}
