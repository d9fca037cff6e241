package dev.heapql.query.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.model.objects.Ref;
import dev.heapql.query.rows.Rows;
import dev.heapql.query.vector.LongVector;
import dev.heapql.query.vector.Vector;
import dev.heapql.store.Store;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** Compares the structures behind sorts, groups and joins with the JDK's plain ones. */
class CompactTablesTest {
  @Property(tries = 60, seed = "1")
  void keysAreNumberedInTheOrderOfTheirComing(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 100_000) int range) {
    Random random = new Random(seed);
    Map<Object, Integer> truth = new HashMap<>();
    MemoryBudget budget = budgetFor(random);
    try (Arena arena = new Arena(budget)) {
      KeyTable table = new KeyTable(arena);
      for (int wave = 0; wave < 3; wave++) {
        List<List<Object>> batches =
            Stream.generate(() -> values(random, range)).limit(random.nextInt(1, 6)).toList();
        List<Keys> keys =
            batches.stream()
                .map(batch -> table.encode(List.of(Vector.of(batch.toArray()))))
                .toList();
        assertThat(table.find(keys.get(0)))
            .isEqualTo(
                batches.get(0).stream()
                    .mapToInt(key -> truth.getOrDefault(key, KeyTable.ABSENT))
                    .toArray());

        List<int[]> numbers = table.add(keys);

        for (int i = 0; i < batches.size(); i++) {
          batches.get(i).forEach(key -> truth.putIfAbsent(key, truth.size()));
          assertThat(numbers.get(i))
              .isEqualTo(batches.get(i).stream().mapToInt(truth::get).toArray());
        }
      }
    }
    budget.trim();
  }

  @Property(tries = 60, seed = "4")
  void aColumnGivesBackItsValuesWhateverFormsItPassesThrough(@ForAll long seed) {
    Random random = new Random(seed);
    List<Object> truth = new ArrayList<>();
    MemoryBudget budget = budgetFor(random);
    try (Arena arena = new Arena(budget)) {
      ColumnStore column = new ColumnStore(arena);
      for (int batch = random.nextInt(1, 4); batch > 0; batch--) {
        List<Object> values = values(random, 1000);
        column.append(Vector.of(values.toArray()));
        truth.addAll(values);
      }

      Vector all = column.slice(0, column.size());
      assertThat(IntStream.range(0, all.size()).mapToObj(all::get).toList()).isEqualTo(truth);
    }
    budget.trim();
  }

  @Example
  void onlyWhatIsBeyondTheBudgetSpillsAndItsRoomIsUsedAgain() {
    MemoryBudget budget = new MemoryBudget(8 << 20, Store.temporary()::scratch);
    try (Arena arena = new Arena(budget)) {
      arena.longs(1 << 20).set(7, 7);
      assertThat(budget.spilledBytes()).isZero();

      for (int run = 0; run < 10; run++) {
        try (Arena ofRun = arena.child()) {
          PagedLongs beyond = ofRun.longs(1 << 18);
          assertThat(beyond.get(7)).isZero();
          beyond.set(7, 7);
        }
      }
      assertThat(budget.spilledBytes()).isEqualTo(2 << 20);
    }
    budget.trim();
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
      @ForAll long seed, @ForAll long mask, @ForAll @IntRange(min = 1, max = 70_000) int size) {
    long[] keys = new Random(seed).longs(size).map(key -> key & mask).toArray();
    int[] truth =
        IntStream.range(0, size)
            .boxed()
            .sorted(Comparator.comparingLong(item -> keys[item]))
            .mapToInt(Integer::intValue)
            .toArray();

    MemoryBudget budget = budgetFor(new Random(seed));
    try (Arena arena = new Arena(budget)) {
      SortedRows order = new SortedRows(size, arena);
      order.sortBy(
          rows -> new LongVector(Arrays.stream(rows).mapToLong(row -> keys[row]).toArray()), false);
      assertThat(order.between(0, size)).isEqualTo(truth);
    }
    budget.trim();
  }

  private static MemoryBudget budgetFor(Random random) {
    return new MemoryBudget(random.nextBoolean() ? 0 : 1 << 26, Store.temporary()::scratch);
  }

  /** Mostly of one sort, so that each representation of a vector is met. */
  private static List<Object> values(Random random, int range) {
    int usual = random.nextInt(8);
    int mixing = random.nextInt(3);
    List<Object> values = new ArrayList<>();
    for (int left = random.nextInt(1, 5000); left > 0; left--) {
      int sort = mixing == 0 || random.nextInt(9) > 0 ? usual : mixing == 1 ? 3 : random.nextInt(8);
      values.add(value(sort, random.nextInt(range)));
    }
    return values;
  }

  private static Object value(int sort, int number) {
    return switch (sort) {
      case 0 -> new Ref(number);
      case 1 -> (Object) (long) number;
      case 2 -> "text " + number;
      case 4 -> (Object) (number * 0x9E3779B97F4A7C15L);
      case 5 -> (Object) (number / 8.0);
      case 6 -> "ÿ€\0".substring(number % 3).repeat(number % 11);
      case 7 -> number % 2 == 0;
      default -> null;
    };
  }
}
