package dev.heapql.query.bind.fleet;

import dev.heapql.ErrorCode;
import dev.heapql.grammar.Expr;
import dev.heapql.grammar.Span;
import dev.heapql.model.objects.Ref;
import dev.heapql.query.bind.Binder;
import dev.heapql.query.bind.Compilation;
import dev.heapql.query.bind.Output;
import dev.heapql.query.bind.Scope;
import dev.heapql.query.bind.definitions.Definitions;
import dev.heapql.query.bind.definitions.PropertyDefiner;
import dev.heapql.query.bind.names.EnumConstants;
import dev.heapql.query.bind.names.NameBinder;
import dev.heapql.query.bind.names.NamedQuery;
import dev.heapql.query.bind.names.UnknownName;
import dev.heapql.query.catalog.Arguments;
import dev.heapql.query.context.Context;
import dev.heapql.query.context.Notes;
import dev.heapql.query.ir.Relation;
import dev.heapql.query.ir.Term;
import dev.heapql.query.types.Detached;
import dev.heapql.query.types.Type;
import dev.heapql.query.types.Vocabulary;
import dev.heapql.work.QueryError;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The argument of {@code each(…)}, which is bound anew for each dump. */
public final class FleetQuery {
  private final Binder outer;
  private final Expr query;

  /** The session may define more before the rows are read. */
  private final Definitions definitions;

  public FleetQuery(Binder outer, Expr query) {
    this.outer = outer;
    this.query = query;
    this.definitions = outer.compilation.definitions.withoutVariables();
  }

  /**
   * A column of the query.
   *
   * @param shown whether it is one of the default columns, or is there because the statement names
   *     it
   */
  record Heading(String name, Type type, boolean shown) {}

  Span span() {
    return query.span();
  }

  /** The query on one dump. It must not be used once that is closed. */
  final class OnDump {
    final Context context;

    /** The errors of the {@code define} statements whose classes the dump lacks. */
    final List<QueryError> unusedRules = new ArrayList<>();

    private final Binder binder;
    private final Relation rows;
    private final Binder ofRow;
    private final Map<String, Term> shown = new LinkedHashMap<>();

    OnDump(DumpSet.Opened dump) {
      this.context = new Context(dump.dataset().map(outer.context.dataset().view()), new Notes());
      Definitions there = definitions.carriedTo(dump.initial(), this::define);
      there.userRules().doubtMistakenClasses(context);
      this.binder =
          NamedQuery.redeclare(
              outer.scope, new Compilation(context, there).binder(plainParameters()));
      this.rows = binder.relation(query);
      Scope.Row row = new Scope.Row(null, rows);
      this.ofRow = binder.in(binder.scope.inner(List.of(row)));
      Output.defaultColumns(binder, row)
          .forEach(column -> shown.put(column.name(), column.value()));
    }

    /** As in a rule file, a rule for a class that this dump lacks does no harm. */
    private void define(Definitions.Deferred rule, Definitions into) {
      Compilation compilation = new Compilation(context, into);
      try {
        new PropertyDefiner(compilation.binder(rule.parameters())).define(rule.statement());
      } catch (UnknownName e) {
        if (!rule.statement().owner().span().equals(e.span())) {
          throw e;
        }
        unusedRules.add(e);
      }
    }

    List<Heading> headings() {
      List<Heading> headings = new ArrayList<>();
      shown.forEach((name, value) -> headings.add(new Heading(name, detached(value.type()), true)));
      for (String name : MentionedNames.around(query.span())) {
        if (!shown.containsKey(name)
            && !EachSource.OWN_COLUMNS.contains(name)
            && new NameBinder(ofRow).isReadFromRows(word(name))) {
          headings.add(new Heading(name, detached(ofRow.value(word(name)).type()), false));
        }
      }
      return headings;
    }

    /** It keeps what catches a misspelt constant: the words of an enum, and the kind of name. */
    private Type detached(Type type) {
      Optional<Set<String>> constants =
          type.kind() == Type.Kind.ANY
              ? new EnumConstants(context).closedSet(type)
              : Optional.empty();
      Type plain =
          constants
              .filter(words -> !words.isEmpty())
              .map(words -> Type.oneOf(List.copyOf(words)))
              .orElse(Detached.type(type));
      return plain.in(type.kind() == Type.Kind.CLASS ? Vocabulary.CLASS_NAME : type.vocabulary());
    }

    /** Tells a column of this dump's query that the statement seeks a value in it. */
    void seek(Heading heading, Object constant) {
      valueOf(heading).type().domain().seek(constant, context);
    }

    /**
     * The columns that another dump's query has. Native bytes, say, are null where there are none.
     */
    Arguments.Table table(List<Heading> headings) {
      List<Term> values = headings.stream().map(this::valueOf).toList();
      return binder.table(
          Relation.select(rows.plan(), headings.stream().map(Heading::name).toList(), values));
    }

    private Term valueOf(Heading heading) {
      Term value = shown.get(heading.name());
      if (value == null) {
        if (heading.shown()) {
          return Term.NULL;
        }
        value = ofRow.value(word(heading.name()));
      }
      Type.Kind here = detached(value.type()).kind();
      Type.Kind first = heading.type().kind();
      boolean mayBeTheEnum = here == Type.Kind.ANY && !heading.type().words().isEmpty();
      if (here != first
          && !mayBeTheEnum
          && first != Type.Kind.ANY
          && !(here.isNumeric() && first.isNumeric())) {
        throw new QueryError(
            ErrorCode.TYPE_MISMATCH,
            query.span(),
            "'%s' is %s here, and %s in an earlier dump"
                .formatted(heading.name(), here.description(), first.description()));
      }
      return value;
    }
  }

  private Expr.Word word(String name) {
    return new Expr.Word(name, query.span());
  }

  /** An object belongs to one dump. */
  private Map<String, @Nullable Object> plainParameters() {
    Map<String, @Nullable Object> plain = new HashMap<>(outer.scope.parameters());
    plain.values().removeIf(FleetQuery::hasObject);
    return plain;
  }

  private static boolean hasObject(@Nullable Object value) {
    return value instanceof Ref
        || (value instanceof List<?> list && list.stream().anyMatch(FleetQuery::hasObject));
  }
}
