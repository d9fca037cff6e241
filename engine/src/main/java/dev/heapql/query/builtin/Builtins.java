package dev.heapql.query.builtin;

import dev.heapql.query.builtin.aggregates.Aggregates;
import dev.heapql.query.builtin.functions.GeneralFunctions;
import dev.heapql.query.builtin.functions.NumberFunctions;
import dev.heapql.query.builtin.functions.OqlMethods;
import dev.heapql.query.builtin.functions.TextFunctions;
import dev.heapql.query.builtin.functions.TimeFunctions;
import dev.heapql.query.builtin.properties.AndroidProperties;
import dev.heapql.query.builtin.properties.ObjectProperties;
import dev.heapql.query.builtin.properties.ThreadProperties;
import dev.heapql.query.builtin.sources.AnalysisSources;
import dev.heapql.query.builtin.sources.BitmapSources;
import dev.heapql.query.builtin.sources.ContentSources;
import dev.heapql.query.builtin.sources.DumpSources;
import dev.heapql.query.builtin.sources.FindingSources;
import dev.heapql.query.builtin.sources.GcLogSources;
import dev.heapql.query.builtin.sources.GraphSources;
import dev.heapql.query.builtin.sources.LeakSources;
import dev.heapql.query.builtin.sources.ObjectSources;
import dev.heapql.query.builtin.sources.OqlBuiltins;
import dev.heapql.query.builtin.sources.RetentionSources;
import dev.heapql.query.builtin.sources.StackSearch;
import dev.heapql.query.builtin.sources.ThreadSources;
import dev.heapql.query.builtin.sources.TreeSources;
import dev.heapql.query.builtin.windows.WindowFunctions;
import dev.heapql.query.catalog.AggregateDef;
import dev.heapql.query.catalog.Catalog;
import dev.heapql.query.catalog.FunctionDef;
import dev.heapql.query.catalog.Namespace;
import dev.heapql.query.catalog.PropertyDef;
import dev.heapql.query.catalog.SourceDef;
import dev.heapql.query.catalog.WindowFunctionDef;
import java.util.List;
import java.util.Map;

/** The catalog of all built-in names, to which each heap adds those of its extensions. */
public final class Builtins {
  /** Other spellings, most of them MAT's. */
  private static final Map<String, String> CALL_SYNONYMS =
      Map.of(
          "referees",
          "referents",
          "tohex",
          "hex",
          "substring",
          "substr",
          "ceiling",
          "ceil",
          "len",
          "length");

  private static final Map<String, String> PROPERTY_CALLS =
      Map.of(
          "classof",
          "class",
          "dominatorof",
          "dominator",
          "sizeof",
          "shallow",
          "rsizeof",
          "retained",
          "objectid",
          "address");

  private static final Map<String, String> PROPERTY_SYNONYMS =
      Map.of(
          "objectaddress",
          "address",
          "objectid",
          "address",
          "usedheapsize",
          "shallow",
          "retainedheapsize",
          "retained",
          "clazz",
          "class",
          "superclass",
          "super");

  // The most used groups come first.
  private static final Namespace<SourceDef> SOURCES =
      new Namespace<>(
          SourceDef::doc,
          CALL_SYNONYMS,
          List.of(
              ObjectSources::all,
              RetentionSources::all,
              GraphSources::all,
              ContentSources::all,
              ThreadSources::all,
              LeakSources::all,
              DumpSources::all,
              TreeSources::all,
              BitmapSources::all,
              AnalysisSources::all,
              FindingSources::all,
              OqlBuiltins::sources,
              GcLogSources::all));

  private static final Namespace<FunctionDef> FUNCTIONS =
      new Namespace<>(
          FunctionDef::doc,
          CALL_SYNONYMS,
          List.of(
              GeneralFunctions::all,
              TextFunctions::all,
              NumberFunctions::all,
              TimeFunctions::all,
              OqlBuiltins::functions,
              StackSearch::functions));

  private static final Namespace<FunctionDef> OQL_METHODS =
      new Namespace<>(
          FunctionDef::doc,
          Map.of(),
          List.of(OqlMethods::ofObjects, OqlMethods::ofStrings, OqlMethods::ofClasses));

  private static final Namespace<AggregateDef> AGGREGATES =
      new Namespace<>(AggregateDef::doc, Map.of(), List.of(Aggregates::all));

  private static final Namespace<WindowFunctionDef> WINDOW_FUNCTIONS =
      new Namespace<>(WindowFunctionDef::doc, Map.of(), List.of(WindowFunctions::all));

  private static final Namespace<PropertyDef> PROPERTIES =
      new Namespace<>(
          PropertyDef::doc,
          PROPERTY_SYNONYMS,
          List.of(ObjectProperties::all, AndroidProperties::all, ThreadProperties::all));

  public static final Catalog CATALOG =
      new Catalog(
          SOURCES,
          FUNCTIONS,
          AGGREGATES,
          WINDOW_FUNCTIONS,
          PROPERTIES,
          OQL_METHODS,
          PROPERTY_CALLS);

  private Builtins() {}
}
