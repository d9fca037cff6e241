package dev.heapql.query.bind.definitions;

import dev.heapql.ErrorCode;
import dev.heapql.grammar.NearMatches;
import dev.heapql.grammar.Statement;
import dev.heapql.query.bind.Binder;
import dev.heapql.query.bind.Compilation;
import dev.heapql.query.catalog.Arguments;
import dev.heapql.query.catalog.QueryRule;
import dev.heapql.query.context.Context;
import dev.heapql.work.Doubt;
import dev.heapql.work.QueryError;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Collects the functions that a source runs as its rules, such as those of {@code findings()}. */
public final class QueryRules {
  private final Context context;
  private final Definitions definitions;

  public QueryRules(Compilation compilation) {
    this.context = compilation.context;
    this.definitions = compilation.definitions;
  }

  public List<QueryRule> startingWith(String prefix) {
    Set<String> own = definitions.functionNames();
    List<QueryRule> rules = new ArrayList<>();
    for (Definitions.QueryFunction function : definitions.builtIn().functionsStartingWith(prefix)) {
      if (!own.contains(function.definition().name())) {
        // A session's variables must not stand in for the names in a rule that it did not write.
        rules.add(rule(function, definitions.fresh(), /* isBuiltIn= */ true));
      }
    }
    for (String name : own) {
      Definitions.QueryFunction function = definitions.function(name);
      if (function != null && name.startsWith(prefix)) {
        rules.add(rule(function, definitions, /* isBuiltIn= */ false));
      } else {
        doubtIfMisspelt(name, prefix);
      }
    }
    return rules;
  }

  private QueryRule rule(Definitions.QueryFunction function, Definitions seen, boolean isBuiltIn) {
    Statement.DefineFunction definition = function.definition();
    if (!definition.parameters().isEmpty()) {
      throw new QueryError(
          ErrorCode.INVALID_DEFINITION,
          definition.span(),
          definition.name() + "() is a rule by its name, and so cannot have parameters");
    }
    return new QueryRule(
        definition.name(), isBuiltIn, definition.span(), inner -> table(function, seen, inner));
  }

  private static Arguments.Table table(
      Definitions.QueryFunction function, Definitions seen, Context context) {
    Binder binder = new Compilation(context, seen).binder(function.parameters());
    return binder.table(binder.relation(function.definition().body()));
  }

  /** A rule under a misspelt name is legal, and would be passed over without a word. */
  private void doubtIfMisspelt(String name, String prefix) {
    String firstWord = name.substring(0, name.indexOf('_') + 1);
    if (!NearMatches.nearest(firstWord, Set.of(prefix)).isEmpty()
        && firstWord.length() >= prefix.length() - 1) {
      context.doubt(
          new Doubt(
              "%s() is not used as a rule, as its name does not start with '%s'"
                  .formatted(name, prefix),
              "Rename it."));
    }
  }
}
