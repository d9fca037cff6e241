package dev.heapql.query.ir;

import dev.heapql.grammar.Expr;
import dev.heapql.model.classes.ClassSet;
import dev.heapql.query.types.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A tree of relational operators. Each gives its rows in an order that depends on nothing but the
 * dump and the plan.
 */
public sealed interface Plan {
  /** In place of a limit. */
  long ALL_ROWS = Long.MAX_VALUE;

  /** The columns of its rows. */
  List<Symbol> outputs();

  /** The same operator over other inputs and terms. */
  Plan map(UnaryOperator<Plan> inputs, UnaryOperator<Term> terms);

  <R> R accept(Visitor<R> visitor);

  /** For what must know every operator, so that a new one cannot be forgotten there. */
  interface Visitor<R> {
    R oneRow(OneRow plan);

    R instances(Instances plan);

    R shapeCounts(ShapeCounts plan);

    R references(References plan);

    R scan(Scan plan);

    R filter(Filter plan);

    R project(Project plan);

    R join(Join plan);

    R aggregate(Aggregate plan);

    R distinct(Distinct plan);

    R sort(Sort plan);

    R window(Window plan);

    R limit(Limit plan);

    R concat(Concat plan);

    R memoize(Memoize plan);
  }

  default List<Plan> inputs() {
    List<Plan> inputs = new ArrayList<>();
    Plan unused = map(input -> noted(input, inputs), term -> term);
    return inputs;
  }

  /** The terms of this operator alone. */
  default List<Term> terms() {
    List<Term> terms = new ArrayList<>();
    Plan unused = map(input -> input, term -> noted(term, terms));
    return terms;
  }

  /** These rows, but only those that meet some conditions, of which there may be none. */
  default Plan where(List<Term> conditions) {
    return conditions.isEmpty() ? this : new Filter(this, conditions);
  }

  private static <T> T noted(T item, List<T> items) {
    items.add(item);
    return item;
  }

  private static List<Term> mapped(List<Term> terms, UnaryOperator<Term> rewrite) {
    return terms.stream().map(rewrite).toList();
  }

  private static List<Symbol> both(List<Symbol> first, List<Symbol> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  /** One row without columns. */
  record OneRow() implements Plan {
    @Override
    public List<Symbol> outputs() {
      return List.of();
    }

    @Override
    public Plan map(UnaryOperator<Plan> inputs, UnaryOperator<Term> terms) {
      return this;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.oneRow(this);
    }
  }

  /** The objects of some classes that sources show, by address. */
  record Instances(Symbol object, ClassSet classes, String label) implements Plan {
    @Override
    public List<Symbol> outputs() {
      return List.of(object);
    }

    @Override
    public Plan map(UnaryOperator<Plan> inputs, UnaryOperator<Term> terms) {
      return this;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.instances(this);
    }
  }

  /**
   * Fewer rows that stand for the objects of its input: some objects, each with the count of those
   * of the same class and shallow size that it stands for. The first of each kind is among them.
   */
  record ShapeCounts(Plan input, Symbol object, Symbol count) implements Plan {
    @Override
    public List<Symbol> outputs() {
      return List.of(object, count);
    }

    @Override
    public Plan map(UnaryOperator<Plan> inputs, UnaryOperator<Term> terms) {
      return new ShapeCounts(inputs.apply(input), object, count);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.shapeCounts(this);
    }
  }

  /**
   * The references of objects, by source.
   *
   * @param from gives the NodeSet of sources. Without it, they are all that sources show
   * @param to gives the NodeSet of targets. Without it, any will do
   */
  record References(Map<Part, Symbol> columns, @Nullable Term from, @Nullable Term to)
      implements Plan {
    /** What there is to know of a reference. */
    public enum Part {
      SOURCE,
      FIELD,
      TARGET,
      STRENGTH
    }

    @Override
    public List<Symbol> outputs() {
      return List.copyOf(columns.values());
    }

    @Override
    public Plan map(UnaryOperator<Plan> inputs, UnaryOperator<Term> terms) {
      return new References(
          columns, from == null ? null : terms.apply(from), to == null ? null : terms.apply(to));
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.references(this);
    }
  }

  /**
   * The rows of any other source, each as one value.
   *
   * @param expectedRows how many there are, or {@link #UNKNOWN_ROWS}
   */
  record Scan(Symbol row, String label, RowSource source, List<Term> operands, long expectedRows)
      implements Plan {
    public static final long UNKNOWN_ROWS = -1;

    @Override
    public List<Symbol> outputs() {
      return List.of(row);
    }

    @Override
    public Plan map(UnaryOperator<Plan> inputs, UnaryOperator<Term> terms) {
      return new Scan(row, label, source, mapped(operands, terms), expectedRows);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.scan(this);
    }
  }

  /** The rows that meet all conditions. Each is tested only on the rows that met those before. */
  record Filter(Plan input, List<Term> conditions) implements Plan {
    @Override
    public List<Symbol> outputs() {
      return input.outputs();
    }

    @Override
    public Plan map(UnaryOperator<Plan> inputs, UnaryOperator<Term> terms) {
      return new Filter(inputs.apply(input), mapped(conditions, terms));
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.filter(this);
    }
  }

  /** A column, and what is computed for it. */
  record Assignment(Symbol symbol, Term value) {
    public Term.Column column() {
      return new Term.Column(value.type(), symbol);
    }

    /** Passes a column on as it is. */
    public static Assignment keeping(Symbol symbol) {
      return new Assignment(symbol, new Term.Column(Type.ANY, symbol));
    }
  }

  /** New columns, in place of the input's. */
  record Project(Plan input, List<Assignment> assignments) implements Plan {
    /** The input's columns, and some more. */
    public static Project adding(Plan input, List<Assignment> more) {
      Stream<Assignment> kept = input.outputs().stream().map(Assignment::keeping);
      return new Project(input, Stream.concat(kept, more.stream()).toList());
    }

    @Override
    public List<Symbol> outputs() {
      return assignments.stream().map(Assignment::symbol).toList();
    }

    @Override
    public Plan map(UnaryOperator<Plan> inputs, UnaryOperator<Term> terms) {
      return new Project(
          inputs.apply(input),
          assignments.stream()
              .map(each -> new Assignment(each.symbol(), terms.apply(each.value())))
              .toList());
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.project(this);
    }
  }

  /**
   * Each left row with each right row that the method finds for it, and that meets the conditions.
   * The join is <i>lateral</i> if the right side reads the left row.
   *
   * @param optional whether a left row without a match goes on with nulls: a left join
   */
  record Join(
      Plan left,
      Plan right,
      boolean optional,
      JoinMethod method,
      List<Term> conditions,
      List<Symbol> outputs)
      implements Plan {
    /** One that tries every pair, until a rule finds a better method. */
    public static Join of(Plan left, Plan right, boolean optional, List<Term> conditions) {
      return new Join(
          left,
          right,
          optional,
          new JoinMethod.Loop(),
          conditions,
          both(left.outputs(), right.outputs()));
    }

    public Join by(JoinMethod other, List<Term> remaining) {
      return new Join(left, right, optional, other, remaining, outputs);
    }

    public boolean isLateral() {
      return !Collections.disjoint(FreeSymbols.of(right), left.outputs());
    }

    @Override
    public Plan map(UnaryOperator<Plan> inputs, UnaryOperator<Term> terms) {
      return new Join(
          inputs.apply(left),
          inputs.apply(right),
          optional,
          method.map(terms),
          mapped(conditions, terms),
          outputs);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.join(this);
    }
  }

  /**
   * An aggregate of an {@link Aggregate}.
   *
   * @param mask a condition that a row must meet to count
   */
  record AggregateCall(Symbol symbol, Aggregation aggregation, Term mask) {
    public AggregateCall over(Term input, Term otherMask) {
      return new AggregateCall(symbol, aggregation.over(input), otherMask);
    }

    AggregateCall map(UnaryOperator<Term> terms) {
      return over(terms.apply(aggregation.input()), terms.apply(mask));
    }
  }

  /**
   * A row for each group, in the order of their first rows. Without keys there is always one.
   *
   * @param carried the columns that are taken from each group's first row. Whatever a query reads
   *     of its keys is computed from them again
   */
  record Aggregate(Plan input, List<Term> keys, List<Symbol> carried, List<AggregateCall> calls)
      implements Plan {
    @Override
    public List<Symbol> outputs() {
      return both(carried, calls.stream().map(AggregateCall::symbol).toList());
    }

    @Override
    public Plan map(UnaryOperator<Plan> inputs, UnaryOperator<Term> terms) {
      return new Aggregate(
          inputs.apply(input),
          mapped(keys, terms),
          carried,
          calls.stream().map(call -> call.map(terms)).toList());
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.aggregate(this);
    }
  }

  /**
   * The first row with each key.
   *
   * @param mark if there is one, all rows go on, and this column tells the first ones
   */
  record Distinct(Plan input, List<Term> keys, @Nullable Symbol mark) implements Plan {
    @Override
    public List<Symbol> outputs() {
      return mark == null ? input.outputs() : both(input.outputs(), List.of(mark));
    }

    @Override
    public Plan map(UnaryOperator<Plan> inputs, UnaryOperator<Term> terms) {
      return new Distinct(inputs.apply(input), mapped(keys, terms), mark);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.distinct(this);
    }
  }

  /** What to sort by. Nulls come last in either direction. */
  record SortKey(Term value, boolean descending) {
    SortKey map(UnaryOperator<Term> terms) {
      return new SortKey(terms.apply(value), descending);
    }
  }

  /** The rows in order, from an offset and up to a limit. Ties keep their order. */
  record Sort(Plan input, List<SortKey> keys, long offset, long limit, List<Symbol> outputs)
      implements Plan {
    public static Sort of(Plan input, List<SortKey> keys) {
      return new Sort(input, keys, 0, ALL_ROWS, input.outputs());
    }

    @Override
    public Plan map(UnaryOperator<Plan> inputs, UnaryOperator<Term> terms) {
      return new Sort(
          inputs.apply(input),
          keys.stream().map(key -> key.map(terms)).toList(),
          offset,
          limit,
          outputs);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.sort(this);
    }
  }

  /** A function of a {@link Window}. */
  record WindowCall(Symbol symbol, WindowFunction function, Expr.WindowFrame frame) {
    WindowCall map(UnaryOperator<Term> terms) {
      List<Term> arguments = mapped(function.arguments(), terms);
      return new WindowCall(
          symbol, new WindowFunction(arguments, function.result(), function.body()), frame);
    }
  }

  /**
   * Each row, with the results of some functions of its partition. Partitions come in the order of
   * their first rows, and each is sorted. Ties keep their order.
   *
   * @param carried the columns of the input that go on
   */
  record Window(
      Plan input,
      List<Term> partitionBy,
      List<SortKey> orderBy,
      List<Symbol> carried,
      List<WindowCall> calls)
      implements Plan {
    @Override
    public List<Symbol> outputs() {
      return both(carried, calls.stream().map(WindowCall::symbol).toList());
    }

    @Override
    public Plan map(UnaryOperator<Plan> inputs, UnaryOperator<Term> terms) {
      return new Window(
          inputs.apply(input),
          mapped(partitionBy, terms),
          orderBy.stream().map(key -> key.map(terms)).toList(),
          carried,
          calls.stream().map(call -> call.map(terms)).toList());
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.window(this);
    }
  }

  /** Skips some rows, and reads no further than so many more. */
  record Limit(Plan input, long offset, long limit) implements Plan {
    @Override
    public List<Symbol> outputs() {
      return input.outputs();
    }

    @Override
    public Plan map(UnaryOperator<Plan> inputs, UnaryOperator<Term> terms) {
      return new Limit(inputs.apply(input), offset, limit);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.limit(this);
    }
  }

  /** The rows of one plan after another's: {@code union all}. All have the same outputs. */
  record Concat(List<Plan> parts) implements Plan {
    @Override
    public List<Symbol> outputs() {
      return parts.get(0).outputs();
    }

    @Override
    public Plan map(UnaryOperator<Plan> inputs, UnaryOperator<Term> terms) {
      return new Concat(parts.stream().map(inputs).toList());
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.concat(this);
    }
  }

  /** Memoizes rows that are needed again and again, by the {@link Correlation} of their plan. */
  record Memoize(Plan input) implements Plan {
    @Override
    public List<Symbol> outputs() {
      return input.outputs();
    }

    @Override
    public Plan map(UnaryOperator<Plan> inputs, UnaryOperator<Term> terms) {
      return new Memoize(inputs.apply(input));
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.memoize(this);
    }
  }
}
