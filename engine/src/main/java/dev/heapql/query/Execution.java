package dev.heapql.query;

import dev.heapql.ErrorCode;
import dev.heapql.grammar.Expr;
import dev.heapql.grammar.Operator;
import dev.heapql.grammar.Statement;
import dev.heapql.model.objects.Ref;
import dev.heapql.query.bind.Binder;
import dev.heapql.query.bind.Compilation;
import dev.heapql.query.bind.Definitions;
import dev.heapql.query.bind.Output;
import dev.heapql.query.bind.PropertyDefiner;
import dev.heapql.query.builtin.Registry;
import dev.heapql.query.plan.Bound;
import dev.heapql.query.plan.Context;
import dev.heapql.query.plan.Frame;
import dev.heapql.query.plan.Notes;
import dev.heapql.query.plan.PlanNode;
import dev.heapql.query.plan.Projection;
import dev.heapql.query.plan.Relation;
import dev.heapql.query.plan.RowType;
import dev.heapql.query.plan.Rows;
import dev.heapql.query.plan.Scalar;
import dev.heapql.query.plan.Slots;
import dev.heapql.query.plan.Type;
import dev.heapql.work.InputError;
import dev.heapql.work.Job;
import dev.heapql.work.QueryError;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs one statement. */
final class Execution implements Statement.Visitor<Outcome> {
  private final Context context;
  private final Definitions definitions;
  private final Map<String, @Nullable Object> parameters;
  private final Compilation compilation;
  private final Binder binder;

  Execution(Context context, Definitions definitions, Map<String, @Nullable Object> parameters) {
    this.context = context;
    this.definitions = definitions;
    this.parameters = parameters;
    this.compilation = new Compilation(context, definitions);
    this.binder = compilation.binder(parameters);
  }

  @Override
  public Outcome evaluate(Statement.Evaluate statement) {
    Bound bound = binder.bind(statement.query());
    Relation rows = rowsOf(bound, statement.query());
    Outcome outcome = Outcome.of(Outcome.Kind.ROWS, "", binder.output(rows), context.notes());
    definitions.put(
        Definitions.LAST_RESULT,
        new Definitions.Variable(
            bound instanceof Scalar ? bound : rows.asSingle(),
            context.notes(),
            context.isOnOneThread()));
    return outcome;
  }

  @Override
  public Outcome let(Statement.Let statement) {
    compilation.replaces(statement.name());
    definitions.put(
        statement.name(),
        new Definitions.Variable(
            evaluated(binder.bind(statement.value()), statement.name()), context.notes()));
    return defined();
  }

  @Override
  public Outcome defineProperty(Statement.DefineProperty statement) {
    new PropertyDefiner(binder).define(statement);
    return defined();
  }

  @Override
  public Outcome defineFunction(Statement.DefineFunction statement) {
    if (Registry.isCallable(statement.name())) {
      throw new QueryError(
          ErrorCode.DUPLICATE_NAME,
          statement.span(),
          statement.name() + "() is built in, and cannot be defined again");
    }
    if (new HashSet<>(statement.parameters()).size() < statement.parameters().size()) {
      throw new QueryError(
          ErrorCode.DUPLICATE_NAME, statement.span(), "two parameters have the same name");
    }
    definitions.put(statement.name(), new Definitions.QueryFunction(statement, parameters));
    return defined();
  }

  @Override
  public Outcome assertion(Statement.Assertion statement) {
    String message =
        Objects.requireNonNullElse(statement.message(), statement.condition().span().text());
    // All parts are bound first, so that a failure in one hides no typo in the next.
    List<Claim> claims = conjuncts(statement.condition()).map(this::claim).toList();
    Optional<Claim> failed =
        claims.stream()
            .filter(claim -> !context.values().isTrue(claim.test().in(Frame.EMPTY)))
            .findFirst();
    if (!context.notes().damage().isEmpty()) {
      throw new InputError(
          ErrorCode.DAMAGED_DUMP,
          "a damaged dump can prove nothing, so \""
              + message
              + "\" is not checked; "
              + context.notes().damage());
    }
    if (failed.isPresent()) {
      Output evidence = binder.output(failed.get().evidence());
      return Outcome.of(Outcome.Kind.ASSERTION_FAILED, message, evidence, context.notes());
    }
    boolean decided = context.notes().doubts().isEmpty();
    return Outcome.withoutRows(
        decided ? Outcome.Kind.ASSERTION_PASSED : Outcome.Kind.ASSERTION_UNDECIDED,
        message,
        context.notes());
  }

  @Override
  public Outcome explain(Statement.Explain statement) {
    Relation rows = rowsOf(binder.bind(statement.query()), statement.query());
    if (statement.analyze()) {
      rows.plan().startMeasuring();
      binder.output(rows).rowsWithSubject().forEach(row -> Job.checkpoint());
    }
    List<Object[]> lines =
        rows.plan().describe(statement.analyze()).stream()
            .map(line -> new Object[] {line, null})
            .toList();
    return new Outcome(
        Outcome.Kind.PLAN, "", List.of("plan"), List.of(Type.TEXT), lines, context.notes());
  }

  /** A condition, and the rows to show if it does not hold. */
  private record Claim(Scalar test, Relation evidence) {}

  private Claim claim(Expr condition) {
    Scalar test = binder.condition(condition);
    Optional<Relation> behind =
        compilation.takeSubqueries(0).stream().filter(rows -> rows.uses().isEmpty()).findFirst();
    Expr shown = condition instanceof Expr.Binary comparison ? comparison.left() : condition;
    return new Claim(test, behind.orElseGet(() -> oneRow(binder.value(shown), shown)));
  }

  private static Stream<Expr> conjuncts(Expr condition) {
    return condition instanceof Expr.Binary and && and.operator() == Operator.AND
        ? Stream.concat(conjuncts(and.left()), conjuncts(and.right()))
        : Stream.of(condition);
  }

  /** An object on its own is shown as a row of objects, and any other value as one cell. */
  private Relation rowsOf(Bound bound, Expr query) {
    if (bound instanceof Scalar scalar
        && scalar.type().kind() != Type.Kind.OBJECT
        && !(scalar.constantValue() instanceof Ref)) {
      return oneRow(scalar, query);
    }
    return binder.relation(bound, query.span());
  }

  private Relation oneRow(Scalar value, Expr written) {
    String name = written.span().text().replaceAll("\\s+", " ");
    PlanNode plan =
        new PlanNode(
            "compute " + name, compilation.takeSubqueries(0).stream().map(Relation::plan).toList());
    return Relation.of(
        RowType.tuples(List.of(name), List.of(value.type())),
        Slots.NONE,
        plan,
        frame -> List.<Object[]>of(new Object[] {value.in(frame)}));
  }

  private Bound evaluated(Bound bound, String name) {
    if (bound instanceof Scalar scalar) {
      return Scalar.constant(scalar.type(), scalar.in(Frame.EMPTY));
    }
    if (bound instanceof Relation relation) {
      List<?> rows =
          Rows.keep(
              Projection.<Object, Object>inParallel(
                  context.parts(Rows.widen(relation.rows(Frame.EMPTY))), row -> row));
      return Relation.of(relation.rowType(), Slots.NONE, new PlanNode(name), frame -> rows);
    }
    return bound;
  }

  /** Its notes wait until the name is used, when they bear on some rows. */
  private static Outcome defined() {
    return Outcome.withoutRows(Outcome.Kind.DEFINITION, "", new Notes());
  }
}
