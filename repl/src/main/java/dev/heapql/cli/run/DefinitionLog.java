package dev.heapql.cli.run;

import dev.heapql.Query;
import dev.heapql.grammar.Lexeme;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The {@code define} and {@code let} statements that have run on each dump. */
public final class DefinitionLog {
  private final Map<String, List<String>> byDump = new HashMap<>();

  DefinitionLog() {}

  void add(Query definition, Dump dump) {
    byDump.computeIfAbsent(dump.name(), name -> new ArrayList<>()).add(definition.text().strip());
  }

  /** The {@code let} statements, in order. */
  List<String> lets(Dump dump) {
    return all(dump).stream().filter(DefinitionLog::isLet).toList();
  }

  /**
   * The {@code define} statements, in order, with each {@code let} that they may use. Any other
   * changes no analysis, and may hold a secret that the user looks for.
   */
  public List<String> rules(Dump dump) {
    List<String> needed = new ArrayList<>(all(dump).stream().filter(text -> !isLet(text)).toList());
    List<String> lets = lets(dump);
    for (int i = lets.size() - 1; i >= 0; i--) {
      String name = wordsOf(lets.get(i)).get(1);
      if (needed.stream().anyMatch(text -> wordsOf(text).contains(name))) {
        needed.add(lets.get(i));
      }
    }
    return all(dump).stream().filter(needed::contains).toList();
  }

  private List<String> all(Dump dump) {
    return byDump.getOrDefault(dump.name(), List.of());
  }

  private static boolean isLet(String statement) {
    return wordsOf(statement).get(0).equalsIgnoreCase("let");
  }

  private static List<String> wordsOf(String statement) {
    return Lexeme.significant(statement).stream().map(Lexeme::text).toList();
  }
}
