package dev.heapql.query.catalog;

import java.util.Locale;
import java.util.Map;

/**
 * The names that every query of one heap can use: the built-in ones, and those of its extensions.
 *
 * @param windowFunctions they count only before {@code over}, and leave their names free for others
 * @param methods what may be called after a dot, besides the built-ins that OQL has other names for
 * @param propertyCalls functions that are other spellings of a property of their argument
 */
public record Catalog(
    Namespace<SourceDef> sources,
    Namespace<FunctionDef> functions,
    Namespace<AggregateDef> aggregates,
    Namespace<WindowFunctionDef> windowFunctions,
    Namespace<PropertyDef> properties,
    Namespace<FunctionDef> methods,
    Map<String, String> propertyCalls) {
  /** Whether a name is taken by a source, a function or an aggregate. */
  public boolean isCallable(String name) {
    return sources.has(name) || functions.has(name) || aggregates.has(name);
  }

  /** The property that a call of this name would read: {@code class} for MAT's {@code classof}. */
  public String propertyReadBy(String function) {
    return propertyCalls.getOrDefault(function.toLowerCase(Locale.ROOT), function);
  }

  public Catalog with(SourceDef source) {
    return new Catalog(
        sources.with(source),
        functions,
        aggregates,
        windowFunctions,
        properties,
        methods,
        propertyCalls);
  }

  public Catalog with(FunctionDef function) {
    return new Catalog(
        sources,
        functions.with(function),
        aggregates,
        windowFunctions,
        properties,
        methods,
        propertyCalls);
  }

  public Catalog with(AggregateDef aggregate) {
    return new Catalog(
        sources,
        functions,
        aggregates.with(aggregate),
        windowFunctions,
        properties,
        methods,
        propertyCalls);
  }
}
