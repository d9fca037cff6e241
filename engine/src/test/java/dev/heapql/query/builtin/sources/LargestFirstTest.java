package dev.heapql.query.builtin.sources;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.model.objects.Ref;
import dev.heapql.store.Store;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class LargestFirstTest {
  @Property(tries = 40, seed = "1")
  void theFirstFewAndTheRestAreOneOrder(
      @ForAll long seed, @ForAll @IntRange(max = 9000) int count) {
    Random random = new Random(seed);
    int[] objects = random.ints(0, 100_000).distinct().limit(count).toArray();
    long[] sizes = random.longs(count, 0, 50).toArray();
    List<Ref> truth =
        IntStream.range(0, count)
            .boxed()
            .sorted(
                Comparator.<Integer>comparingLong(i -> -sizes[i]).thenComparing(i -> objects[i]))
            .map(i -> new Ref(objects[i]))
            .toList();

    List<Ref> given = new ArrayList<>();
    new LargestFirst(count, i -> objects[i], i -> sizes[i], Store.temporary()::scratch)
        .forEach(given::add);

    assertThat(given).isEqualTo(truth);
  }
}
