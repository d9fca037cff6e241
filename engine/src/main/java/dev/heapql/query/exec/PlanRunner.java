package dev.heapql.query.exec;

import dev.heapql.query.context.Context;
import dev.heapql.query.exec.flow.Batch;
import dev.heapql.query.exec.flow.Demand;
import dev.heapql.query.exec.flow.Frame;
import dev.heapql.query.exec.flow.Morsel;
import dev.heapql.query.exec.flow.Morsels;
import dev.heapql.query.exec.flow.Waves;
import dev.heapql.query.exec.terms.Evaluator;
import dev.heapql.query.ir.Plan;
import dev.heapql.query.ir.PlanPrinter;
import dev.heapql.query.ir.PropertyCall;
import dev.heapql.query.ir.Symbol;
import dev.heapql.query.ir.Term;
import dev.heapql.query.ir.Terms;
import dev.heapql.query.memory.Arena;
import dev.heapql.query.memory.MemoryBudget;
import dev.heapql.query.memory.MemoryLimits;
import dev.heapql.query.optimize.Optimizer;
import dev.heapql.query.rows.ClosableCursor;
import dev.heapql.query.types.Type;
import dev.heapql.query.vector.Vector;
import dev.heapql.work.Amounts;
import dev.heapql.work.Cancelled;
import dev.heapql.work.Lazy;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Optimizes, compiles and runs the plans and terms of one statement. It is the way into {@code
 * exec}.
 */
public final class PlanRunner {
  private final Context context;
  private final Lazy<Optimizer> optimizer;
  private final Lazy<MemoryBudget> budget;

  /** The body of a defined property, compiled. */
  public interface Body {
    /** Its value for some objects. With a call, there is just one. */
    Vector evaluate(Vector objects, @Nullable PropertyCall call);
  }

  public PlanRunner(Context context) {
    this.context = context;
    this.optimizer = new Lazy<>(() -> new Optimizer(context, context.tuning().disabledRules()));
    this.budget =
        new Lazy<>(() -> new MemoryBudget(context.tuning().memoryBytes(), context::scratch));
  }

  /**
   * The rows of a plan, with the columns in the order of its outputs. Each reading runs it anew.
   */
  public Iterable<Batch> batches(Plan plan) {
    return () -> new Reading(optimizer.get().optimize(plan, plan.outputs()), plan.outputs(), null);
  }

  /** The same rows, each as an array. */
  public Iterable<Object[]> rows(Plan plan) {
    return Batch.rowsOf(batches(plan));
  }

  /** The value of a term that reads no row. */
  public @Nullable Object evaluate(Term term) {
    if (term.isConstant()) {
      return term.constantValue();
    }
    Term optimized = Terms.hasSubquery(term) ? optimizer.get().optimize(term) : term;
    try (Arena arena = new Arena(budget.get())) {
      Run run = new Run(context, arena, null);
      return run.terms().compile(optimized).evaluate(Batch.ONE_ROW, run.frame()).get(0);
    } finally {
      budget.get().trim();
    }
  }

  /** The term as a constant, if all its operands are. */
  public Term folded(Term term) {
    return term.operands().stream().allMatch(Term::isConstant)
        ? Term.constant(term.type(), evaluate(term))
        : term;
  }

  /** Compiles a term over one column. What it computes once stays for as long as the body does. */
  public Body compile(Term body, Symbol object) {
    Run run = new Run(context, new Arena(budget.get()), null);
    Evaluator evaluator = run.terms().compile(optimizer.get().optimize(body));
    return (objects, call) ->
        evaluator.evaluate(Batch.of(object, objects), Frame.outermost(run.arena(), call));
  }

  /** The lines of {@code explain}. To analyze is to run the plan, and add what each part did. */
  public List<String> explain(Plan plan, boolean analyze) {
    Plan optimized = optimizer.get().optimize(plan, plan.outputs());
    Profile profile = new Profile();
    if (analyze) {
      new Reading(optimized, plan.outputs(), profile).forEachRemaining(batch -> {});
    }
    List<String> lines = new ArrayList<>(PlanPrinter.print(optimized, context, profile::describe));
    if (budget.get().spilledBytes() > 0) {
      lines.add("spilled " + Amounts.bytes(budget.get().spilledBytes()) + " to scratch files");
    }
    return lines;
  }

  /** One run of a plan. Its resources go back at its end, when it fails, or when it is closed. */
  private final class Reading extends ClosableCursor<Batch> {
    private final Arena arena = new Arena(budget.get());
    private final Lazy<Morsel> batches;
    private @Nullable RuntimeException failure;
    private boolean isClosed;

    Reading(Plan plan, List<Symbol> columns, @Nullable Profile profile) {
      this.batches = new Lazy<>(() -> open(plan, columns, new Run(context, arena, profile)));
    }

    @Override
    protected boolean advance() {
      if (failure != null) {
        throw failure;
      }
      if (isClosed) {
        throw new Cancelled();
      }
      Batch batch = null;
      try {
        batch = batches.get().next();
        return batch != null && emit(batch);
      } catch (RuntimeException e) {
        failure = e;
        throw e;
      } catch (OutOfMemoryError e) {
        failure = MemoryLimits.exhausted();
        throw e;
      } finally {
        if (batch == null) {
          release();
        }
      }
    }

    @Override
    public void close() {
      isClosed = true;
      release();
    }

    private void release() {
      arena.close();
      budget.get().trim();
    }

    /** Traces are large, and a reader may stop at the first, so they are not made far ahead. */
    private Morsel open(Plan plan, List<Symbol> columns, Run run) {
      Morsels rows =
          run.compileSubplan(plan, Demand.STREAM)
              .open(run.frame())
              .map(morsel -> new ResultMorsel(morsel, columns));
      return plan.terms().stream().anyMatch(term -> term.type().kind() == Type.Kind.PATH)
          ? rows.sequential()
          : Waves.result(rows, run.frame(), context);
    }
  }
}
