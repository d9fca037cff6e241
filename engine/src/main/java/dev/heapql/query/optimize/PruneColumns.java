package dev.heapql.query.optimize;

import dev.heapql.query.ir.FreeSymbols;
import dev.heapql.query.ir.Plan;
import dev.heapql.query.ir.Symbol;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * Drops the columns that nothing reads, so that they are neither computed nor kept. It needs to
 * know what is above an operator, and so is a pass over the whole plan and no {@link Rule}.
 */
final class PruneColumns {
  private PruneColumns() {}

  /** A plan with at least those of the wanted columns that this one has. */
  static Plan keeping(Plan plan, Set<Symbol> wanted) {
    Plan narrowed = withoutUnwanted(plan, wanted);
    Set<Symbol> needed = new HashSet<>(FreeSymbols.of(narrowed.terms()));
    if (!(narrowed instanceof Plan.Project)) {
      needed.addAll(wanted);
    }
    if (!(narrowed instanceof Plan.Join join)) {
      return narrowed.map(input -> keeping(input, needed), term -> term);
    }
    Plan right = keeping(join.right(), needed);
    needed.addAll(FreeSymbols.of(right));
    Plan left = keeping(join.left(), needed);
    return new Plan.Join(
        left, right, join.optional(), join.method(), join.conditions(), join.outputs());
  }

  private static Plan withoutUnwanted(Plan plan, Set<Symbol> wanted) {
    if (plan instanceof Plan.Project project) {
      return new Plan.Project(
          project.input(), only(project.assignments(), Plan.Assignment::symbol, wanted));
    }
    if (plan instanceof Plan.Aggregate aggregate) {
      return new Plan.Aggregate(
          aggregate.input(),
          aggregate.keys(),
          only(aggregate.carried(), wanted),
          only(aggregate.calls(), Plan.AggregateCall::symbol, wanted));
    }
    if (plan instanceof Plan.Sort sort) {
      return new Plan.Sort(
          sort.input(), sort.keys(), sort.offset(), sort.limit(), only(sort.outputs(), wanted));
    }
    if (plan instanceof Plan.Window window) {
      // It stays even without calls, since it puts the rows in order.
      return new Plan.Window(
          window.input(),
          window.partitionBy(),
          window.orderBy(),
          only(window.carried(), wanted),
          only(window.calls(), Plan.WindowCall::symbol, wanted));
    }
    if (plan instanceof Plan.Join join) {
      List<Symbol> outputs = only(join.outputs(), wanted);
      return new Plan.Join(
          join.left(), join.right(), join.optional(), join.method(), join.conditions(), outputs);
    }
    if (plan instanceof Plan.References scan) {
      Map<Plan.References.Part, Symbol> columns = new EnumMap<>(scan.columns());
      columns.values().retainAll(wanted);
      return new Plan.References(columns, scan.from(), scan.to());
    }
    if (plan instanceof Plan.Concat concat) {
      // A part may keep more columns than are wanted, and all must have the same.
      List<Plan.Assignment> kept =
          only(concat.outputs(), wanted).stream().map(Plan.Assignment::keeping).toList();
      return concat.map(part -> new Plan.Project(part, kept), term -> term);
    }
    return plan;
  }

  private static List<Symbol> only(List<Symbol> symbols, Set<Symbol> wanted) {
    return only(symbols, symbol -> symbol, wanted);
  }

  private static <T> List<T> only(List<T> items, Function<T, Symbol> symbolOf, Set<Symbol> wanted) {
    return items.stream().filter(item -> wanted.contains(symbolOf.apply(item))).toList();
  }
}
