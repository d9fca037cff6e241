package dev.heapql.query.bind;

import dev.heapql.ErrorCode;
import dev.heapql.grammar.Span;
import dev.heapql.query.bind.definitions.Definitions;
import dev.heapql.query.bind.members.Members;
import dev.heapql.query.bind.names.ClassResolver;
import dev.heapql.query.bind.names.MergedClasses;
import dev.heapql.query.catalog.Catalog;
import dev.heapql.query.context.Context;
import dev.heapql.query.exec.PlanRunner;
import dev.heapql.work.Job;
import dev.heapql.work.QueryError;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** What is shared while one statement is bound. */
public final class Compilation {
  /** Functions that call each other twice over can expand a short query without end. */
  private static final int MAX_NODES = 1_000_000;

  public final Context context;
  public final Definitions definitions;
  public final Catalog catalog;
  public final ClassResolver classes;
  public final MergedClasses merged;
  public final Members members;
  public final PlanRunner runner;

  private final AtomicLong nodes = new AtomicLong();

  /** The variable that the statement replaces, and so cannot be confused with anything. */
  private String replaced = "";

  public Compilation(Context context, Definitions definitions) {
    this.context = context;
    this.definitions = definitions;
    this.catalog = definitions.catalog();
    this.runner = new PlanRunner(context);
    this.merged = new MergedClasses(context);
    this.classes = new ClassResolver(context, merged);
    this.members = new Members(this);
    if (!context.values().hasRules()) {
      context.values().useRules(members.valueRules());
    }
  }

  /** A binder for expressions that stand alone. */
  public Binder binder(Map<String, @Nullable Object> parameters) {
    return new Binder(this, Scope.outermost(parameters));
  }

  public PlanRunner runner() {
    return runner;
  }

  public Members members() {
    return members;
  }

  /** Says that the statement is a {@code let} of this name. */
  public void replaces(String variable) {
    replaced = variable;
  }

  public boolean isVisibleVariable(String name) {
    return definitions.variable(name) != null && !name.equals(replaced);
  }

  public void countNodes(long more, @Nullable Span span) {
    long count = nodes.addAndGet(more);
    Job.checkpoint(count);
    if (count > MAX_NODES) {
      throw new QueryError(
          ErrorCode.LIMIT_EXCEEDED, span, "the query is too large once its functions are expanded");
    }
  }
}
