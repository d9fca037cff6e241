package dev.heapql.cli.script;

import dev.heapql.Builtin;
import dev.heapql.cli.run.Failure;
import dev.heapql.grammar.Lexeme;
import java.util.List;

/**
 * Keeps a script from reading files by way of a query. The check is on the text that the script
 * supplies, so that it also covers a definition that some later statement of the user's would run.
 */
final class FileAccess {
  private final List<String> fileReaders;

  FileAccess(List<Builtin> builtins) {
    this.fileReaders =
        builtins.stream()
            .filter(builtin -> builtin.signature().matches(".*\\(.*\\bfiles?\\b.*"))
            .map(Builtin::name)
            .toList();
  }

  /** Fails if the statement calls a built-in that takes a file. */
  void refuseIn(String statement) {
    List<Lexeme> words = Lexeme.significant(statement);
    for (int i = 0; i + 1 < words.size(); i++) {
      String name = words.get(i).text().replace("`", "");
      if (words.get(i + 1).text().equals("(")
          && fileReaders.stream().anyMatch(name::equalsIgnoreCase)) {
        throw Failure.usage(
            name + "() reads a file, which a script may do only with --allow-host-access",
            "Or read it before the script: -e 'let log = " + name + "(…)'.");
      }
    }
  }
}
