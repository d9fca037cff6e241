package dev.heapql.query.bind.definitions;

import dev.heapql.grammar.Expr;
import dev.heapql.grammar.Statement;
import dev.heapql.grammar.Syntax;
import dev.heapql.query.catalog.QueryRule;
import dev.heapql.work.Lazy;
import dev.heapql.work.RuleResources;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One of the files of definitions that come with HeapQL. Parsing it whole would slow each run down,
 * so its definitions are found by their first line, and parsed one at a time as they are used.
 */
final class RuleFile {
  private static final Pattern DEFINITION =
      Pattern.compile("^define (\\w+)(?: on (\\S+))?[^;]*;", Pattern.MULTILINE);
  private static final Map<String, RuleFile> READ = new ConcurrentHashMap<>();

  private final Map<String, List<Definitions.Property>> properties = new HashMap<>();
  private final Map<String, Lazy<Statement>> functions = new HashMap<>();

  private RuleFile(String text) {
    Matcher definition = DEFINITION.matcher(text);
    while (definition.find()) {
      add(definition.group(1), definition.group(2), definition.group());
    }
  }

  static RuleFile named(String name) {
    return READ.computeIfAbsent(name, absent -> new RuleFile(RuleResources.read(name)));
  }

  /**
   * The same rules for a copy of a library that a build has moved below a prefix. Its helper
   * functions get other names, since the dump may have the original too.
   *
   * @param library the library's package, with a last dot
   */
  static RuleFile shaded(String name, String library, String prefix) {
    String text =
        RuleResources.read(name)
            .replace(library, prefix + library)
            .replace(escaped(library), escaped(prefix + library));
    for (String function : named(name).functionNames()) {
      if (!function.startsWith(QueryRule.FINDING)) {
        text =
            text.replace(
                function + "(", function + "_" + Integer.toHexString(prefix.hashCode()) + "(");
      }
    }
    return new RuleFile(text);
  }

  /** As a regular expression has it. */
  private static String escaped(String packageName) {
    return packageName.replace(".", "\\.");
  }

  List<Definitions.Property> properties(String name) {
    return properties.getOrDefault(name, List.of());
  }

  Set<String> propertyNames() {
    return properties.keySet();
  }

  Set<String> functionNames() {
    return functions.keySet();
  }

  Definitions.@Nullable QueryFunction function(String name) {
    Lazy<Statement> parsed = functions.get(name);
    return parsed == null
        ? null
        : new Definitions.QueryFunction((Statement.DefineFunction) parsed.get(), Map.of());
  }

  private void add(String name, @Nullable String owner, String text) {
    Lazy<Statement> parsed = new Lazy<>(() -> Syntax.parse(text).get(0));
    if (owner == null) {
      functions.put(name, parsed);
      return;
    }
    Supplier<Expr> body = () -> ((Statement.DefineProperty) parsed.get()).body();
    properties
        .computeIfAbsent(name, absent -> new ArrayList<>())
        .add(new Definitions.Property(name, owner, body, Map.of(), true));
  }
}
