package dev.heapql.query.bind.fleet;

import dev.heapql.grammar.Lexeme;
import dev.heapql.grammar.Span;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The names that a statement may read from the rows of {@code each(…)}. A dump is closed by the
 * time that its rows are used, so a column that is shown only when named must be known beforehand.
 */
final class MentionedNames {
  private MentionedNames() {}

  /** Those in the statement around a part of it, but for functions and aliases. */
  static Set<String> around(Span part) {
    List<Lexeme> words = statementAround(part);
    Set<String> names = new LinkedHashSet<>();
    Set<String> aliases = new HashSet<>();
    Set<String> owners = new LinkedHashSet<>();
    for (int i = 0; i < words.size(); i++) {
      Lexeme word = words.get(i);
      if (word.kind() != Lexeme.Kind.NAME
          || (word.start() >= part.start() && word.start() < part.end())) {
        continue;
      }
      String name = word.text().replace("`", "");
      String next = i + 1 < words.size() ? words.get(i + 1).text() : "";
      if (i > 0 && precedesAlias(words.get(i - 1))) {
        aliases.add(name);
      } else if (!next.equals("(") && !aliases.contains(name)) {
        (next.equals(".") ? owners : names).add(name);
      }
    }
    // The alias of a source is used before it is declared.
    owners.removeAll(aliases);
    names.addAll(owners);
    return names;
  }

  private static boolean precedesAlias(Lexeme word) {
    return word.kind() == Lexeme.Kind.NAME
        || word.text().equals(")")
        || word.text().equalsIgnoreCase("as");
  }

  private static List<Lexeme> statementAround(Span part) {
    List<Lexeme> statement = new ArrayList<>();
    for (Lexeme word : Lexeme.significant(part.script())) {
      if (!word.text().equals(";")) {
        statement.add(word);
      } else if (word.start() < part.start()) {
        statement.clear();
      } else {
        break;
      }
    }
    return statement;
  }
}
