package dev.heapql.query.exec.join;

import static java.util.Objects.requireNonNull;

import dev.heapql.query.exec.PhysicalOperator;
import dev.heapql.query.exec.PlanCompiler;
import dev.heapql.query.exec.Run;
import dev.heapql.query.exec.flow.Batch;
import dev.heapql.query.exec.flow.Demand;
import dev.heapql.query.exec.flow.Frame;
import dev.heapql.query.exec.flow.Morsel;
import dev.heapql.query.exec.flow.Morsels;
import dev.heapql.query.exec.flow.Pace;
import dev.heapql.query.exec.flow.RetryByRow;
import dev.heapql.query.exec.flow.Step;
import dev.heapql.query.exec.terms.Evaluator;
import dev.heapql.query.ir.FreeSymbols;
import dev.heapql.query.ir.JoinMethod;
import dev.heapql.query.ir.Plan;
import dev.heapql.query.ir.Symbol;
import dev.heapql.query.ir.Term;
import dev.heapql.query.types.Type;
import dev.heapql.query.types.Values;
import dev.heapql.query.vector.ConstantVector;
import dev.heapql.query.vector.Vector;
import dev.heapql.work.Job;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntSupplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Streams the left side of a join, and pairs each of its rows with what a matcher finds. */
public final class JoinOperator implements PhysicalOperator {
  private final PhysicalOperator left;
  private final Matcher matcher;
  private final boolean optional;
  private final List<Symbol> rightSymbols;
  private final List<Symbol> kept;
  private final Evaluator condition;
  private final Demand demand;
  private final boolean defersErrors;
  private final Pace leftPace;
  private final Pace pace;
  private final Values values;

  private JoinOperator(Plan.Join join, Demand demand, PlanCompiler compiler) {
    Run run = compiler.run();
    Set<Symbol> needed = new LinkedHashSet<>(join.outputs());
    needed.addAll(FreeSymbols.of(join.conditions()));
    List<Term> ownConditions = join.optional() ? join.conditions() : List.of();
    this.kept = List.copyOf(needed);
    this.rightSymbols = join.right().outputs().stream().filter(needed::contains).toList();
    this.left = compiler.compile(join.left(), demand);
    this.matcher = matcherOf(join, rightSymbols, demand, compiler);
    this.optional = join.optional();
    this.condition =
        run.terms()
            .compile(new Term.Conditional(Type.BOOLEAN, Term.Conditional.Form.AND, ownConditions));
    this.demand = demand;
    // The embedding program's functions may have effects, so none is called twice for a row.
    this.defersErrors = demand.mayStopEarly() && !run.context().isOnOneThread();
    boolean isLateral = matcher instanceof LateralMatcher;
    this.leftPace =
        isLateral ? Pace.ofUnknownCost(demand) : Pace.of(demand, join.terms(), run.context());
    this.pace =
        isLateral ? Pace.ofUnknownCost(demand) : Pace.of(demand, ownConditions, run.context());
    this.values = run.context().values();
  }

  /** Only a left join must test its conditions itself, to know which rows found no match. */
  public static PhysicalOperator of(Plan.Join join, Demand demand, PlanCompiler compiler) {
    PhysicalOperator pairs = new JoinOperator(join, demand, compiler);
    return join.optional() ? pairs : compiler.filter(pairs, join.conditions(), demand);
  }

  private static Matcher matcherOf(
      Plan.Join join, List<Symbol> rightSymbols, Demand demand, PlanCompiler compiler) {
    if (join.method() instanceof JoinMethod.Lookup lookup) {
      return new LookupMatcher(lookup, (Plan.Instances) join.right(), compiler.run());
    }
    return join.isLateral()
        ? new LateralMatcher(join.right(), demand, compiler.run())
        : new TableMatcher(join, rightSymbols, compiler);
  }

  @Override
  public Morsels open(Frame frame) {
    Matcher.OfRun finder = matcher.start(frame);
    return Step.sliced(left.open(frame), leftPace, demand)
        .map(morsel -> joined(morsel, finder, frame));
  }

  private Morsel joined(Morsel leftBatches, Matcher.OfRun finder, Frame frame) {
    IntSupplier sizes = pace.start();
    UnaryOperator<Morsel> join = batches -> new Joined(batches, finder, frame, sizes);
    return defersErrors ? new RetryByRow(leftBatches, join) : join.apply(leftBatches);
  }

  private final class Joined implements Morsel {
    private final Morsel leftBatches;
    private final Matcher.OfRun finder;
    private final Frame frame;
    private final IntSupplier sizes;
    private Batch leftBatch = Batch.ONE_ROW;
    private Matcher.@Nullable Matches matches;

    /** In a left join, the first row of the left batch that has not been given yet. */
    private int nextOwed;

    Joined(Morsel leftBatches, Matcher.OfRun finder, Frame frame, IntSupplier sizes) {
      this.sizes = sizes;
      this.leftBatches = leftBatches;
      this.finder = finder;
      this.frame = frame;
    }

    @Override
    public @Nullable Batch next() {
      while (matches != null || takeLeftBatch()) {
        Job.checkpoint();
        Matcher.Pairs pairs = requireNonNull(matches).next(sizes.getAsInt());
        Batch joined = pairs == null ? endLeftBatch() : join(pairs);
        if (joined != null && joined.size() > 0) {
          return joined;
        }
      }
      return null;
    }

    private boolean takeLeftBatch() {
      Batch batch = leftBatches.next();
      if (batch == null) {
        return false;
      }
      matches = finder.match(batch);
      leftBatch = batch.only(kept);
      nextOwed = 0;
      return true;
    }

    private Batch join(Matcher.Pairs pairs) {
      Batch right = pairs.right().only(rightSymbols);
      Batch joined = leftBatch.gather(pairs.leftRows()).beside(right);
      if (!optional) {
        return joined;
      }
      IntArrayList leftRows = new IntArrayList();
      IntArrayList rightRows = new IntArrayList();
      for (int pair : values.truthOf(condition.evaluate(joined, frame)).rowsThatAre(true)) {
        int leftRow = pairs.leftRows()[pair];
        for (; nextOwed < leftRow; nextOwed++) {
          leftRows.add(nextOwed);
          rightRows.add(Vector.NO_ROW);
        }
        leftRows.add(leftRow);
        rightRows.add(pair);
        nextOwed = leftRow + 1;
      }
      return leftBatch.gather(leftRows.toIntArray()).beside(right.gather(rightRows.toIntArray()));
    }

    private @Nullable Batch endLeftBatch() {
      matches = null;
      if (!optional) {
        return null;
      }
      Batch unmatched = leftBatch.slice(nextOwed, leftBatch.size());
      Vector nulls = new ConstantVector(null, unmatched.size());
      return unmatched.beside(
          new Batch(rightSymbols, Collections.nCopies(rightSymbols.size(), nulls), nulls.size()));
    }
  }
}
