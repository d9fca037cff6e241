package dev.heapql.query.ir;

import dev.heapql.query.context.Context;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Writes a plan as {@code explain} shows it: a line for each operator, its inputs below it. */
public final class PlanPrinter {
  private final OperatorLabels labels;
  private final Function<Plan, String> figures;
  private final List<String> lines = new ArrayList<>();

  private PlanPrinter(Context context, Function<Plan, String> figures) {
    this.labels = new OperatorLabels(new TermPrinter(context));
    this.figures = figures;
  }

  /** The lines, each ending in what {@code figures} gives for its operator. */
  public static List<String> print(Plan plan, Context context, Function<Plan, String> figures) {
    PlanPrinter printer = new PlanPrinter(context, figures);
    printer.print(plan, "");
    return printer.lines;
  }

  private void print(Plan plan, String indent) {
    if (plan instanceof Plan.Project project && onlyRenames(project)) {
      print(project.input(), indent);
      return;
    }
    lines.add(indent + plan.accept(labels).replaceAll("\\s+", " ") + figures.apply(plan));
    for (Plan input : plan.inputs()) {
      if (!(input instanceof Plan.OneRow)) {
        print(input, indent + "  ");
      }
    }
    for (Term term : plan.terms()) {
      for (Term.Subquery subquery : Terms.subqueriesOf(term)) {
        lines.add(indent + "  subquery, " + (subquery.isClosed() ? "run once" : "for each row"));
        print(subquery.plan(), indent + "    ");
      }
    }
  }

  /** It does no work, and tells the reader nothing. */
  private boolean onlyRenames(Plan.Project project) {
    return !(project.input() instanceof Plan.OneRow)
        && project.assignments().stream()
            .allMatch(
                each ->
                    each.value() instanceof Term.Column column
                        && column.symbol().toString().equals(each.symbol().toString()));
  }
}
