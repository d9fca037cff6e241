package dev.heapql.query.bind.definitions;

import static java.util.Objects.requireNonNull;

import dev.heapql.grammar.Expr;
import dev.heapql.grammar.Statement;
import dev.heapql.grammar.Syntax;
import dev.heapql.work.Lazy;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The definitions that every session starts with. Parsing them all would slow each run down, so
 * they are found by their first line, and parsed one at a time as they are used.
 */
final class Prelude {
  private static final Pattern DEFINITION =
      Pattern.compile("^define (\\w+)(?: on (\\S+))?[^;]*;", Pattern.MULTILINE);
  private static final Map<String, List<Definitions.Property>> PROPERTIES = new HashMap<>();
  private static final Map<String, Lazy<Statement>> FUNCTIONS = new HashMap<>();

  static {
    Matcher definition = DEFINITION.matcher(text());
    while (definition.find()) {
      add(definition.group(1), definition.group(2), definition.group());
    }
  }

  private Prelude() {}

  static List<Definitions.Property> properties(String name) {
    return PROPERTIES.getOrDefault(name, List.of());
  }

  static Set<String> propertyNames() {
    return PROPERTIES.keySet();
  }

  static Definitions.@Nullable QueryFunction function(String name) {
    Lazy<Statement> parsed = FUNCTIONS.get(name);
    return parsed == null
        ? null
        : new Definitions.QueryFunction((Statement.DefineFunction) parsed.get(), Map.of());
  }

  private static void add(String name, @Nullable String owner, String text) {
    Lazy<Statement> parsed = new Lazy<>(() -> Syntax.parse(text).get(0));
    if (owner == null) {
      FUNCTIONS.put(name, parsed);
      return;
    }
    Supplier<Expr> body = () -> ((Statement.DefineProperty) parsed.get()).body();
    PROPERTIES
        .computeIfAbsent(name, absent -> new ArrayList<>())
        .add(new Definitions.Property(name, owner, body, Map.of(), true));
  }

  private static String text() {
    try (InputStream in =
        requireNonNull(Prelude.class.getResourceAsStream("/dev/heapql/prelude.heapql"))) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
