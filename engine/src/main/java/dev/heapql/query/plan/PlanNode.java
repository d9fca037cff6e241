package dev.heapql.query.plan;

import dev.heapql.work.Amounts;
import dev.heapql.work.Lazy;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;

/** An operator as {@code explain} shows it, with what it did if it is being analyzed. */
public final class PlanNode {
  private final String label;
  private final List<PlanNode> inputs;
  private final LongAdder rows = new LongAdder();
  private final LongAdder nanos = new LongAdder();
  private volatile boolean measured;

  public PlanNode(String label, List<PlanNode> inputs) {
    this.label = label.replaceAll("\\s+", " ");
    this.inputs = List.copyOf(inputs);
  }

  public PlanNode(String label, PlanNode... inputs) {
    this(label, List.of(inputs));
  }

  /** Makes this operator and its inputs count their rows and time from now on. */
  public void startMeasuring() {
    measured = true;
    inputs.forEach(PlanNode::startMeasuring);
  }

  boolean isMeasured() {
    return measured;
  }

  void record(long rowCount, long startNanos) {
    rows.add(rowCount);
    nanos.add(System.nanoTime() - startNanos);
  }

  /** Opens rows, and counts them as this operator's. */
  public <T> Iterable<T> measure(Supplier<? extends Iterable<? extends T>> open) {
    long start = measured ? System.nanoTime() : 0;
    Iterable<T> opened = Rows.widen(open.get());
    if (!measured) {
      return opened;
    }
    record(0, start);
    return new Rows.Split<>(
        Rows.parts(opened).stream().<Iterable<T>>map(part -> () -> timed(part)).toList());
  }

  private <T> Iterator<T> timed(Iterable<T> part) {
    Lazy<Iterator<T>> rest = new Lazy<>(part::iterator);
    return new Cursor<>() {
      @Override
      protected boolean advance() {
        long start = System.nanoTime();
        boolean more = rest.get().hasNext() && give(rest.get().next());
        record(more ? 1 : 0, start);
        return more;
      }
    };
  }

  /** A line for this operator and each below it, with what they did if that is wanted. */
  public List<String> describe(boolean analyzed) {
    String figures =
        String.format(
            Locale.ROOT,
            "  [%s, %.1f ms]",
            Amounts.count(rows.sum(), "row", "rows"),
            nanos.sum() / 1e6);
    List<String> lines = new ArrayList<>(List.of(analyzed ? label + figures : label));
    inputs.forEach(input -> input.describe(analyzed).forEach(line -> lines.add("  " + line)));
    return lines;
  }
}
