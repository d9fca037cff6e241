package dev.heapql.query;

import static java.util.Objects.requireNonNull;

import dev.heapql.ErrorCode;
import dev.heapql.grammar.Expr;
import dev.heapql.grammar.Operator;
import dev.heapql.grammar.Statement;
import dev.heapql.model.objects.Ref;
import dev.heapql.query.bind.Binder;
import dev.heapql.query.bind.Compilation;
import dev.heapql.query.bind.Output;
import dev.heapql.query.bind.definitions.Definitions;
import dev.heapql.query.bind.definitions.PropertyDefiner;
import dev.heapql.query.context.Context;
import dev.heapql.query.context.Notes;
import dev.heapql.query.exec.PlanRunner;
import dev.heapql.query.ir.Bound;
import dev.heapql.query.ir.Plan;
import dev.heapql.query.ir.Relation;
import dev.heapql.query.ir.Term;
import dev.heapql.query.ir.Terms;
import dev.heapql.query.types.RowType;
import dev.heapql.query.types.Type;
import dev.heapql.work.InputError;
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
  private final PlanRunner runner;

  Execution(Context context, Definitions definitions, Map<String, @Nullable Object> parameters) {
    this.context = context;
    this.definitions = definitions;
    this.parameters = parameters;
    this.compilation = new Compilation(context, definitions);
    this.binder = compilation.binder(parameters);
    this.runner = compilation.runner();
  }

  @Override
  public Outcome evaluate(Statement.Evaluate statement) {
    Bound bound = binder.bind(statement.query());
    Relation rows = rowsOf(bound, statement.query());
    Outcome outcome = withRows(Outcome.Kind.ROWS, "", rows);
    definitions.put(
        Definitions.LAST_RESULT,
        new Definitions.Variable(
            bound instanceof Term ? bound : rows.asSingle(),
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
            evaluated(binder.bind(statement.value()), statement), context.notes()));
    return defined();
  }

  @Override
  public Outcome defineProperty(Statement.DefineProperty statement) {
    if (!context.hasDump() && !definitions.fleet().members().isEmpty()) {
      definitions.defer(new Definitions.Deferred(statement, parameters));
    } else {
      new PropertyDefiner(binder).define(statement);
    }
    return defined();
  }

  @Override
  public Outcome defineFunction(Statement.DefineFunction statement) {
    definitions.put(
        statement.name(),
        Definitions.QueryFunction.of(statement, parameters, definitions.catalog()));
    return defined();
  }

  @Override
  public Outcome assertion(Statement.Assertion statement) {
    String message =
        Objects.requireNonNullElse(statement.message(), statement.condition().span().text());
    definitions.userRules().noteAbsentClasses(context);
    // All parts are bound first, so that a failure in one hides no typo in the next.
    List<Claim> claims = conjuncts(statement.condition()).map(this::claim).toList();
    Optional<Claim> failed =
        claims.stream()
            .filter(claim -> !context.values().isTrue(runner.evaluate(claim.test())))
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
      return withRows(Outcome.Kind.ASSERTION_FAILED, message, failed.get().evidence());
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
    List<String> lines = runner.explain(binder.output(rows).table().plan(), statement.analyze());
    RowType type = RowType.of(String.class).column("plan", Type.TEXT, line -> line).build();
    return withRows(Outcome.Kind.PLAN, "", Relation.ofList(type, "plan", lines));
  }

  private Outcome withRows(Outcome.Kind kind, String message, Relation rows) {
    Output output = binder.output(rows);
    if (context.hasDump() && output.types().stream().anyMatch(Type::mayBeObject)) {
      compilation.members.checkValueRules();
    }
    return new Outcome(
        kind,
        message,
        output.names(),
        output.types(),
        runner.batches(output.withSubject()),
        context.notes());
  }

  /** A condition, and the rows to show if it does not hold. */
  private record Claim(Term test, Relation evidence) {}

  private Claim claim(Expr condition) {
    Term test = binder.condition(condition);
    Optional<Relation> behind =
        Terms.subqueriesOf(test).stream().map(Term.Subquery::written).findFirst();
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
    if (bound instanceof Term term
        && term.type().kind() != Type.Kind.OBJECT
        && !(term.constantValue() instanceof Ref)) {
      return oneRow(term, query);
    }
    return binder.relation(bound, query.span());
  }

  private static Relation oneRow(Term value, Expr written) {
    String name = written.span().text().replaceAll("\\s+", " ");
    return Relation.select(new Plan.OneRow(), List.of(name), List.of(value));
  }

  private Bound evaluated(Bound bound, Statement.Let statement) {
    if (bound instanceof Term term) {
      return Term.constant(term.type(), runner.evaluate(term));
    }
    if (bound instanceof Relation relation) {
      Term all =
          relation.subquery(Term.Subquery.Use.LIST, Type.LIST, relation.row(), statement.span());
      return Relation.ofList(
          relation.rowType(), statement.name(), (List<?>) requireNonNull(runner.evaluate(all)));
    }
    return bound;
  }

  /** Its notes wait until the name is used, when they bear on some rows. */
  private static Outcome defined() {
    return Outcome.withoutRows(Outcome.Kind.DEFINITION, "", new Notes());
  }
}
