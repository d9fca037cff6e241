package dev.heapql.model.trace;

import dev.heapql.store.IntColumn;
import dev.heapql.store.PackedColumn;
import dev.heapql.store.Stage;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Dictionary-encodes the holders, so that a scan can group by holder at the cost of reading an int.
 */
public final class HolderIndex {
  /** The number of the holder of an object that no root reaches. */
  public static final int UNHELD = 0;

  static final String NUMBERS = "numbers";
  static final String EXAMPLES = "examples";

  private final PackedColumn numbers;
  private final IntColumn examples;
  private final IntFunction<Holder> holderOfExample;

  /** Names are not stored, since they depend on a mapping. A race only repeats a little work. */
  private final @Nullable Holder[] holders;

  HolderIndex(Stage stage, IntFunction<Holder> holderOfExample) {
    this.numbers = stage.packed(NUMBERS);
    this.examples = stage.ints(EXAMPLES);
    this.holderOfExample = holderOfExample;
    this.holders = new Holder[examples.length()];
  }

  /** Objects have the same number if they have the same holder. It means nothing in other dumps. */
  public int numberOf(int id) {
    return numbers.getInt(id);
  }

  @Nullable Holder holder(int id) {
    return numbered(numberOf(id));
  }

  /** The numbers are read in a loop of their own, so that the cache misses overlap. */
  @Nullable Holder[] holders(int[] ids) {
    int[] found = new int[ids.length];
    for (int i = 0; i < ids.length; i++) {
      found[i] = numberOf(ids[i]);
    }
    @Nullable Holder[] named = new Holder[ids.length];
    for (int i = 0; i < ids.length; i++) {
      named[i] = numbered(found[i]);
    }
    return named;
  }

  private @Nullable Holder numbered(int number) {
    if (number != UNHELD && holders[number] == null) {
      holders[number] = holderOfExample.apply(examples.get(number));
    }
    return holders[number];
  }
}
