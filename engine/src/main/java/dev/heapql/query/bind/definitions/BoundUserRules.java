package dev.heapql.query.bind.definitions;

import dev.heapql.grammar.Span;
import dev.heapql.grammar.Statement;
import dev.heapql.query.catalog.Catalog;
import dev.heapql.query.context.Context;
import dev.heapql.query.context.Dataset;
import dev.heapql.work.Lazy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The user's rule files, applied to one dump. Like the built-in rules, it opens that late. */
public final class BoundUserRules {
  private final UserRules files;
  private final Map<String, Definitions.QueryFunction> functions = new HashMap<>();
  private final Lazy<RuleOwners> owners;

  /** The definitions of each property, the newest first. */
  private final Map<String, Lazy<List<Definitions.Property>>> properties = new HashMap<>();

  public BoundUserRules(UserRules files, Catalog catalog, Dataset dataset) {
    this.files = files;
    this.owners = new Lazy<>(() -> new RuleOwners(files, catalog, dataset));
    for (Statement.DefineFunction function : files.statements(Statement.DefineFunction.class)) {
      functions.put(
          Definitions.key(function.name()),
          Definitions.QueryFunction.of(function, Map.of(), catalog));
    }
    for (Statement.DefineProperty rule : files.statements(Statement.DefineProperty.class)) {
      PropertyDefiner.requirePredefinedSpelling(rule);
      if (!UserRules.isLayout(rule)) {
        properties.computeIfAbsent(rule.name(), name -> new Lazy<>(() -> resolve(name)));
      }
    }
  }

  /** For where no rule file may count. */
  public static BoundUserRules none(Catalog catalog) {
    return new BoundUserRules(UserRules.NONE, catalog, Dataset.NONE);
  }

  /** Raises a doubt for each rule whose class looks mistaken. Any answer may rest on one. */
  public void doubtMistakenClasses(Context context) {
    if (!files.isEmpty() && context.hasDump()) {
      owners.get().mistakes().forEach(context::doubt);
    }
  }

  /** Tells which rules an assertion had to do without. */
  public void noteAbsentClasses(Context context) {
    if (!files.isEmpty() && context.hasDump()) {
      owners.get().noteAbsent(context);
    }
  }

  /** A sentence on why a name is unknown, if a rule that is not in force would have defined it. */
  public Optional<String> whyUndefined(String name) {
    return properties.containsKey(name) ? owners.get().whyUnused(name) : Optional.empty();
  }

  public boolean isFromFile(Span span) {
    return files.fileOf(span).isPresent();
  }

  UserRules files() {
    return files;
  }

  List<Definitions.Property> properties(String name) {
    Lazy<List<Definitions.Property>> found = properties.get(name);
    return found == null ? List.of() : found.get();
  }

  Set<String> propertyNames() {
    return properties.keySet();
  }

  Definitions.@Nullable QueryFunction function(String name) {
    return functions.get(name);
  }

  Set<String> functionNames() {
    return functions.keySet();
  }

  private List<Definitions.Property> resolve(String name) {
    List<Definitions.Property> found = new ArrayList<>();
    for (Statement.DefineProperty rule : files.statements(Statement.DefineProperty.class)) {
      if (rule.name().equals(name)) {
        for (String owner : owners.get().of(rule)) {
          found.add(0, new Definitions.Property(name, owner, rule::body, Map.of(), false));
        }
      }
    }
    return List.copyOf(found);
  }
}
