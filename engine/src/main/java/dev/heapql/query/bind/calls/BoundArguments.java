package dev.heapql.query.bind.calls;

import static java.util.Objects.requireNonNull;

import dev.heapql.ErrorCode;
import dev.heapql.grammar.Expr;
import dev.heapql.grammar.Span;
import dev.heapql.graph.NodeSet;
import dev.heapql.query.bind.Binder;
import dev.heapql.query.bind.Coercions;
import dev.heapql.query.bind.Compilation;
import dev.heapql.query.bind.definitions.QueryRules;
import dev.heapql.query.bind.fleet.EachSource;
import dev.heapql.query.bind.fleet.FleetQuery;
import dev.heapql.query.bind.fleet.SeriesSearch;
import dev.heapql.query.bind.names.EnumConstants;
import dev.heapql.query.bind.names.NamedQuery;
import dev.heapql.query.bind.names.UnknownName;
import dev.heapql.query.bind.operators.LostNames;
import dev.heapql.query.bind.queries.EdgeSets;
import dev.heapql.query.builtin.functions.Contents;
import dev.heapql.query.builtin.functions.NumberFunctions;
import dev.heapql.query.catalog.Arguments;
import dev.heapql.query.catalog.DefinedProperty;
import dev.heapql.query.catalog.DumpSeries;
import dev.heapql.query.catalog.QueryRule;
import dev.heapql.query.context.Context;
import dev.heapql.query.ir.Bound;
import dev.heapql.query.ir.ClassPattern;
import dev.heapql.query.ir.Operands;
import dev.heapql.query.ir.Relation;
import dev.heapql.query.ir.RowSource;
import dev.heapql.query.ir.Term;
import dev.heapql.query.ir.Terms;
import dev.heapql.query.types.RowType;
import dev.heapql.query.types.Type;
import dev.heapql.work.QueryError;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Binds the arguments of a call as a built-in asks for them, and collects the operands of a source.
 */
final class BoundArguments implements Arguments {
  private final Binder binder;
  private final Coercions coercions;
  private final Expr.Call call;
  private final Map<Integer, Bound> bound = new HashMap<>();
  private final List<Term> operands = new ArrayList<>();
  private final List<Term> constants = new ArrayList<>();
  private @Nullable RowType rowType;

  BoundArguments(Binder binder, Expr.Call call) {
    this.binder = binder;
    this.coercions = new Coercions(binder);
    this.call = call;
  }

  /** The arguments that the body took as constants, and so built into its function. */
  List<Term> constants() {
    return constants;
  }

  @Override
  public Context context() {
    return binder.context;
  }

  @Override
  public int count() {
    return call.arguments().size();
  }

  @Override
  public boolean has(int index) {
    return index < count() && !(expr(index) instanceof Expr.Star);
  }

  @Override
  public Span span(int index) {
    return expr(index).span();
  }

  @Override
  public Span span() {
    return call.span();
  }

  @Override
  public Term value(int index) {
    Bound argument = bind(index);
    boolean oneRow =
        argument instanceof Relation relation
            && relation.isList()
            && call.name().equalsIgnoreCase("object");
    Term value = coercions.value(oneRow ? ((Relation) argument).asSingle() : argument, span(index));
    return LostNames.doubted(value, context());
  }

  @Override
  public Optional<Term> valueIfKnown(int index) {
    try {
      return Optional.of(value(index));
    } catch (UnknownName e) {
      return Optional.empty();
    }
  }

  @Override
  public Term number(int index) {
    return NumberFunctions.asNumber(value(index), context(), span(index));
  }

  @Override
  public String constantText(int index) {
    if (value(index).constantValue() instanceof String text) {
      constants.add(Term.constant(Type.TEXT, text));
      return text;
    }
    throw new QueryError(
        ErrorCode.INVALID_ARGUMENT, span(index), "a quoted text or a parameter is needed here");
  }

  @Override
  public <E extends Enum<E>> E word(int index, Class<E> words) {
    Type type = Type.oneOf(words.getEnumConstants());
    boolean bare =
        expr(index) instanceof Expr.Word word && !binder.scope.arguments().containsKey(word.name());
    String text = bare ? requireNonNull(expr(index).dottedName()) : constantText(index);
    return Enum.valueOf(
        words,
        EnumConstants.pick(text, type.words())
            .orElseThrow(
                () ->
                    EnumConstants.notAmong(text, new LinkedHashSet<>(type.words()), span(index))));
  }

  @Override
  public ClassPattern classes(int index) {
    return binder.classes(expr(index));
  }

  @Override
  public ClassPattern instantiable(int index) {
    ClassPattern pattern = classes(index);
    binder.compilation.classes.requireInstantiable(pattern, span(index));
    return pattern;
  }

  @Override
  public Term isEmpty(int index) {
    Relation rows =
        bind(index) instanceof Term term && term.type().row() == null
            ? contentsOf(term, span(index))
            : coercions.relation(bind(index), span(index));
    return rows.subquery(Term.Subquery.Use.EMPTY, Type.BOOLEAN, Term.TRUE, span(index));
  }

  @Override
  public Table onBaseline(int index) {
    Context earlier = context().baseline();
    Binder there =
        new Compilation(earlier, binder.compilation.definitions.withoutVariables())
            .binder(binder.scope.parameters());
    return there.table(NamedQuery.redeclare(binder.scope, there).relation(expr(index)));
  }

  @Override
  public RowSource onEachDump(int index) {
    EachSource source = new EachSource(new FleetQuery(binder, expr(index)), binder);
    returns(source.rowType());
    return source;
  }

  @Override
  public DumpSeries series() {
    return new SeriesSearch(binder.compilation.definitions.fleet(), context());
  }

  @Override
  public Function<Operands, @Nullable Object> operand(Term term) {
    int index = operands.size();
    operands.add(term);
    return values -> values.get(index);
  }

  @Override
  public Term objectSet(int index) {
    return coercions.objectSet(bind(index), span(index));
  }

  @Override
  public Function<Operands, NodeSet> objects(int index) {
    return operand(objectSet(index), NodeSet.class);
  }

  @Override
  public Function<Operands, Iterable<?>> each(int index) {
    return bind(index) instanceof Term
        ? operand(value(index)).andThen(Collections::singletonList)
        : subjects(index);
  }

  @Override
  public Function<Operands, Iterable<?>> objectsOrClasses(int index) {
    return bind(index) instanceof ClassPattern pattern
        ? values -> pattern.named().list()
        : subjects(index);
  }

  @Override
  public Type typeOf(int index) {
    if (bind(index) instanceof Term term) {
      return coercions.value(term, span(index)).type();
    }
    return Coercions.subject(coercions.relation(bind(index), span(index)).rowType(), span(index))
        .type();
  }

  @Override
  public Function<Operands, NodeSet> edges(int index) {
    Term edges =
        new EdgeSets(binder)
            .find(expr(index), () -> bind(index))
            .orElseThrow(
                () ->
                    new QueryError(
                        ErrorCode.TYPE_MISMATCH,
                        span(index),
                        "references are needed here",
                        "Give a Class.field, or a query of references() or cuts(). For objects, use retained(…)."));
    return operand(edges, NodeSet.class);
  }

  @Override
  public Term column(int index, String name) {
    RowType row = bind(index) instanceof Term term ? term.type().row() : null;
    RowType.Column column = row == null ? null : row.column(name);
    return column == null ? value(index) : Term.field((Term) bind(index), column);
  }

  @Override
  public DefinedProperty defined(String name) {
    return binder.compilation.members.defined(name);
  }

  @Override
  public List<QueryRule> rules(String prefix) {
    return new QueryRules(binder.compilation).startingWith(prefix);
  }

  @Override
  public DefinedProperty definedForColumn(String name) {
    return binder.compilation.members.definedAsSpelt(name);
  }

  @Override
  public void returns(RowType rows) {
    rowType = rows;
  }

  @Override
  public Relation scan(RowSource source, Function<Context, RowType> usualType) {
    String written =
        call.arguments().stream()
            .map(argument -> argument.span().text())
            .collect(Collectors.joining(", ", "(", ")"));
    String label =
        call.name().toLowerCase(Locale.ROOT)
            + (operands.stream().anyMatch(Terms::hasSubquery) ? "" : written);
    return Relation.scan(
        rowType != null ? rowType : usualType.apply(context()), label, operands, source);
  }

  @Override
  public Term folded(Term term) {
    return binder.compilation.runner.folded(term);
  }

  private Bound bind(int index) {
    return bound.computeIfAbsent(index, absent -> binder.bind(expr(index)));
  }

  private Expr expr(int index) {
    return call.arguments().get(index);
  }

  private <T> Function<Operands, T> operand(Term term, Class<T> type) {
    return operand(term).andThen(value -> type.cast(requireNonNull(value)));
  }

  private Function<Operands, Iterable<?>> subjects(int index) {
    Relation rows = coercions.objects(bind(index), span(index));
    Term values =
        bind(index) instanceof Term term && term.constantValue() == null
            ? coercions
                .value(term, span(index))
                .converted(Type.LIST, given -> Coercions.asRows(given[0]))
            : rows.stream(rows.subject(), span(index));
    return operand(values).andThen(stream -> (Iterable<?>) requireNonNull(stream));
  }

  private Relation contentsOf(Term collection, Span span) {
    Contents contents = new Contents(context(), span);
    return Relation.scan(
        RowType.objects(Type.element()),
        span.text(),
        List.of(collection),
        values -> {
          Object value = values.get(0);
          if (contents.isCollection(value)) {
            return contents.elements(value);
          }
          contents.doubtIfOpaque(value);
          Object plain = context().values().plain(value);
          boolean nothing = plain == null || "".equals(plain);
          return nothing ? List.of() : List.of(value);
        });
  }
}
