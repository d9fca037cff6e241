package dev.heapql.query.context;

import dev.heapql.query.memory.MemoryBudget;
import java.util.Set;

/**
 * How statements are run. None of it changes their rows.
 *
 * @param memoryBytes the {@link MemoryBudget} of each statement
 * @param disabledRules the names of the optimizer's rules that are not to be used
 */
public record Tuning(long memoryBytes, Set<String> disabledRules) {
  public static final Tuning DEFAULT = new Tuning(MemoryBudget.AUTOMATIC, Set.of());

  /** The budget as it is now, for a statement that shares it among several. */
  public long bytesToShare() {
    return memoryBytes == MemoryBudget.AUTOMATIC ? MemoryBudget.automatic() : memoryBytes;
  }
}
