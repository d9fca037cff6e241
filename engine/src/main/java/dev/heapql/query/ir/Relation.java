package dev.heapql.query.ir;

import static java.util.Objects.requireNonNull;

import dev.heapql.grammar.Span;
import dev.heapql.model.classes.ClassSet;
import dev.heapql.query.types.RowType;
import dev.heapql.query.types.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * A bound expression that gives rows: a plan, and how names read it.
 *
 * @param row a whole row, in terms of the plan's outputs
 * @param isList whether, used as a value, it is the list of its rows, and not its only row
 */
public record Relation(RowType rowType, Plan plan, Term row, boolean isList) implements Bound {
  /** The rows of a source, which it computes from the values of some terms. */
  public static Relation scan(RowType type, String label, List<Term> operands, RowSource source) {
    Symbol row = new Symbol("");
    return of(type, new Plan.Scan(row, label, source, operands, Plan.Scan.UNKNOWN_ROWS), row);
  }

  /** Rows that are in memory. */
  public static Relation ofList(RowType type, String label, List<?> rows) {
    Symbol row = new Symbol("");
    return of(type, new Plan.Scan(row, label, operands -> rows, List.of(), rows.size()), row);
  }

  /** The objects of some classes that sources show. */
  public static Relation instances(RowType type, ClassSet classes, String label) {
    Symbol row = new Symbol("");
    return of(type, new Plan.Instances(row, classes, label), row);
  }

  /** Rows that are the values of one column. */
  public static Relation of(RowType type, Plan plan, Symbol row) {
    return new Relation(type, plan, new Term.Column(type.wholeType(), row), false);
  }

  /** Rows that have an output of the plan for each column of their type. */
  public static Relation ofColumns(RowType type, Plan plan, List<Symbol> symbols) {
    List<Term> fields = new ArrayList<>();
    for (int i = 0; i < symbols.size(); i++) {
      fields.add(new Term.Column(type.columns().get(i).type(), symbols.get(i)));
    }
    return new Relation(type, plan, new Term.Tuple(type.wholeType(), fields, Term.TRUE), false);
  }

  /** A select list. */
  public static Relation select(Plan input, List<String> names, List<Term> values) {
    List<Plan.Assignment> assignments = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      assignments.add(new Plan.Assignment(new Symbol(names.get(i)), values.get(i)));
    }
    Plan plan = new Plan.Project(input, assignments);
    RowType type = RowType.tuples(names, values.stream().map(Term::type).toList());
    return ofColumns(type, plan, plan.outputs());
  }

  public Relation asList() {
    return new Relation(rowType, plan, row, true);
  }

  public Relation asSingle() {
    return new Relation(rowType, plan, row, false);
  }

  /** Rows of the same form, from a plan that has the same outputs. */
  public Relation withPlan(Plan other) {
    return new Relation(rowType, other, row, false);
  }

  public boolean isClosed() {
    return FreeSymbols.of(plan).isEmpty();
  }

  /** A column of each row. */
  public Term read(RowType.Column column) {
    return rowType.isItself(column) ? row : Term.field(row, column);
  }

  /** What each row stands for, as {@link RowType#subject} has it. */
  public Term subject() {
    return read(requireNonNull(rowType.subject()));
  }

  /** A value made from what a term gives for each row. */
  public Term.Subquery subquery(Term.Subquery.Use use, Type type, Term value, Span span) {
    if (value instanceof Term.Column column && plan.outputs().contains(column.symbol())) {
      return new Term.Subquery(type, use, plan, column.symbol(), this, span);
    }
    Symbol column = new Symbol("");
    Plan values = new Plan.Project(plan, List.of(new Plan.Assignment(column, value)));
    return new Term.Subquery(type, use, values, column, this, span);
  }

  /** What a term gives for each row, as an Iterable for a source to read. */
  public Term stream(Term value, Span span) {
    return subquery(Term.Subquery.Use.STREAM, Type.LIST, value, span);
  }

  /** The rows that a function makes of what a term gives for these. */
  public Relation transformed(
      RowType type,
      String label,
      Term value,
      Span span,
      Function<Iterable<?>, Iterable<?>> function) {
    return scan(
        type,
        label,
        List.of(stream(value, span)),
        operands -> function.apply((Iterable<?>) requireNonNull(operands.get(0))));
  }

  /** The same rows under new symbols, for a name that a query may use twice. */
  public Relation withFreshSymbols() {
    Map<Symbol, Term> fresh = new HashMap<>();
    List<Plan.Assignment> renames = new ArrayList<>();
    for (Term.Column old : FreeSymbols.columnsOf(row)) {
      Symbol symbol = new Symbol(old.symbol().isUnnamed() ? "" : old.symbol().toString());
      renames.add(new Plan.Assignment(symbol, old));
      fresh.put(old.symbol(), new Term.Column(old.type(), symbol));
    }
    return new Relation(
        rowType, new Plan.Project(plan, renames), Terms.substitute(row, fresh), isList);
  }

  /** The same rows for the right side of a left join, where a missing row must read as null. */
  public Relation nullable() {
    if (!(row instanceof Term.Tuple tuple)) {
      return this;
    }
    Plan.Assignment presence = new Plan.Assignment(new Symbol("present"), tuple.presence());
    return new Relation(
        rowType,
        Plan.Project.adding(plan, List.of(presence)),
        new Term.Tuple(tuple.type(), tuple.fields(), presence.column()),
        isList);
  }
}
