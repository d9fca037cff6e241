package dev.heapql.query.builtin.sources;

import dev.heapql.android.leaks.LeakRules;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.query.catalog.Arguments;
import dev.heapql.query.catalog.DefinedProperty;
import dev.heapql.query.catalog.QueryRule;
import dev.heapql.query.context.Context;
import dev.heapql.query.types.Values;
import dev.heapql.work.Doubt;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The patterns of leaks, and their advice, as the rule files and the session define them. */
final class DefinedLeakRules implements LeakRules {
  /** A function of this name and a pattern's declares the pattern, and gives its advice. */
  private static final String ADVICE_PREFIX = "leak_advice_";

  private final Context context;
  private final Map<String, QueryRule> patterns = new TreeMap<>();
  private final Map<String, String> adviceByPattern = new ConcurrentHashMap<>();
  private final DefinedProperty pattern;
  private final DefinedProperty fields;
  private final DefinedProperty victim;
  private final DefinedProperty active;
  private final DefinedProperty handle;
  private final DefinedProperty advice;
  private final DefinedProperty label;
  private final DefinedProperty rightlyAlive;
  private final DefinedProperty sharedInstance;

  DefinedLeakRules(Arguments arguments) {
    this.context = arguments.context();
    for (QueryRule rule : arguments.rules(ADVICE_PREFIX)) {
      patterns.put(rule.name().substring(ADVICE_PREFIX.length()).toUpperCase(Locale.ROOT), rule);
    }
    this.pattern = arguments.defined("leak_pattern");
    this.fields = arguments.defined("leak_fields");
    this.victim = arguments.defined("leak_victim");
    this.active = arguments.defined("still_active");
    this.handle = arguments.defined("leak_handle");
    this.advice = arguments.defined("leak_advice");
    this.label = arguments.defined("leak_label");
    this.rightlyAlive = arguments.defined("rightly_alive");
    this.sharedInstance = arguments.defined("shared_instance");
  }

  List<String> patterns() {
    return List.copyOf(patterns.keySet());
  }

  @Override
  public @Nullable String patternOf(int id, String field, int leaking) {
    String name = text(pattern, id);
    if (name == null) {
      return null;
    }
    String through = text(fields, id);
    String victimClass = text(victim, id);
    boolean fits =
        (through == null || Arrays.asList(through.split(" ", -1)).contains(field))
            && (victimClass == null || context.objects().classOf(leaking).isA(victimClass));
    return fits ? name.toUpperCase(Locale.ROOT) : null;
  }

  @Override
  public @Nullable Boolean isActive(int id) {
    return condition(active, id);
  }

  @Override
  public int handleOf(int id) {
    int found = Values.id(read(handle, id));
    return found == HeapObjects.NONE ? id : found;
  }

  @Override
  public String adviceFor(String name) {
    QueryRule rule = patterns.get(name);
    if (rule == null) {
      context.doubt(
          new Doubt(
              "a rule gives the pattern " + name + ", which is not declared",
              "Correct it, or write 'define %s%s() = \"…\"'."
                  .formatted(ADVICE_PREFIX, name.toLowerCase(Locale.ROOT))));
      return "";
    }
    String known = adviceByPattern.get(name);
    if (known == null) {
      known = firstCell(rule);
      adviceByPattern.put(name, known);
    }
    return known;
  }

  @Override
  public @Nullable String adviceOf(int id) {
    return text(advice, id);
  }

  @Override
  public @Nullable String labelOf(int id) {
    return text(label, id);
  }

  @Override
  public @Nullable Boolean isRightlyAlive(int id) {
    return condition(rightlyAlive, id);
  }

  @Override
  public boolean knowsIfRightlyAlive(int id) {
    return rightlyAlive.isDefinedFor().test(context.objects().classOf(id));
  }

  @Override
  public boolean sharesInstance(int provider, int id) {
    return Values.id(read(sharedInstance, provider)) == id;
  }

  private String firstCell(QueryRule rule) {
    for (Object[] row : rule.table().apply(context).rows()) {
      return String.valueOf(context.values().text(row[0]));
    }
    return "";
  }

  private @Nullable String text(DefinedProperty property, int id) {
    Object value = read(property, id);
    return value == null ? null : context.values().text(value);
  }

  private @Nullable Boolean condition(DefinedProperty property, int id) {
    Object value = read(property, id);
    return value == null ? null : context.values().isTrue(value);
  }

  private static @Nullable Object read(DefinedProperty property, int id) {
    return property.reader().apply(id);
  }
}
