package dev.heapql.grammar;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An expression or a query. Either can stand for the other, so they share one tree. */
public sealed interface Expr {
  Span span();

  <R> R accept(Visitor<R> visitor);

  /** The expressions that this one is computed from. A query keeps its own to itself. */
  default List<Expr> operands() {
    return List.of();
  }

  /** The text {@code a.b.c}, if this is nothing but words and dots. */
  default @Nullable String dottedName() {
    return null;
  }

  /** What to do for each kind of node. */
  interface Visitor<R> {
    R literal(Literal node);

    R parameter(Parameter node);

    R word(Word node);

    R star(Star node);

    R member(Member node);

    R index(Index node);

    R slice(Slice node);

    R call(Call node);

    R window(Window node);

    R methodCall(MethodCall node);

    R unary(Unary node);

    R binary(Binary node);

    R in(In node);

    R choice(Case node);

    R parenthesized(Parenthesized node);

    R select(Select node);

    R setOperation(SetOperation node);

    R flatten(Flatten node);

    R oqlSource(OqlSource node);

    R paths(Paths node);

    R with(With node);

    R describe(Describe node);
  }

  /** How a number was written. */
  enum Unit {
    NONE,
    HEX,
    BYTES,
    MILLISECONDS
  }

  enum SetOperator {
    UNION,
    UNION_ALL,
    /** A union in OQL's form. MAT would keep its duplicates, and SQL would drop them. */
    OQL_UNION,
    INTERSECT,
    EXCEPT
  }

  /** The rows of its partition that an aggregate over a window takes in. */
  enum WindowFrame {
    /** From the first to the last that sorts as the current one does. It is the default. */
    THROUGH_PEERS,
    THROUGH_CURRENT_ROW,
    WHOLE_PARTITION
  }

  record Item(Expr value, @Nullable String alias) {}

  /**
   * One of a query's sources.
   *
   * @param optional whether it is the right side of a left join
   * @param followsFrom whether the word {@code from} stands before the sources, as in OQL
   */
  record Source(
      Expr rows, @Nullable String alias, boolean optional, @Nullable Expr on, boolean followsFrom) {
    public Source(Expr rows, @Nullable String alias, boolean optional, @Nullable Expr on) {
      this(rows, alias, optional, on, false);
    }

    Source afterFrom(Expr meant) {
      return new Source(meant, alias, optional, on, true);
    }
  }

  record SortKey(Expr value, boolean descending) {}

  /** {@code name as (query)}, in a {@link With}. */
  record Named(String name, Expr query) {}

  /** A null, Boolean, Long, Double or String. */
  record Literal(@Nullable Object value, Unit unit, Span span) implements Expr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.literal(this);
    }
  }

  /** {@code $name}. */
  record Parameter(String name, Span span) implements Expr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.parameter(this);
    }
  }

  /** A bare word. {@code @name}, {@code #3} and {@code byte[]} keep their marks in the name. */
  record Word(String name, Span span) implements Expr {
    @Override
    public String dottedName() {
      return name;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.word(this);
    }
  }

  /** The {@code *} of {@code select *} and {@code count(*)}, or an argument that was left out. */
  record Star(Span span) implements Expr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.star(this);
    }
  }

  /** What follows a dot: {@code name}, {@code @name}, {@code Base::name} or {@code *}. */
  record Member(Expr owner, String name, Span nameSpan, Span span) implements Expr {
    @Override
    public @Nullable String dottedName() {
      String prefix = owner.dottedName();
      return prefix == null ? null : prefix + "." + name;
    }

    @Override
    public List<Expr> operands() {
      return List.of(owner);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.member(this);
    }
  }

  /** {@code owner[index]}. */
  record Index(Expr owner, Expr index, Span span) implements Expr {
    @Override
    public List<Expr> operands() {
      return List.of(owner, index);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.index(this);
    }
  }

  /** {@code owner[first:last]}, as in OQL. */
  record Slice(Expr owner, Expr first, Expr last, Span span) implements Expr {
    @Override
    public List<Expr> operands() {
      return List.of(owner, first, last);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.slice(this);
    }
  }

  /** A source, function or aggregate. {@code f(from A to B)} has the arguments A and B. */
  record Call(String name, List<Expr> arguments, boolean distinct, Span nameSpan, Span span)
      implements Expr {
    @Override
    public List<Expr> operands() {
      return arguments;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.call(this);
    }
  }

  /** {@code function(…) over (partition by … order by … frame)}. */
  record Window(
      Call function, List<Expr> partitionBy, List<SortKey> orderBy, WindowFrame frame, Span span)
      implements Expr {
    /** The call is not among them: {@code sum(x) over ()} is no aggregate of the query's rows. */
    @Override
    public List<Expr> operands() {
      return Stream.of(
              function.arguments().stream(),
              partitionBy.stream(),
              orderBy.stream().map(SortKey::value))
          .flatMap(part -> part)
          .toList();
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.window(this);
    }
  }

  /** {@code owner.name(…)}, as in pasted OQL. */
  record MethodCall(Expr owner, String name, List<Expr> arguments, Span nameSpan, Span span)
      implements Expr {
    @Override
    public List<Expr> operands() {
      return Stream.concat(Stream.of(owner), arguments.stream()).toList();
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.methodCall(this);
    }
  }

  record Unary(Operator operator, Expr operand, Span span) implements Expr {
    @Override
    public List<Expr> operands() {
      return List.of(operand);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.unary(this);
    }
  }

  record Binary(Operator operator, Expr left, Expr right, Span span) implements Expr {
    @Override
    public List<Expr> operands() {
      return List.of(left, right);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.binary(this);
    }
  }

  /** Each candidate may be a value or a set. */
  record In(Expr subject, List<Expr> candidates, Span span) implements Expr {
    @Override
    public List<Expr> operands() {
      return Stream.concat(Stream.of(subject), candidates.stream()).toList();
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.in(this);
    }
  }

  record Case(List<Expr> conditions, List<Expr> results, @Nullable Expr otherwise, Span span)
      implements Expr {
    @Override
    public List<Expr> operands() {
      return Stream.of(conditions.stream(), results.stream(), Stream.ofNullable(otherwise))
          .flatMap(part -> part)
          .toList();
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.choice(this);
    }
  }

  /** A query that is closed off, so that no clause around it becomes one of its own. */
  record Parenthesized(Expr query, Span span) implements Expr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.parenthesized(this);
    }
  }

  /** A query. Without the word {@code select} it has no items. */
  record Select(
      boolean distinct,
      List<Item> items,
      List<Source> sources,
      @Nullable Expr where,
      List<Expr> groupBy,
      @Nullable Expr having,
      @Nullable Expr qualify,
      List<SortKey> orderBy,
      @Nullable Expr limit,
      @Nullable Expr offset,
      Span span)
      implements Expr {

    /** All the rows of one source. */
    public static Select of(Expr rows) {
      List<Source> sources = List.of(new Source(rows, null, false, null));
      return new Select(
          false,
          List.of(),
          sources,
          null,
          List.of(),
          null,
          null,
          List.of(),
          null,
          null,
          rows.span());
    }

    public Select filtered(@Nullable Expr condition) {
      return new Select(
          distinct, items, sources, condition, groupBy, having, qualify, orderBy, limit, offset,
          span);
    }

    public Select withSources(List<Source> replaced) {
      return new Select(
          distinct, items, replaced, where, groupBy, having, qualify, orderBy, limit, offset, span);
    }

    Select ordered(List<SortKey> keys, @Nullable Expr most, @Nullable Expr skipped, Span whole) {
      return new Select(
          distinct, items, sources, where, groupBy, having, qualify, keys, most, skipped, whole);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.select(this);
    }
  }

  /** {@code with a as (…), b as (…) body}. Each query sees the names before its own. */
  record With(List<Named> names, Expr body, Span span) implements Expr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.with(this);
    }
  }

  /** {@code describe subject}, of a class, a source or a query. */
  record Describe(Expr subject, Span span) implements Expr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.describe(this);
    }
  }

  record SetOperation(SetOperator operator, Expr left, Expr right, Span span) implements Expr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.setOperation(this);
    }
  }

  /** OQL's {@code select objects}: the objects in a query's cells, as rows. */
  record Flatten(Select query, boolean distinct, Span span) implements Expr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.flatten(this);
    }
  }

  /**
   * OQL's {@code from [objects] [instanceof] terms}.
   *
   * @param terms some numbers, or one of anything else
   */
  record OqlSource(List<Expr> terms, boolean objects, boolean subclasses, Span span)
      implements Expr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.oqlSource(this);
    }
  }

  record Paths(
      boolean all,
      @Nullable Expr from,
      Expr to,
      List<Expr> via,
      List<Expr> avoiding,
      @Nullable Word through,
      Span span)
      implements Expr {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.paths(this);
    }
  }
}
