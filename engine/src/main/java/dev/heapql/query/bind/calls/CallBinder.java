package dev.heapql.query.bind.calls;

import dev.heapql.ErrorCode;
import dev.heapql.grammar.Expr;
import dev.heapql.grammar.NearMatches;
import dev.heapql.query.bind.Binder;
import dev.heapql.query.bind.Coercions;
import dev.heapql.query.bind.definitions.Definitions;
import dev.heapql.query.bind.definitions.HostFailure;
import dev.heapql.query.bind.names.NameBinder;
import dev.heapql.query.bind.names.NamedQuery;
import dev.heapql.query.bind.names.QuotedNames;
import dev.heapql.query.bind.queries.Grouping;
import dev.heapql.query.catalog.AggregateDef;
import dev.heapql.query.catalog.Catalog;
import dev.heapql.query.catalog.Doc;
import dev.heapql.query.catalog.FunctionDef;
import dev.heapql.query.catalog.SourceDef;
import dev.heapql.query.context.Context;
import dev.heapql.query.ir.Bound;
import dev.heapql.query.ir.Relation;
import dev.heapql.query.ir.ScalarFunction;
import dev.heapql.query.ir.Term;
import dev.heapql.query.types.Type;
import dev.heapql.work.Amounts;
import dev.heapql.work.QueryError;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides whether a call is a source, a function or an aggregate, and binds it. */
public final class CallBinder {
  private static final int MAX_EXPANSIONS = 32;

  /** The sources that, used as a value, are their only row, as a query in parentheses is. */
  private static final Set<String> ONE_VALUE = Set.of("object", "baseline");

  /** The calls that are bound here, and are in no catalog. */
  public static final Set<String> SPECIAL_FORMS = Set.of("eval", "describe");

  private final Binder binder;
  private final Context context;
  private final Definitions definitions;
  private final Catalog catalog;

  public CallBinder(Binder binder) {
    this.binder = binder;
    this.context = binder.context;
    this.definitions = binder.compilation.definitions;
    this.catalog = binder.compilation.catalog;
  }

  public Bound call(Expr.Call call) {
    Definitions.QueryFunction defined = definitions.function(call.name());
    if (defined != null) {
      return expand(defined, call);
    }
    Definitions.HostFunction host = definitions.hostFunction(call.name());
    if (host != null) {
      return callHost(host, call);
    }
    AggregateDef aggregate = catalog.aggregates().find(call.name());
    if (aggregate != null) {
      return aggregate(aggregate, checked(call, aggregate.doc()));
    }
    if (call.distinct()) {
      throw new QueryError(
          ErrorCode.INVALID_QUERY, call.span(), "'distinct' goes only in an aggregate");
    }
    SourceDef source = catalog.sources().find(call.name());
    if (source != null) {
      return source(source, checked(call, source.doc()));
    }
    FunctionDef function = catalog.functions().find(call.name());
    if (function != null && !call.arguments().isEmpty()) {
      return function(function, call);
    }
    if (call.name().equalsIgnoreCase("eval") && call.arguments().size() == 1) {
      // OQL needs it where its grammar takes no expression.
      return binder.bind(call.arguments().get(0));
    }
    boolean inQuery = !binder.scope.rows().isEmpty();
    return new MethodCalls(binder)
        .onCurrentRow(call)
        .filter(method -> inQuery)
        .map(binder::bind)
        .orElseGet(() -> function != null ? function(function, call) : property(call));
  }

  Term function(FunctionDef function, Expr.Call call) {
    BoundArguments arguments = new BoundArguments(binder, checked(call, function.doc()));
    return function.body().apply(arguments).named(function.doc().name(), arguments.constants());
  }

  /** Whether an expression has an aggregate over the rows of the query that it is in. */
  public boolean hasAggregate(Expr expr) {
    if (expr instanceof Expr.Call call
        && catalog.aggregates().find(call.name()) != null
        && !definitions.functionNames().contains(call.name().toLowerCase(Locale.ROOT))) {
      return call.arguments().isEmpty() || !givesRows(call.arguments().get(0));
    }
    return expr.operands().stream().anyMatch(this::hasAggregate);
  }

  /** Whether an expression is a query or names one, as far as can be told without binding it. */
  private boolean givesRows(Expr expr) {
    if (expr instanceof Expr.Call call) {
      Definitions.QueryFunction defined = definitions.function(call.name());
      Expr body = defined == null ? null : defined.definition().body();
      if (body == null) {
        return catalog.sources().find(call.name()) != null;
      }
      return body instanceof Expr.Call inner
          ? catalog.sources().find(inner.name()) != null
          : !(body instanceof Expr.Word) && givesRows(body);
    }
    if (expr instanceof Expr.With with) {
      return with.body() instanceof Expr.Word || givesRows(with.body());
    }
    if (expr instanceof Expr.Word word && NamedQuery.find(binder.scope, word) != null) {
      return !new NameBinder(binder).isReadFromRows(word);
    }
    if (expr instanceof Expr.Word word) {
      Definitions.Variable variable = definitions.variable(word.name());
      Bound named =
          binder
              .scope
              .arguments()
              .getOrDefault(word.name(), variable == null ? null : variable.value());
      boolean hidden =
          binder.scope.rows().stream()
              .anyMatch(
                  row -> word.name().equals(row.alias()) || row.type().column(word.name()) != null);
      return named != null && !(named instanceof Term) && !hidden;
    }
    if (expr instanceof Expr.Parenthesized inner && inner.query() instanceof Expr.Select select) {
      // As in SQL, a select in parentheses of its own is one value.
      return select.items().isEmpty();
    }
    return expr instanceof Expr.Select
        || expr instanceof Expr.SetOperation
        || expr instanceof Expr.Paths
        || expr instanceof Expr.Describe
        || expr instanceof Expr.OqlSource
        || expr instanceof Expr.Flatten;
  }

  private Bound source(SourceDef source, Expr.Call call) {
    Expr.Select lifted = source.filtersItself() ? liftClauses(call) : null;
    if (lifted != null) {
      return binder.bind(lifted);
    }
    Relation relation = source.body().apply(new BoundArguments(binder, call));
    boolean isOneValue = ONE_VALUE.contains(source.doc().name()) && call.arguments().size() == 1;
    return isOneValue ? relation : relation.asList();
  }

  /** Turns {@code f(X where c)} into {@code f(X) where c}, if the call has that form. */
  private static Expr.@Nullable Select liftClauses(Expr.Call call) {
    List<Expr> arguments = new ArrayList<>(call.arguments());
    int last = arguments.size() - 1;
    if (last < 0
        || !(arguments.get(last) instanceof Expr.Select select)
        || !select.items().isEmpty()
        || select.sources().size() != 1) {
      return null;
    }
    Expr.Source inner = select.sources().get(0);
    arguments.set(last, inner.rows());

    Expr.Call plain = new Expr.Call(call.name(), arguments, false, call.nameSpan(), call.span());
    return select.withSources(List.of(new Expr.Source(plain, inner.alias(), false, null)));
  }

  private Term aggregate(AggregateDef aggregate, Expr.Call call) {
    Expr argument = call.arguments().get(0);
    Grouping grouping = binder.scope.grouping();
    boolean countsRows = argument instanceof Expr.Star && aggregate.doc().name().equals("count");
    if (grouping != null && !givesRows(argument)) {
      Binder ofRows =
          binder.in(
              binder
                  .scope
                  .withGrouping(null)
                  .withWindows(null)
                  .withItems(binder.scope.items(), false));
      Term input = countsRows ? Term.TRUE : input(ofRows, argument, aggregate);
      return addTo(grouping, aggregate, call, input);
    }
    Bound rows = countsRows ? null : binder.bind(argument);
    if (rows == null || (rows instanceof Term term && term.type().kind() != Type.Kind.LIST)) {
      throw new QueryError(
          ErrorCode.TYPE_MISMATCH,
          call.span(),
          call.name() + "() needs rows to work on here",
          rows instanceof Term value && value.type().kind() == Type.Kind.ANY && value.isClosed()
              ? "For what a collection holds, write "
                  + call.name()
                  + "(elements("
                  + argument.span().text()
                  + "))."
              : "An aggregate goes in select, having or order by, or takes a query.");
    }
    return overQuery(aggregate, call, binder.relation(rows, argument.span()));
  }

  static Term input(Binder ofRows, Expr argument, AggregateDef aggregate) {
    new QuotedNames(ofRows).refuseFieldInQuotes(argument);
    Bound bound = ofRows.bind(argument);
    boolean wholeRow =
        bound instanceof Term term
            && term.type().row() != null
            && term.type().row().subject() == null;
    return wholeRow && aggregate.doc().name().equals("count")
        ? (Term) bound
        : new Coercions(ofRows).value(bound, argument.span());
  }

  private Term overQuery(AggregateDef aggregate, Expr.Call call, Relation rows) {
    boolean countsRows = aggregate.doc().name().equals("count") && !call.distinct();
    Term input =
        countsRows
            ? Term.TRUE
            : rows.read(Coercions.subject(rows.rowType(), call.arguments().get(0).span()));
    Grouping all = new Grouping(rows.plan());
    Term.Column result = addTo(all, aggregate, call, input);
    return new Term.Subquery(
        result.type(), Term.Subquery.Use.ONE_VALUE, all.plan(), result.symbol(), rows, call.span());
  }

  private Term.Column addTo(Grouping grouping, AggregateDef aggregate, Expr.Call call, Term input) {
    List<Term> arguments =
        Stream.concat(Stream.of(input), call.arguments().stream().skip(1).map(binder::value))
            .toList();
    return grouping.aggregate(
        call, arguments, () -> aggregate.body().apply(input, new BoundArguments(binder, call)));
  }

  private Bound expand(Definitions.QueryFunction function, Expr.Call call) {
    List<String> names = function.definition().parameters();
    checked(call, new Doc(call.name() + "(" + String.join(", ", names) + ")", "", ""));
    if (binder.scope.expansions() >= MAX_EXPANSIONS) {
      throw new QueryError(
          ErrorCode.LIMIT_EXCEEDED,
          call.span(),
          call.name()
              + "() calls itself, or functions call each other more than "
              + MAX_EXPANSIONS
              + " deep",
          "Only a property, made by 'define … on', may refer to itself.");
    }
    Map<String, Bound> arguments = new HashMap<>();
    for (int i = 0; i < names.size(); i++) {
      arguments.put(names.get(i), binder.bind(call.arguments().get(i)));
    }
    return binder
        .in(binder.scope.ofFunction(arguments, function.parameters()))
        .bind(function.definition().body());
  }

  private Term callHost(Definitions.HostFunction host, Expr.Call call) {
    context.keepToOneThread();
    List<Term> arguments = call.arguments().stream().map(binder::value).toList();
    Function<List<@Nullable Object>, @Nullable Object> body = host.in(context);
    ScalarFunction.Volatile function =
        given -> {
          try {
            return body.apply(Arrays.asList(given.clone()));
          } catch (HostFailure e) {
            throw e.at(call.span(), call.name());
          }
        };
    return Term.function(Type.ANY, call.name(), arguments, function);
  }

  /** Any built-in property may be written as a function of its object. */
  private Bound property(Expr.Call call) {
    String property = catalog.propertyReadBy(call.name());
    if (catalog.properties().find(property) != null) {
      Expr owner = checked(call, new Doc(call.name() + "(object)", "", "")).arguments().get(0);
      return binder.bind(new Expr.Member(owner, "@" + property, call.nameSpan(), call.span()));
    }
    if (call.name().equalsIgnoreCase("describe") && call.arguments().size() == 1) {
      return binder.bind(new Expr.Describe(call.arguments().get(0), call.span()));
    }
    if (catalog.windowFunctions().has(call.name())) {
      throw new QueryError(
          ErrorCode.INVALID_QUERY,
          call.span(),
          call.name() + "() needs a window",
          "Write " + call.span().text() + " over (order by …).");
    }
    List<String> known =
        Stream.of(
                catalog.sources().names(),
                catalog.functions().names(),
                catalog.aggregates().names(),
                definitions.functionNames())
            .flatMap(Collection::stream)
            .toList();
    throw new QueryError(
        ErrorCode.UNKNOWN_FUNCTION,
        call.nameSpan(),
        "there is no source or function '" + call.name() + "'",
        NearMatches.hint(call.name(), known));
  }

  /** The commas between the sources of a query were read as those between arguments. */
  private static boolean looksLikeJoin(Expr.Call call) {
    return call.arguments().stream().skip(1).anyMatch(Expr.Select.class::isInstance);
  }

  static Expr.Call checked(Expr.Call call, Doc doc) {
    if (!doc.accepts(call.arguments().size())) {
      throw new QueryError(
          ErrorCode.INVALID_ARGUMENT,
          call.span(),
          call.name()
              + "() does not take "
              + Amounts.count(call.arguments().size(), "argument", "arguments"),
          "It is written "
              + doc.signature()
              + "."
              + (looksLikeJoin(call)
                  ? " A query of several sources starts with 'select * from' here."
                  : ""));
    }
    return call;
  }
}
