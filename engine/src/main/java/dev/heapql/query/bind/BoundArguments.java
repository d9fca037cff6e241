package dev.heapql.query.bind;

import static java.util.Objects.requireNonNull;

import dev.heapql.ErrorCode;
import dev.heapql.grammar.Expr;
import dev.heapql.grammar.Span;
import dev.heapql.graph.NodeSet;
import dev.heapql.query.builtin.Arguments;
import dev.heapql.query.builtin.Contents;
import dev.heapql.query.builtin.DefinedProperty;
import dev.heapql.query.builtin.NumberFunctions;
import dev.heapql.query.plan.Bound;
import dev.heapql.query.plan.ClassPattern;
import dev.heapql.query.plan.Context;
import dev.heapql.query.plan.Frame;
import dev.heapql.query.plan.Inputs;
import dev.heapql.query.plan.LostNames;
import dev.heapql.query.plan.PlanNode;
import dev.heapql.query.plan.Relation;
import dev.heapql.query.plan.RowType;
import dev.heapql.query.plan.Scalar;
import dev.heapql.query.plan.Type;
import dev.heapql.work.QueryError;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Binds the arguments of a call as a built-in asks for them, and notes what they depend on. */
final class BoundArguments implements Arguments {
  private final Binder binder;
  private final Coercions coercions;
  private final Expr.Call call;
  private final Map<Integer, Bound> bound = new HashMap<>();
  private Inputs inputs = Inputs.NONE;
  private @Nullable RowType rowType;

  BoundArguments(Binder binder, Expr.Call call) {
    this.binder = binder;
    this.coercions = new Coercions(binder);
    this.call = call;
  }

  Inputs inputs() {
    return inputs;
  }

  Optional<RowType> rowType() {
    return Optional.ofNullable(rowType);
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
  public Scalar value(int index) {
    Bound argument = bind(index);
    boolean oneRow =
        argument instanceof Relation relation
            && relation.isList()
            && call.name().equalsIgnoreCase("object");
    Scalar value =
        coercions.value(oneRow ? ((Relation) argument).asSingle() : argument, span(index));
    return use(LostNames.doubted(value, context()));
  }

  @Override
  public Optional<Scalar> valueIfKnown(int index) {
    try {
      return Optional.of(value(index));
    } catch (UnknownName e) {
      return Optional.empty();
    }
  }

  @Override
  public Scalar number(int index) {
    return NumberFunctions.asNumber(value(index), context(), span(index));
  }

  @Override
  public String constantText(int index) {
    if (value(index).constantValue() instanceof String text) {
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
  public Relation contents(int index) {
    if (!(bind(index) instanceof Scalar scalar) || scalar.type().row() != null) {
      return use(coercions.relation(bind(index), span(index)));
    }
    Contents contents = new Contents(context(), span(index));
    return use(
        Relation.of(
            RowType.objects(Type.element()),
            Inputs.value(scalar),
            new PlanNode(span(index).text()),
            frame -> {
              Object value = scalar.in(frame);
              if (contents.isCollection(value)) {
                return contents.elements(value);
              }
              contents.doubtIfOpaque(value);
              boolean nothing = value == null || "".equals(context().values().plain(value));
              return nothing ? List.of() : List.of(value);
            }));
  }

  @Override
  public Table onBaseline(int index) {
    Context earlier = context().baseline();
    Binder there =
        new Compilation(earlier, binder.compilation.definitions.withoutVariables())
            .binder(binder.scope.parameters());
    Output output = there.output(NamedQuery.redeclare(binder.scope, there).relation(expr(index)));
    return new Table(
        earlier, output.names(), output.types(), () -> output.rows(Frame.EMPTY).iterator());
  }

  @Override
  public Function<Frame, NodeSet> objects(int index) {
    return coercions.set(use(coercions.objects(bind(index), span(index))), span(index));
  }

  @Override
  public Function<Frame, Iterable<?>> each(int index) {
    if (bind(index) instanceof Scalar) {
      Scalar scalar = value(index);
      return frame -> Collections.singletonList(scalar.in(frame));
    }
    return use(coercions.objects(bind(index), span(index)))::subjects;
  }

  @Override
  public Function<Frame, Iterable<?>> objectsOrClasses(int index) {
    if (bind(index) instanceof ClassPattern pattern) {
      return frame -> pattern.named().list();
    }
    return use(coercions.objects(bind(index), span(index)))::subjects;
  }

  @Override
  public Type typeOf(int index) {
    if (bind(index) instanceof Scalar scalar) {
      return coercions.value(scalar, span(index)).type();
    }
    return Coercions.subject(coercions.relation(bind(index), span(index)).rowType(), span(index))
        .type();
  }

  @Override
  public Function<Frame, NodeSet> edges(int index) {
    EdgeSets.Edges edges =
        new EdgeSets(binder)
            .find(expr(index), () -> bind(index))
            .orElseThrow(
                () ->
                    new QueryError(
                        ErrorCode.TYPE_MISMATCH,
                        span(index),
                        "references are needed here",
                        "Give a Class.field, or a query of references() or cuts(). For objects, use retained(…)."));
    inputs = inputs.plus(Inputs.rows(edges.uses()));
    return edges.set();
  }

  @Override
  public Scalar column(int index, String name) {
    RowType row = bind(index) instanceof Scalar scalar ? scalar.type().row() : null;
    RowType.Column column = row == null ? null : row.column(name);
    return column == null
        ? value(index)
        : use(((Scalar) bind(index)).map(column.type(), column::of));
  }

  @Override
  public DefinedProperty defined(String name) {
    return binder.compilation.members.defined(name);
  }

  @Override
  public void returns(RowType rows) {
    rowType = rows;
  }

  private Bound bind(int index) {
    return bound.computeIfAbsent(index, absent -> binder.bind(expr(index)));
  }

  private Expr expr(int index) {
    return call.arguments().get(index);
  }

  private Scalar use(Scalar scalar) {
    inputs = inputs.plus(Inputs.value(scalar));
    return scalar;
  }

  private Relation use(Relation relation) {
    inputs = inputs.plus(relation.inputs());
    binder.compilation.addSubquery(relation);
    return relation;
  }
}
