package dev.heapql.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.work.Job;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class CountingSortTest {
  @Property(tries = 30, seed = "1")
  void eachKeyHasItsValuesInTheOrderInWhichTheyWereListed(@ForAll long seed) {
    Random random = new Random(seed);
    int keys = 1 + random.nextInt(random.nextBoolean() ? 10 : 200_000);
    int perNumber = 1 + random.nextInt(3);
    // Half of the pairs have one key, as half of all edges lead to a few classes.
    int[] keyOf =
        random
            .ints((long) perNumber * random.nextInt(100_000), -keys, keys)
            .map(key -> Math.max(0, key))
            .toArray();
    CountingSort.Pairs pairs =
        feeder ->
            (from, to) ->
                IntStream.range(from * perNumber, to * perNumber)
                    .forEach(pair -> feeder.add(keyOf[pair], pair));
    Job job = new Job(1 + random.nextInt(8), () -> {}, (stage, fraction) -> {});

    try (Scratch scratch = Store.temporary().scratch()) {
      SparseRows rows =
          job.call(() -> CountingSort.sort(keys, keyOf.length / perNumber, pairs, scratch));

      long[] listed =
          IntStream.range(0, keys)
              .boxed()
              .flatMapToLong(
                  key ->
                      IntStream.range(rows.start(key), rows.end(key))
                          .mapToLong(at -> LongColumn.pair(key, rows.value(at))))
              .toArray();
      assertThat(listed)
          .isEqualTo(
              IntStream.range(0, keyOf.length)
                  .mapToLong(pair -> LongColumn.pair(keyOf[pair], pair))
                  .sorted()
                  .toArray());
    }
  }
}
