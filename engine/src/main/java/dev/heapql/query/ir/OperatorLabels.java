package dev.heapql.query.ir;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The line that {@code explain} has for each operator. */
final class OperatorLabels implements Plan.Visitor<String> {
  private final TermPrinter terms;

  OperatorLabels(TermPrinter terms) {
    this.terms = terms;
  }

  @Override
  public String oneRow(Plan.OneRow plan) {
    return "one row";
  }

  @Override
  public String instances(Plan.Instances plan) {
    return plan.label();
  }

  @Override
  public String shapeCounts(Plan.ShapeCounts plan) {
    return "count the copies of each class and size";
  }

  @Override
  public String scan(Plan.Scan plan) {
    return plan.label();
  }

  @Override
  public String filter(Plan.Filter plan) {
    return "filter where " + terms.printConditions(plan.conditions());
  }

  @Override
  public String project(Plan.Project plan) {
    return "select " + joined(plan.assignments(), this::assignment);
  }

  @Override
  public String distinct(Plan.Distinct plan) {
    return (plan.mark() == null ? "distinct " : "mark distinct ") + terms.print(plan.keys());
  }

  @Override
  public String limit(Plan.Limit plan) {
    String most = plan.limit() == Plan.ALL_ROWS ? "" : "limit " + plan.limit();
    return (most + offset(plan.offset())).strip();
  }

  @Override
  public String concat(Plan.Concat plan) {
    return "union all";
  }

  @Override
  public String memoize(Plan.Memoize plan) {
    return "memoize";
  }

  @Override
  public String references(Plan.References plan) {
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

  @Override
  public String join(Plan.Join join) {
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

  @Override
  public String aggregate(Plan.Aggregate plan) {
    String calls = joined(plan.calls(), call -> call.symbol().toString());
    if (plan.keys().isEmpty()) {
      return "aggregate " + calls;
    }
    return "group by " + terms.print(plan.keys()) + (calls.isEmpty() ? "" : " with " + calls);
  }

  @Override
  public String sort(Plan.Sort sort) {
    String kind = sort.limit() == Plan.ALL_ROWS ? "sort" : "top " + sort.limit();
    return kind + offset(sort.offset()) + " by " + joined(sort.keys(), this::sortKey);
  }

  @Override
  public String window(Plan.Window window) {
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
