package dev.heapql.query.exec.join;

import dev.heapql.query.exec.PhysicalOperator;
import dev.heapql.query.exec.Profile;
import dev.heapql.query.exec.Run;
import dev.heapql.query.exec.flow.Batch;
import dev.heapql.query.exec.flow.Demand;
import dev.heapql.query.exec.flow.Frame;
import dev.heapql.query.exec.flow.Morsel;
import dev.heapql.query.exec.flow.RowBuffer;
import dev.heapql.query.exec.scan.ScanOperator;
import dev.heapql.query.ir.Plan;
import dev.heapql.query.ir.Symbol;
import dev.heapql.query.memory.Arena;
import dev.heapql.work.Job;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Runs the right side for each left row, and gathers what many runs give into one batch. */
final class LateralMatcher implements Matcher {
  private final List<Symbol> symbols;
  private final BiFunction<Batch, Frame, IntFunction<Feed>> feeds;
  private final Optional<Profile.Meter> meterOfSource;

  /** The right rows of one left row. */
  private interface Feed {
    /** Adds the next one, or tells that there is none. */
    boolean addNextTo(RowBuffer buffer);
  }

  LateralMatcher(Plan right, Demand demand, Run run) {
    this.symbols = right.outputs();
    if (right instanceof Plan.Scan scan) {
      // The usual case, such as elements(o.items), needs no operator for each row.
      ScanOperator source = new ScanOperator(scan, demand, run);
      this.feeds = (left, frame) -> feedsOf(source.forRows(left, frame));
      this.meterOfSource = run.meterOf(scan);
    } else {
      PhysicalOperator operator = run.compileSubplan(right, demand);
      this.feeds = (left, frame) -> row -> new PlanFeed(operator, frame.inner(left, row));
      this.meterOfSource = Optional.empty();
    }
  }

  @Override
  public OfRun start(Frame frame) {
    return left -> {
      Matches matches = new Gathered(feeds.apply(left, frame), left.size());
      return meterOfSource
          .<Matches>map(
              meter -> most -> meter.timed(() -> matches.next(most), pairs -> pairs.right().size()))
          .orElse(matches);
    };
  }

  private static IntFunction<Feed> feedsOf(IntFunction<Iterator<?>> rowsFor) {
    return leftRow -> {
      Iterator<?> rows = rowsFor.apply(leftRow);
      return buffer -> rows.hasNext() && buffer.add(rows.next());
    };
  }

  private final class Gathered implements Matches {
    private final IntFunction<Feed> feedOfRow;
    private final int leftSize;
    private final RowBuffer buffer = new RowBuffer(symbols);
    private final IntArrayList leftRows = new IntArrayList();
    private Feed feed = unused -> false;
    private int leftRow = -1;

    Gathered(IntFunction<Feed> feedOfRow, int leftSize) {
      this.feedOfRow = feedOfRow;
      this.leftSize = leftSize;
    }

    @Override
    public @Nullable Pairs next(int most) {
      leftRows.clear();
      Batch right = buffer.fill(most, this::addNext);
      return right == null ? null : new Pairs(leftRows.toIntArray(), right);
    }

    private boolean addNext() {
      while (!feed.addNextTo(buffer)) {
        if (leftRow + 1 == leftSize) {
          return false;
        }
        Job.checkpoint();
        feed = feedOfRow.apply(++leftRow);
      }
      return leftRows.add(leftRow);
    }
  }

  private final class PlanFeed implements Feed {
    private final Arena arena;
    private final Morsel batches;
    private @Nullable Batch batch;
    private int next;

    PlanFeed(PhysicalOperator operator, Frame frame) {
      this.arena = frame.arena().child();
      this.batches = operator.open(frame.in(arena)).sequential();
    }

    @Override
    public boolean addNextTo(RowBuffer buffer) {
      if (batch == null || next == batch.size()) {
        Batch more = batches.next();
        batch = more == null ? null : more.only(symbols);
        next = 0;
      }
      if (batch == null) {
        arena.close();
        return false;
      }
      return buffer.add(batch, next++);
    }
  }
}
