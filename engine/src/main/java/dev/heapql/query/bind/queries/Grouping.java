package dev.heapql.query.bind.queries;

import dev.heapql.ErrorCode;
import dev.heapql.grammar.Expr;
import dev.heapql.grammar.Span;
import dev.heapql.query.bind.Binder;
import dev.heapql.query.bind.Coercions;
import dev.heapql.query.ir.Aggregation;
import dev.heapql.query.ir.Bound;
import dev.heapql.query.ir.Plan;
import dev.heapql.query.ir.Symbol;
import dev.heapql.query.ir.Term;
import dev.heapql.query.ir.Terms;
import dev.heapql.query.types.Type;
import dev.heapql.work.QueryError;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The groups of one query: what its clauses may refer to, and the aggregates that they ask for. */
public final class Grouping {
  private final Plan input;
  private final List<Term> keys;

  /** What is the same in all rows of a group. So is anything that is computed from it alone. */
  private final List<Term> determined;

  private final Set<String> keysAsWritten = new HashSet<>();
  private final List<Use> uses = new ArrayList<>();

  /**
   * An aggregate of the query.
   *
   * @param written the call over its bound arguments, by which a repeat is recognized
   */
  private record Use(Term written, boolean distinct, Plan.AggregateCall call) {}

  /** All rows as one group. */
  public Grouping(Plan input) {
    this.input = input;
    this.keys = new ArrayList<>();
    this.determined = new ArrayList<>();
  }

  /** Adds a key. A source's alias stands for its whole row, and not only for its subject. */
  void addKey(Expr written, Binder ofRows) {
    Bound bound = ofRows.bind(written);
    Term key = new Coercions(ofRows).value(bound, written.span());
    keys.add(key);
    keysAsWritten.add(spellingOf(written));
    determined.add(key);
    if (bound instanceof Term.Tuple tuple) {
      determined.addAll(tuple.operands());
    } else if (bound instanceof Term row) {
      determined.add(row);
    }
  }

  /**
   * Whether an expression repeats a key. It then means that key, even where an alias of the select
   * list has taken over a name in it.
   */
  public boolean repeatsKey(Expr expr) {
    return !(expr instanceof Expr.Word) && keysAsWritten.contains(spellingOf(expr));
  }

  /** The result of an aggregate, which is computed once however often it is written. */
  public Term.Column aggregate(Expr.Call call, List<Term> arguments, Supplier<Aggregation> bind) {
    // Two calls that differ in their text are kept apart, which at worst computes one twice.
    String identity = call.name().toLowerCase(Locale.ROOT) + " " + call.span().text();
    Term written = Term.function(Type.ANY, identity, arguments, given -> null);
    Use use =
        uses.stream()
            .filter(known -> known.distinct() == call.distinct())
            .filter(known -> Terms.areSame(known.written(), written))
            .findFirst()
            .orElse(null);
    if (use == null) {
      Symbol result = new Symbol(call.span().text());
      use =
          new Use(written, call.distinct(), new Plan.AggregateCall(result, bind.get(), Term.TRUE));
      uses.add(use);
    }
    return new Term.Column(use.call().aggregation().result(), use.call().symbol());
  }

  /** The term, unless it reads more of a group's rows than its keys determine. */
  Term requireGrouped(Term term, Span span) {
    if (!isGrouped(term)) {
      throw new QueryError(
          ErrorCode.INVALID_QUERY,
          span,
          "this differs among the rows of a group",
          "Add it to 'group by', or put it in an aggregate such as max(…).");
    }
    return term;
  }

  /**
   * The groups. For a distinct aggregate, the first row with each value in each group is marked.
   */
  public Plan plan() {
    Plan rows = input;
    List<Plan.AggregateCall> calls = new ArrayList<>();
    for (Use use : uses) {
      Plan.AggregateCall call = use.call();
      if (use.distinct()) {
        Plan.Assignment value =
            new Plan.Assignment(new Symbol("value"), call.aggregation().input());
        // Unless another aggregate needs them, the other rows can go at once.
        Symbol isFirst = uses.size() == 1 ? null : new Symbol("first");
        List<Term> both = Stream.concat(keys.stream(), Stream.of(value.column())).toList();
        rows = new Plan.Distinct(Plan.Project.adding(rows, List.of(value)), both, isFirst);
        call =
            call.over(
                value.column(),
                isFirst == null ? Term.TRUE : new Term.Column(Type.BOOLEAN, isFirst));
      }
      calls.add(call);
    }
    return new Plan.Aggregate(rows, keys, keys.isEmpty() ? List.of() : input.outputs(), calls);
  }

  private boolean isGrouped(Term term) {
    if (determined.stream().anyMatch(key -> Terms.areSame(key, term))) {
      return true;
    }
    if (term instanceof Term.Column column) {
      return !input.outputs().contains(column.symbol());
    }
    return term instanceof Term.Subquery subquery
        ? subquery.isClosed() || isGrouped(subquery.plan())
        : term.operands().stream().allMatch(this::isGrouped);
  }

  private boolean isGrouped(Plan plan) {
    return plan.terms().stream().allMatch(this::isGrouped)
        && plan.inputs().stream().allMatch(this::isGrouped);
  }

  private static String spellingOf(Expr expr) {
    return expr.span().text().replaceAll("\\s+", "");
  }
}
