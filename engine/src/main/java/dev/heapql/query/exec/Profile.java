package dev.heapql.query.exec;

import dev.heapql.query.exec.flow.Batch;
import dev.heapql.query.exec.flow.Morsels;
import dev.heapql.query.ir.Plan;
import dev.heapql.work.Amounts;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.NonNull;
import org.jspecify.annotations.Nullable;

/** What each operator did, for {@code explain analyze}. */
public final class Profile {
  private final Map<Plan, Meter> meters = Collections.synchronizedMap(new IdentityHashMap<>());

  /** The rows that an operator gave, and the time that all threads spent in it and its inputs. */
  public static final class Meter {
    private final LongAdder rows = new LongAdder();
    private final LongAdder nanos = new LongAdder();

    PhysicalOperator measure(PhysicalOperator operator) {
      return frame -> {
        Morsels morsels = timed(() -> operator.open(frame), opened -> 0);
        Morsels timedMorsels = () -> timed(morsels::next, morsel -> 0);
        return timedMorsels.map(morsel -> () -> timed(morsel::next, Batch::size));
      };
    }

    public <T extends @Nullable Object> T timed(
        Supplier<T> work, ToIntFunction<@NonNull T> rowCount) {
      long start = System.nanoTime();
      T result = work.get();
      nanos.add(System.nanoTime() - start);
      rows.add(result == null ? 0 : rowCount.applyAsInt(result));
      return result;
    }
  }

  Meter meterOf(Plan plan) {
    return meters.computeIfAbsent(plan, absent -> new Meter());
  }

  /** Nothing for an operator that is not run, as the right side of a lookup is not. */
  String describe(Plan plan) {
    Meter meter = meters.get(plan);
    if (meter == null) {
      return "";
    }
    String rows = Amounts.count(meter.rows.sum(), "row", "rows");
    return String.format(Locale.ROOT, "  [%s, %.1f ms]", rows, meter.nanos.sum() / 1e6);
  }
}
