package dev.heapql.query.bind;

import dev.heapql.grammar.Expr;
import dev.heapql.query.bind.names.NamedQuery;
import dev.heapql.query.bind.queries.Grouping;
import dev.heapql.query.bind.queries.Windows;
import dev.heapql.query.ir.Bound;
import dev.heapql.query.ir.Relation;
import dev.heapql.query.ir.Term;
import dev.heapql.query.types.RowType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The names that one query, or the body of a function, brings in.
 *
 * @param arguments those of the function being expanded
 * @param namedQueries those of each {@code with} around the query, in the order written
 * @param items the select list by name, which clauses may refer to
 * @param itemsFirst whether a name given with an alias hides a column or property
 * @param grouping the groups, where expressions are about them and not about single rows
 * @param windows the query's window functions, where one may stand
 * @param expansions how many functions are being expanded
 */
public record Scope(
    @Nullable Scope outer,
    List<Row> rows,
    Map<String, Bound> arguments,
    Map<String, NamedQuery> namedQueries,
    Map<String, Expr.Item> items,
    boolean itemsFirst,
    @Nullable Grouping grouping,
    @Nullable Windows windows,
    Map<String, @Nullable Object> parameters,
    int expansions) {

  /** The current row of one source. */
  public record Row(@Nullable String alias, Relation relation) {
    public RowType type() {
      return relation.rowType();
    }

    /** The row as its alias gives it. */
    public Term whole() {
      return relation.row();
    }

    public Term read(RowType.Column column) {
      return relation.read(column);
    }
  }

  public static Scope outermost(Map<String, @Nullable Object> parameters) {
    return new Scope(
        null, List.of(), Map.of(), Map.of(), Map.of(), false, null, null, parameters, 0);
  }

  /** The scope of a query inside this one. */
  public Scope inner(List<Row> innerRows) {
    return new Scope(
        this,
        List.copyOf(innerRows),
        arguments,
        namedQueries,
        Map.of(),
        false,
        null,
        null,
        parameters,
        expansions);
  }

  /** The scope of a function's body, which sees none of its caller's rows. */
  public Scope ofFunction(Map<String, Bound> given, Map<String, @Nullable Object> captured) {
    return new Scope(
        null, List.of(), given, Map.of(), Map.of(), false, null, null, captured, expansions + 1);
  }

  public Scope withItems(Map<String, Expr.Item> named, boolean first) {
    return new Scope(
        outer,
        rows,
        arguments,
        namedQueries,
        named,
        first,
        grouping,
        windows,
        parameters,
        expansions);
  }

  public Scope withGrouping(@Nullable Grouping groups) {
    return new Scope(
        outer,
        rows,
        arguments,
        namedQueries,
        items,
        itemsFirst,
        groups,
        windows,
        parameters,
        expansions);
  }

  public Scope withWindows(@Nullable Windows allowed) {
    return new Scope(
        outer,
        rows,
        arguments,
        namedQueries,
        items,
        itemsFirst,
        grouping,
        allowed,
        parameters,
        expansions);
  }

  public Scope withNamedQuery(String name, NamedQuery query) {
    Map<String, NamedQuery> more = new LinkedHashMap<>(namedQueries);
    more.remove(name);
    more.put(name, query);
    return new Scope(
        outer, rows, arguments, more, items, itemsFirst, grouping, windows, parameters, expansions);
  }

  /** Whether this query, or one around it, has a source. */
  public boolean hasRows() {
    return !rows.isEmpty() || (outer != null && outer.hasRows());
  }

  /** This scope, then each around it. */
  public List<Scope> outwards() {
    return Stream.iterate(this, Objects::nonNull, Scope::outer).toList();
  }
}
