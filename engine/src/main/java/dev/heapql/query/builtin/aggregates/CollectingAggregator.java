package dev.heapql.query.builtin.aggregates;

import dev.heapql.query.ir.Aggregator;
import dev.heapql.query.memory.Arena;
import dev.heapql.query.memory.GroupedValues;
import dev.heapql.query.vector.CodedVector;
import dev.heapql.query.vector.Dictionary;
import dev.heapql.query.vector.RowGroups;
import dev.heapql.query.vector.RowNumbers;
import dev.heapql.query.vector.Vector;
import dev.heapql.work.Parallel;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate that needs all the values of a group at once. It keeps them where they can spill. A
 * result may take a pass over the whole heap, so it is computed only when it is read.
 */
public final class CollectingAggregator implements Aggregator {
  /** The results of so many groups are kept, for a query that sorts by them and then shows them. */
  private static final int MOST_RESULTS_KEPT = 1 << 16;

  private final GroupedValues values;
  private final Dictionary results;

  /** The values of one group that are not null, in the order of their rows. */
  public interface Group {
    void forEach(Consumer<Object> action);
  }

  /** Computes a result. Any number of threads may use it at once. */
  public interface Summary {
    @Nullable Object of(Group values);
  }

  public CollectingAggregator(Summary summary, Arena arena) {
    this.values = new GroupedValues(arena);
    this.results = new Results(summary);
  }

  @Override
  public Partial reduce(Vector column, RowGroups groups) {
    GroupedValues.Runs runs = GroupedValues.Runs.of(column, groups);
    return (groupNumbers, groupCount) -> values.add(runs, groupNumbers);
  }

  @Override
  public boolean needsRowOrder() {
    return true;
  }

  @Override
  public Vector results(int from, int to) {
    return new CodedVector(RowNumbers.range(from, to), results);
  }

  @Override
  public boolean keepsValues() {
    return true;
  }

  @Override
  public boolean hasExpensiveResults() {
    return values.size() > Parallel.BLOCK;
  }

  /** The results, by group. */
  private final class Results implements Dictionary {
    private final Summary summary;
    private final Map<Integer, Optional<Object>> kept = new ConcurrentHashMap<>();

    Results(Summary summary) {
      this.summary = summary;
    }

    @Override
    public @Nullable Object valueOf(int group) {
      Optional<Object> result = group < MOST_RESULTS_KEPT ? kept.get(group) : null;
      if (result == null) {
        result = Optional.ofNullable(summary.of(action -> values.forEach(group, action)));
      }
      if (group < MOST_RESULTS_KEPT) {
        kept.putIfAbsent(group, result);
      }
      return result.orElse(null);
    }

    @Override
    public boolean isDeferred() {
      return true;
    }
  }
}
