package dev.heapql.cli.script;

import dev.heapql.Session;
import dev.heapql.cli.run.Failure;
import dev.heapql.grammar.Lexeme;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Value;

/**
 * Shows a script's top-level variables to the queries that name them. A name that HeapQL's own
 * {@code let} has given is left alone, as a query would not expect a script's counter to replace
 * it.
 */
final class Globals {
  private final Value bindings;
  private final Session session;
  private final Set<String> builtIn = new HashSet<>();
  private final Set<String> shared = new HashSet<>();

  Globals(Value bindings, Session session) {
    this.bindings = bindings;
    this.session = session;
  }

  /** Marks the names so far as JavaScript's own. */
  void ignorePresentNames() {
    builtIn.addAll(bindings.getMemberKeys());
  }

  /** Copies the variables that one statement may read. */
  void shareWith(String statement) {
    List<Lexeme> words = Lexeme.significant(statement);
    boolean isLet = words.size() > 1 && words.get(0).text().equalsIgnoreCase("let");
    for (int i = isLet ? 2 : 0; i < words.size(); i++) {
      boolean isMember = i > 0 && words.get(i - 1).text().equals(".");
      if (words.get(i).kind() == Lexeme.Kind.NAME && !isMember) {
        share(words.get(i).text());
      }
    }
    if (isLet) {
      shared.remove(words.get(1).text());
    }
  }

  /** Makes a name a HeapQL variable permanently. */
  void set(String name, Value value) {
    session.set(name, Bridge.fromScript(value));
    shared.remove(name);
  }

  private void share(String name) {
    boolean isOurs = shared.contains(name) || !session.variables().contains(name);
    if (!isOurs || builtIn.contains(name) || !bindings.hasMember(name)) {
      return;
    }
    try {
      Value value = bindings.getMember(name);
      if (value != null && !value.isNull() && Bridge.isQueryValue(value)) {
        session.set(name, Bridge.fromScript(value));
        shared.add(name);
      }
    } catch (Failure | PolyglotException notAValue) {
      // The query may mean a column by this word. If it does not, it will report an unknown name.
    }
  }
}
