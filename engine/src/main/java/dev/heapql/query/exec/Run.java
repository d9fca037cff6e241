package dev.heapql.query.exec;

import dev.heapql.query.context.Context;
import dev.heapql.query.exec.flow.Demand;
import dev.heapql.query.exec.flow.Frame;
import dev.heapql.query.exec.terms.TermCompiler;
import dev.heapql.query.ir.FreeSymbols;
import dev.heapql.query.ir.Plan;
import dev.heapql.query.memory.Arena;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One execution of a statement: what its operators and evaluators share. */
public final class Run {
  private final Context context;
  private final Arena arena;
  private final Frame frame;
  private final @Nullable Profile profile;
  private final TermCompiler terms = new TermCompiler(this);

  Run(Context context, Arena arena, @Nullable Profile profile) {
    this.context = context;
    this.arena = arena;
    this.frame = Frame.outermost(arena, null);
    this.profile = profile;
  }

  public Context context() {
    return context;
  }

  /** For what is computed once, and kept until the run ends. */
  Arena arena() {
    return arena;
  }

  /** The frame in which that is computed. */
  public Frame frame() {
    return frame;
  }

  public TermCompiler terms() {
    return terms;
  }

  /** Compiles a plan that runs again for each outer row if it is correlated, and else once. */
  public PhysicalOperator compileSubplan(Plan plan, Demand demand) {
    return new PlanCompiler(this, !FreeSymbols.of(plan).isEmpty()).compile(plan, demand);
  }

  /** What counts the rows and the time of an operator, if they are wanted. */
  public Optional<Profile.Meter> meterOf(Plan plan) {
    return Optional.ofNullable(profile).map(known -> known.meterOf(plan));
  }
}
