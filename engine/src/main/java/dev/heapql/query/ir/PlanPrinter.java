package dev.heapql.query.ir;

import dev.heapql.query.context.Context;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Writes a plan as {@code explain} shows it: a line for each operator, its inputs below it. */
public final class PlanPrinter {
  private final TermPrinter terms;
  private final Function<Plan, String> figures;
  private final List<String> lines = new ArrayList<>();

  private PlanPrinter(Context context, Function<Plan, String> figures) {
    this.terms = new TermPrinter(context);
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
    lines.add(indent + label(plan).replaceAll("\\s+", " ") + figures.apply(plan));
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

  private String label(Plan plan) {
    if (plan instanceof Plan.Instances instances) {
      return instances.label();
    }
    if (plan instanceof Plan.References references) {
      return references(references);
    }
    if (plan instanceof Plan.Scan scan) {
      return scan.label();
    }
    if (plan instanceof Plan.Filter filter) {
      return "filter where " + terms.printConditions(filter.conditions());
    }
    if (plan instanceof Plan.Project project) {
      return "select " + joined(project.assignments(), this::assignment);
    }
    if (plan instanceof Plan.Join join) {
      return join(join);
    }
    if (plan instanceof Plan.Aggregate aggregate) {
      return aggregate(aggregate);
    }
    if (plan instanceof Plan.Distinct distinct) {
      return (distinct.mark() == null ? "distinct " : "mark distinct ")
          + terms.print(distinct.keys());
    }
    if (plan instanceof Plan.Sort sort) {
      return sort(sort);
    }
    if (plan instanceof Plan.Window window) {
      return window(window);
    }
    if (plan instanceof Plan.Limit limit) {
      String most = limit.limit() == Plan.ALL_ROWS ? "" : "limit " + limit.limit();
      return (most + offset(limit.offset())).strip();
    }
    if (plan instanceof Plan.Concat) {
      return "union all";
    }
    return plan instanceof Plan.Memoize ? "memoize" : "one row";
  }

  private String references(Plan.References plan) {
    String from = plan.from() == null ? "" : " from " + terms.print(plan.from());
    String to = plan.to() == null ? "" : " to " + terms.print(plan.to());
    return "references" + from + to;
  }

  private String assignment(Plan.Assignment assignment) {
    String value = terms.print(assignment.value());
    String name = assignment.symbol().toString();
    boolean isEvident =
        assignment.symbol().isUnnamed() || value.endsWith(name) || !name.matches("\\w+");
    return isEvident ? value : value + " as " + name;
  }

  private String join(Plan.Join join) {
    boolean isLookup = join.left() instanceof Plan.OneRow;
    String label;
    if (join.method() instanceof JoinMethod.Hash hash) {
      label = (isLookup ? "hash lookup of " : "hash join on ") + keys(hash);
    } else if (join.method() instanceof JoinMethod.Lookup lookup) {
      label = (isLookup ? "look up " : "lookup join on ") + terms.print(lookup.object());
    } else {
      label = join.isLateral() ? "lateral join" : "loop join";
    }
    String conditions =
        join.conditions().isEmpty() ? "" : " where " + terms.printConditions(join.conditions());
    return (join.optional() ? "left " : "") + label + conditions;
  }

  private String keys(JoinMethod.Hash hash) {
    return hash.keys().stream()
        .map(key -> terms.print(List.of(key.probe(), key.build()), key.hasMany() ? "meets" : "="))
        .collect(Collectors.joining(" and "));
  }

  private String aggregate(Plan.Aggregate plan) {
    String calls = joined(plan.calls(), call -> call.symbol().toString());
    if (plan.keys().isEmpty()) {
      return "aggregate " + calls;
    }
    return "group by " + terms.print(plan.keys()) + (calls.isEmpty() ? "" : " with " + calls);
  }

  private String sort(Plan.Sort sort) {
    String kind = sort.limit() == Plan.ALL_ROWS ? "sort" : "top " + sort.limit();
    return kind + offset(sort.offset()) + " by " + joined(sort.keys(), this::sortKey);
  }

  private String window(Plan.Window window) {
    String calls = joined(window.calls(), call -> call.symbol().toString());
    String partition =
        window.partitionBy().isEmpty() ? "" : "partition by " + terms.print(window.partitionBy());
    String order =
        window.orderBy().isEmpty() ? "" : " order by " + joined(window.orderBy(), this::sortKey);
    return "window " + calls + " over (" + (partition + order).strip() + ")";
  }

  private String sortKey(Plan.SortKey key) {
    return terms.print(key.value()) + (key.descending() ? " desc" : "");
  }

  private static String offset(long offset) {
    return offset == 0 ? "" : " offset " + offset;
  }

  private static <T> String joined(List<T> items, Function<T, String> text) {
    return items.stream().map(text).collect(Collectors.joining(", "));
  }
}
