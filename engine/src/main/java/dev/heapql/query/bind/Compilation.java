package dev.heapql.query.bind;

import dev.heapql.ErrorCode;
import dev.heapql.grammar.Span;
import dev.heapql.query.plan.Context;
import dev.heapql.query.plan.Relation;
import dev.heapql.work.Job;
import dev.heapql.work.QueryError;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** What is shared while one statement is bound. */
public final class Compilation {
  /** Functions that call each other twice over can expand a short query without end. */
  private static final int MAX_NODES = 1_000_000;

  final Context context;
  final Definitions definitions;
  final ClassResolver classes;
  final MergedClasses merged;
  final Members members;
  final FieldRoutes routes = new FieldRoutes();

  // Slot 0 is for the object of a defined property. Those are bound late, by any thread.
  private final AtomicInteger nextSlot = new AtomicInteger(1);
  private final AtomicInteger nodes = new AtomicInteger();

  /** The subqueries of the expressions bound so far, until an operator claims them for its plan. */
  private final List<Relation> subqueries = Collections.synchronizedList(new ArrayList<>());

  /** The variable that the statement replaces, and so cannot be confused with anything. */
  private String replaced = "";

  public Compilation(Context context, Definitions definitions) {
    this.context = context;
    this.definitions = definitions;
    this.merged = new MergedClasses(context);
    this.classes = new ClassResolver(context, merged);
    this.members = new Members(this);
  }

  /** A binder for expressions that stand alone. */
  public Binder binder(Map<String, @Nullable Object> parameters) {
    return new Binder(this, Scope.outermost(parameters));
  }

  public Members members() {
    return members;
  }

  /** Says that the statement is a {@code let} of this name. */
  public void replaces(String variable) {
    replaced = variable;
  }

  boolean isVisibleVariable(String name) {
    return definitions.variable(name) != null && !name.equals(replaced);
  }

  int newSlot() {
    return nextSlot.getAndIncrement();
  }

  void countNode(Span span) {
    int count = nodes.incrementAndGet();
    Job.checkpoint(count);
    if (count > MAX_NODES) {
      throw new QueryError(
          ErrorCode.LIMIT_EXCEEDED, span, "the query is too large once its functions are expanded");
    }
  }

  void addSubquery(Relation relation) {
    subqueries.add(relation);
  }

  public int subqueryCount() {
    return subqueries.size();
  }

  /** Removes and returns the subqueries that were added since there were so many. */
  public List<Relation> takeSubqueries(int since) {
    synchronized (subqueries) {
      List<Relation> added =
          subqueries.subList(Math.min(since, subqueries.size()), subqueries.size());
      List<Relation> taken = List.copyOf(added);
      added.clear();
      return taken;
    }
  }
}
