package dev.heapql.query.bind;

import dev.heapql.ErrorCode;
import dev.heapql.grammar.Expr;
import dev.heapql.grammar.NearMatches;
import dev.heapql.grammar.Span;
import dev.heapql.query.bind.calls.CallBinder;
import dev.heapql.query.bind.calls.MethodCalls;
import dev.heapql.query.bind.names.DottedNameBinder;
import dev.heapql.query.bind.names.EnumConstants;
import dev.heapql.query.bind.names.NameBinder;
import dev.heapql.query.bind.names.NamedQuery;
import dev.heapql.query.bind.names.QuotedNames;
import dev.heapql.query.bind.operators.InBinder;
import dev.heapql.query.bind.operators.OperatorBinder;
import dev.heapql.query.bind.queries.DescribeBinder;
import dev.heapql.query.bind.queries.Grouping;
import dev.heapql.query.bind.queries.OqlSourceBinder;
import dev.heapql.query.bind.queries.PathsBinder;
import dev.heapql.query.bind.queries.SelectBinder;
import dev.heapql.query.bind.queries.SetBinder;
import dev.heapql.query.bind.queries.SourcesBinder;
import dev.heapql.query.bind.queries.Windows;
import dev.heapql.query.builtin.functions.Contents;
import dev.heapql.query.builtin.functions.NumberFunctions;
import dev.heapql.query.builtin.functions.Slices;
import dev.heapql.query.catalog.Arguments;
import dev.heapql.query.context.Context;
import dev.heapql.query.ir.Bound;
import dev.heapql.query.ir.ClassPattern;
import dev.heapql.query.ir.Relation;
import dev.heapql.query.ir.Term;
import dev.heapql.query.types.Type;
import dev.heapql.work.QueryError;
import java.util.List;
import java.util.Set;

/** Binds expressions in one scope, handing each kind to the class that knows it. */
public final class Binder implements Expr.Visitor<Bound> {
  public final Compilation compilation;
  public final Context context;
  public final Scope scope;

  public Binder(Compilation compilation, Scope scope) {
    this.compilation = compilation;
    this.context = compilation.context;
    this.scope = scope;
  }

  public Binder in(Scope other) {
    return new Binder(compilation, other);
  }

  public Bound bind(Expr expr) {
    compilation.countNodes(1, expr.span());
    Grouping grouping = scope.grouping();
    boolean isKey = grouping != null && scope.itemsFirst() && grouping.repeatsKey(expr);
    return expr.accept(isKey ? in(scope.withItems(scope.items(), false)) : this);
  }

  /** Binds an expression as one value. */
  public Term value(Expr expr) {
    return new Coercions(this).value(bind(expr), expr.span());
  }

  /** Binds an expression as rows. A class stands for its instances, subclasses included. */
  public Relation relation(Expr expr) {
    return relation(bind(expr), expr.span());
  }

  public Relation relation(Bound bound, Span span) {
    return new Coercions(this).relation(bound, span);
  }

  /** Binds an expression that must be true or false. */
  public Term condition(Expr expr) {
    return new OperatorBinder(this).requireCondition(value(expr), expr.span());
  }

  public ClassPattern classes(Expr expr) {
    return new DottedNameBinder(this).classes(expr);
  }

  /** The columns that are shown for a relation. */
  public Output output(Relation relation) {
    return Output.of(this, relation);
  }

  /** The same columns, with rows that are computed each time that they are read. */
  public Arguments.Table table(Relation relation) {
    Output output = output(relation);
    return new Arguments.Table(
        context, output.names(), output.types(), compilation.runner.rows(output.table().plan()));
  }

  /** The names that may follow {@code owner} and a dot, in a query over some sources. */
  public List<String> namesIn(Expr owner) {
    boolean bare = owner instanceof Expr.Word word && word.name().equals("this");
    return bare
        ? new NameBinder(this).visibleNames()
        : new NameBinder(this).memberNames(bind(owner));
  }

  /** The enum constants or fixed words that a value can be, if it can be nothing else. */
  public List<String> wordsOf(Expr value) {
    return List.copyOf(new EnumConstants(context).closedSet(value(value).type()).orElse(Set.of()));
  }

  /** The binder for what a query on these sources can name. */
  public Binder within(List<Expr.Source> sources) {
    return in(new SourcesBinder(this, sources, /* counted= */ false).scope());
  }

  @Override
  public Bound literal(Expr.Literal node) {
    new QuotedNames(this).refuseParameterInQuotes(node);
    Type type =
        switch (node.unit()) {
          case NONE -> Type.ofValue(node.value());
          case HEX -> Type.ADDRESS;
          case BYTES -> Type.BYTES;
          case MILLISECONDS -> Type.MILLISECONDS;
        };
    return Term.constant(type, node.value());
  }

  @Override
  public Bound parameter(Expr.Parameter node) {
    if (!scope.parameters().containsKey(node.name())) {
      String near = NearMatches.hint(node.name(), scope.parameters().keySet());
      throw new QueryError(
          ErrorCode.MISSING_PARAMETER,
          node.span(),
          "the parameter $" + node.name() + " has no value",
          near);
    }
    Object value = scope.parameters().get(node.name());
    return Term.constant(Type.ofValue(value), value);
  }

  @Override
  public Bound word(Expr.Word node) {
    return new NameBinder(this).word(node, null);
  }

  @Override
  public Bound star(Expr.Star node) {
    throw new QueryError(
        ErrorCode.INVALID_QUERY, node.span(), "'*' stands only in 'select *' and 'count(*)'");
  }

  @Override
  public Bound member(Expr.Member node) {
    return new DottedNameBinder(this).member(node);
  }

  @Override
  public Bound index(Expr.Index node) {
    Term owner = value(node.owner());
    Term index = value(node.index());
    Contents contents = new Contents(context, node.span());
    return Term.function(
        Type.ANY, "element", List.of(owner, index), given -> contents.at(given[0], given[1]));
  }

  @Override
  public Bound slice(Expr.Slice node) {
    Term owner = value(node.owner());
    Term first = NumberFunctions.asNumber(value(node.first()), context, node.first().span());
    Term last = NumberFunctions.asNumber(value(node.last()), context, node.last().span());
    Slices slices = new Slices(context, node.owner().span());
    return Term.function(
        Type.LIST,
        "slice",
        List.of(owner, first, last),
        given -> slices.of(given[0], given[1], given[2]));
  }

  @Override
  public Bound call(Expr.Call node) {
    return new CallBinder(this).call(node);
  }

  @Override
  public Bound window(Expr.Window node) {
    return Windows.bind(this, node);
  }

  @Override
  public Bound methodCall(Expr.MethodCall node) {
    return new MethodCalls(this).bind(node);
  }

  @Override
  public Bound unary(Expr.Unary node) {
    return new OperatorBinder(this).unary(node);
  }

  @Override
  public Bound binary(Expr.Binary node) {
    return new OperatorBinder(this).binary(node);
  }

  @Override
  public Bound in(Expr.In node) {
    return new InBinder(this).in(node, /* selects= */ true);
  }

  @Override
  public Bound choice(Expr.Case node) {
    return new OperatorBinder(this).choice(node);
  }

  @Override
  public Bound parenthesized(Expr.Parenthesized node) {
    return bind(node.query());
  }

  @Override
  public Bound select(Expr.Select node) {
    return new SelectBinder(this, node).bind();
  }

  @Override
  public Bound setOperation(Expr.SetOperation node) {
    return new SetBinder(this).combine(node);
  }

  @Override
  public Bound flatten(Expr.Flatten node) {
    return new SetBinder(this).flatten(node);
  }

  @Override
  public Bound oqlSource(Expr.OqlSource node) {
    return new OqlSourceBinder(this, node).bind();
  }

  @Override
  public Bound paths(Expr.Paths node) {
    return new PathsBinder(this).bind(node);
  }

  @Override
  public Bound with(Expr.With node) {
    return NamedQuery.bindWith(this, node);
  }

  @Override
  public Bound describe(Expr.Describe node) {
    return new DescribeBinder(this).bind(node);
  }
}
