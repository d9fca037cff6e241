package dev.heapql.cli.completion;

import dev.heapql.grammar.Lexeme;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Each finished {@code name as (query)} in the last statement of a half-typed text. */
final class WithClauses {
  private final Map<String, String> definitions = new LinkedHashMap<>();
  private final Set<Integer> ends = new HashSet<>();

  WithClauses(List<Lexeme> lexemes) {
    Deque<Integer> open = new ArrayDeque<>();
    for (int i = 0; i < lexemes.size(); i++) {
      String text = lexemes.get(i).text();
      if (text.equals(";")) {
        definitions.clear();
      } else if (text.equals("(")) {
        open.push(i);
      } else if (text.equals(")") && !open.isEmpty()) {
        int name = open.pop() - 2;
        if (name >= 0 && lexemes.get(name + 1).text().equalsIgnoreCase("as")) {
          definitions.put(lexemes.get(name).text(), spell(lexemes.subList(name, i + 1)));
          ends.add(i + 1);
        }
      }
    }
  }

  Set<String> names() {
    return definitions.keySet();
  }

  /** Whether the lexeme before this index closes one of them. */
  boolean endsAt(int index) {
    return ends.contains(index);
  }

  /** A subquery that means the same as one of the names, wherever it stands. */
  String asSubquery(String name) {
    return "(with " + String.join(", ", definitions.values()) + " " + name + ")";
  }

  private static String spell(List<Lexeme> lexemes) {
    return lexemes.stream().map(Lexeme::text).collect(Collectors.joining(" "));
  }
}
