package dev.heapql.query.bind.names;

import dev.heapql.ErrorCode;
import dev.heapql.grammar.Expr;
import dev.heapql.query.bind.Binder;
import dev.heapql.query.bind.Scope;
import dev.heapql.query.ir.Bound;
import dev.heapql.work.Doubt;
import dev.heapql.work.QueryError;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A name given by {@code with}: a common table expression.
 *
 * <p>It is expanded like a view. Each use binds the query anew, in the scope where it was written.
 */
public final class NamedQuery {
  private final Expr.Named definition;
  private final Binder binder;

  /** The declaration that this one repeats for another dump. */
  private @Nullable NamedQuery original;

  private volatile boolean used;
  private boolean hidden;

  private NamedQuery(Expr.Named definition, Binder binder) {
    this.definition = definition;
    this.binder = binder;
  }

  public static Bound bindWith(Binder outer, Expr.With with) {
    List<NamedQuery> queries = new ArrayList<>();
    Binder binder = outer;
    for (Expr.Named definition : with.names()) {
      NamedQuery query = new NamedQuery(definition, binder);
      queries.add(query);
      binder = query.declared();
    }
    Bound body = binder.bind(with.body());
    for (int i = queries.size() - 1; i >= 0; i--) {
      queries.get(i).checkIfUnused();
    }
    return body;
  }

  /** The query that an expression names, if it is such a name. */
  public static @Nullable NamedQuery find(Scope scope, Expr expr) {
    return expr instanceof Expr.Word word ? scope.namedQueries().get(word.name()) : null;
  }

  /** A binder for another dump, in which the names of this scope stand for queries on that dump. */
  public static Binder redeclare(Scope scope, Binder other) {
    Binder binder = other;
    for (NamedQuery query : scope.namedQueries().values()) {
      NamedQuery repeated = new NamedQuery(query.definition, binder);
      repeated.original = query;
      binder = repeated.declared();
    }
    return binder;
  }

  /** As in SQL, a source that is such a name needs no alias: {@code from big where big.id = 1}. */
  public static @Nullable String aliasOf(Scope scope, Expr.Source source) {
    String alias = source.alias();
    String name = find(scope, source.rows()) == null ? null : source.rows().dottedName();
    if (alias != null && !alias.equals(name) && scope.namedQueries().containsKey(alias)) {
      throw new QueryError(
          ErrorCode.DUPLICATE_NAME,
          source.rows().span(),
          "the alias '" + alias + "' is also a name given by 'with'",
          "Rename one of them.");
    }
    return alias != null ? alias : name;
  }

  public Bound bind() {
    for (NamedQuery query = this; query != null; query = query.original) {
      query.used = true;
    }
    return binder.bind(definition.query());
  }

  /** Says that a column or property was read where this name was written. */
  void markHidden() {
    hidden = true;
  }

  private Binder declared() {
    return binder.in(binder.scope.withNamedQuery(definition.name(), this));
  }

  /** A query that nothing uses must hide no typo, in itself or in what was meant to use it. */
  private void checkIfUnused() {
    if (used) {
      return;
    }
    if (hidden) {
      binder.context.doubt(
          new Doubt(
              "'"
                  + definition.name()
                  + "' is read from each row, and not from the query of that name",
              "Rename the query."));
    }
    bind();
  }
}
