package dev.heapql.query.builtin;

import dev.heapql.query.builtin.aggregates.Aggregates;
import dev.heapql.query.builtin.functions.GeneralFunctions;
import dev.heapql.query.builtin.functions.NumberFunctions;
import dev.heapql.query.builtin.functions.OqlMethods;
import dev.heapql.query.builtin.functions.TextFunctions;
import dev.heapql.query.builtin.properties.AndroidProperties;
import dev.heapql.query.builtin.properties.ObjectProperties;
import dev.heapql.query.builtin.sources.AnalysisSources;
import dev.heapql.query.builtin.sources.BitmapSources;
import dev.heapql.query.builtin.sources.ContentSources;
import dev.heapql.query.builtin.sources.DumpSources;
import dev.heapql.query.builtin.sources.GcLogSources;
import dev.heapql.query.builtin.sources.GraphSources;
import dev.heapql.query.builtin.sources.LeakSources;
import dev.heapql.query.builtin.sources.ObjectSources;
import dev.heapql.query.builtin.sources.OqlBuiltins;
import dev.heapql.query.builtin.sources.RetentionSources;
import dev.heapql.query.builtin.sources.ThreadSources;
import dev.heapql.query.builtin.sources.TreeSources;
import dev.heapql.query.catalog.AggregateDef;
import dev.heapql.query.catalog.Doc;
import dev.heapql.query.catalog.FunctionDef;
import dev.heapql.query.catalog.PropertyDef;
import dev.heapql.query.catalog.SourceDef;
import dev.heapql.work.Lazy;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** All built-in names. They ignore letter case. */
public final class Registry {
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

  /** Functions that are other spellings of a property of their argument. */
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

  // In groups, the most used first, so that a run sets up only those that it looks through.
  public static final Names<SourceDef> SOURCES =
      new Names<>(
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
              OqlBuiltins::sources,
              GcLogSources::all));

  public static final Names<FunctionDef> FUNCTIONS =
      new Names<>(
          FunctionDef::doc,
          CALL_SYNONYMS,
          List.of(
              GeneralFunctions::all,
              TextFunctions::all,
              NumberFunctions::all,
              OqlBuiltins::functions));

  /** What may be called after a dot, besides the built-ins that OQL has other names for. */
  public static final Names<FunctionDef> OQL_METHODS =
      new Names<>(
          FunctionDef::doc,
          Map.of(),
          List.of(OqlMethods::ofObjects, OqlMethods::ofStrings, OqlMethods::ofClasses));

  public static final Names<AggregateDef> AGGREGATES =
      new Names<>(AggregateDef::doc, Map.of(), List.of(Aggregates::all));

  public static final Names<PropertyDef> PROPERTIES =
      new Names<>(
          PropertyDef::doc,
          PROPERTY_SYNONYMS,
          List.of(ObjectProperties::all, AndroidProperties::all));

  private Registry() {}

  /** Whether a name is taken by a source, a function or an aggregate. */
  public static boolean isCallable(String name) {
    return SOURCES.find(name) != null
        || FUNCTIONS.find(name) != null
        || AGGREGATES.find(name) != null;
  }

  /** The property that a function such as MAT's {@code classof} reads, if it is one. */
  public static @Nullable String propertyReadBy(String function) {
    return PROPERTY_CALLS.get(function.toLowerCase(Locale.ROOT));
  }

  /** The declarations of one kind. */
  public static final class Names<T> {
    private final Function<T, Doc> doc;
    private final Map<String, String> synonyms;
    private final List<Lazy<List<T>>> groups = new ArrayList<>();

    private Names(
        Function<T, Doc> doc, Map<String, String> synonyms, List<Supplier<List<T>>> groups) {
      this.doc = doc;
      this.synonyms = synonyms;
      groups.forEach(group -> this.groups.add(new Lazy<>(group)));
    }

    public @Nullable T find(String spelling) {
      String lower = spelling.toLowerCase(Locale.ROOT);
      String name = synonyms.getOrDefault(lower, lower);
      for (Lazy<List<T>> group : groups) {
        for (T declaration : group.get()) {
          if (doc.apply(declaration).name().equalsIgnoreCase(name)) {
            return declaration;
          }
        }
      }
      return null;
    }

    public List<T> all() {
      return groups.stream().flatMap(group -> group.get().stream()).toList();
    }

    public List<String> names() {
      return all().stream().map(doc).map(Doc::name).toList();
    }
  }
}
