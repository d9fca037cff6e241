package dev.heapql.query.bind.names;

import static java.util.Objects.requireNonNull;

import dev.heapql.ErrorCode;
import dev.heapql.grammar.Expr;
import dev.heapql.grammar.NearMatches;
import dev.heapql.grammar.Span;
import dev.heapql.hprof.PerfettoGraph;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.collections.Containers;
import dev.heapql.query.bind.Binder;
import dev.heapql.query.bind.Scope;
import dev.heapql.query.bind.calls.MethodCalls;
import dev.heapql.query.bind.definitions.Definitions;
import dev.heapql.query.bind.members.Members;
import dev.heapql.query.catalog.Catalog;
import dev.heapql.query.catalog.SourceDef;
import dev.heapql.query.context.Context;
import dev.heapql.query.types.RowType;
import dev.heapql.query.types.Type;
import dev.heapql.work.QueryError;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Says why a name means nothing, and what may have been meant. */
final class NameErrors {
  private final NameBinder lookup;
  private final Context context;
  private final Catalog catalog;
  private final Scope scope;
  private final Members members;
  private final ClassResolver classes;

  NameErrors(Binder binder, NameBinder lookup) {
    this.lookup = lookup;
    this.catalog = binder.compilation.catalog;
    this.context = binder.context;
    this.scope = binder.scope;
    this.members = binder.compilation.members;
    this.classes = binder.compilation.classes;
  }

  QueryError unknownDotted(Expr.Member member) {
    Expr.Word head = DottedNameBinder.head(member);
    if (scope.hasRows() && BareSources.callOf(catalog, head).isPresent()) {
      return new UnknownName(
          ErrorCode.UNKNOWN_NAME,
          head.span(),
          "'" + head.name() + "' is a source, and no alias",
          "Give it one: from " + head.name() + " x.");
    }
    boolean looksLikeValue =
        scope.hasRows()
            && Character.isLowerCase(head.name().charAt(0))
            && !NearMatches.nearest(head.name(), lookup.visibleNames()).isEmpty();
    if (looksLikeValue) {
      return unknown(head, null);
    }
    String whole = requireNonNull(member.dottedName());
    String owner = requireNonNull(member.owner().dottedName());
    boolean ownerIsClass =
        classes.nearMatches(whole).isEmpty()
            && !member.name().equals("*")
            && Character.isUpperCase(owner.charAt(owner.lastIndexOf('.') + 1));
    return ownerIsClass
        ? classes.unknown(owner, member.owner().span())
        : classes.unknown(whole, member.span());
  }

  QueryError unknown(Expr.Word word, @Nullable Type comparedWith) {
    String name = word.name();
    Optional<Set<String>> constants =
        comparedWith == null
            ? Optional.empty()
            : new EnumConstants(context).closedSet(comparedWith);
    if (constants.isPresent()) {
      return EnumConstants.notAmong(name, constants.get(), word.span());
    }
    if (name.equals(Definitions.LAST_RESULT) || name.startsWith("#")) {
      return new QueryError(
          ErrorCode.UNKNOWN_NAME,
          word.span(),
          name.startsWith("#")
              ? "the last table has no object in row " + name.substring(1)
              : "there is no earlier result for '_' to name");
    }
    SourceDef source = catalog.sources().find(name);
    if (source != null
        && (catalog.properties().find(name) == null || !scope.hasRows())
        && Character.isLowerCase(name.charAt(0))) {
      return new QueryError(
          ErrorCode.INVALID_QUERY,
          word.span(),
          "'" + name + "' is a source, and needs parentheses",
          "Write " + source.doc().signature() + ".");
    }
    List<Scope.Row> rows =
        scope.outwards().stream()
            .map(Scope::rows)
            .filter(level -> !level.isEmpty())
            .findFirst()
            .orElse(List.of());
    String hint = NearMatches.hint(name, lookup.visibleNames());
    if (rows.isEmpty() && hint.isEmpty() && context.hasDump()) {
      return classes.unknown(name, word.span());
    }
    if (rows.size() == 1) {
      QueryError missing = noMember(rows.get(0).whole().type(), name, word.span());
      String advice = comparedWith != null ? "Text goes in quotes." : missing.hint();
      return new UnknownName(
          missing.code(),
          word.span(),
          requireNonNull(missing.getMessage()),
          hint.isEmpty() ? advice : hint);
    }
    return new UnknownName(
        ErrorCode.UNKNOWN_NAME, word.span(), "nothing is named '" + name + "' here", hint);
  }

  QueryError noMember(Type owner, String name, Span span) {
    if (name.startsWith("@")) {
      String hint =
          NearMatches.hint(
              name, catalog.properties().names().stream().map(known -> "@" + known).toList());
      return new QueryError(
          ErrorCode.UNKNOWN_FIELD,
          span,
          "there is no built-in property '" + name + "'",
          hint.isEmpty() ? MethodCalls.NO_REFLECTION : hint);
    }
    List<String> names = lookup.namesOf(owner);
    String hint = NearMatches.hint(name, names);
    RowType row = owner.row();
    if (row != null) {
      String columns =
          row.columns().stream().map(RowType.Column::name).collect(Collectors.joining(", "));
      return new UnknownName(
          ErrorCode.UNKNOWN_COLUMN,
          span,
          "there is no column '" + name + "'",
          hint.isEmpty() ? "The columns are " + columns + "." : hint);
    }
    String described = members.types.describe(owner);
    String problem =
        described.isEmpty()
            ? "no class here has a field or property '" + name + "'"
            : described + " has no field or property '" + name + "'";
    if (hint.isEmpty()) {
      hint = NearMatches.hint("m" + name, names);
    }
    if (context.hasDump() && context.snapshot().isHeapGraph()) {
      hint = PerfettoGraph.ONLY_REFERENCES;
    }
    return new UnknownName(
        ErrorCode.UNKNOWN_FIELD, span, problem, hint.isEmpty() ? otherWayTo(owner, name) : hint);
  }

  /** For a name that is written as in a template or in JSON. */
  private String otherWayTo(Type owner, String name) {
    if (!owner.mayBeObject() || owner.candidates().isOpen()) {
      return "";
    }
    HeapClass example = owner.candidates().list(context.snapshot()).get(0);
    if (Containers.of(context.snapshot()).kindOf(example) == Containers.Kind.MAP) {
      return "For the value of that key, write ['" + name + "'].";
    }
    if (example.isA("java.lang.Throwable") && name.equals("message")) {
      return "Write getMessage(), or text for the class too.";
    }
    boolean isHolder =
        example.isA("java.util.Optional")
            || example.isA("java.util.concurrent.atomic.AtomicReference");
    return isHolder ? "For a field of what it holds, write .get()." + name + "." : "";
  }
}
