package dev.heapql.cli.shell;

import dev.heapql.cli.completion.Completions;
import dev.heapql.cli.completion.Completions.Choice;
import dev.heapql.cli.completion.QueryCompleter;
import dev.heapql.cli.format.Format;
import java.util.ArrayList;
import java.util.List;

/** Completes commands and their arguments, and passes queries on. */
final class Completer {
  private static final List<String> JAVASCRIPT_NAMES =
      List.of(
          "heap.query(",
          "heap.object(",
          "heap.define(",
          "heap.vars",
          "heap.params",
          "heap.file",
          "heap.exitCode",
          "print(",
          "table(");

  private final Workspace workspace;
  private final ShellCommands commands;

  Completer(Workspace workspace, ShellCommands commands) {
    this.workspace = workspace;
    this.commands = commands;
  }

  Completions complete(String text, int cursor) {
    if (!ShellCommands.isCommand(text.substring(0, cursor))) {
      return complete(
          workspace.isInJavaScript() ? Command.Argument.JAVASCRIPT : Command.Argument.QUERY,
          text,
          cursor);
    }
    String typed = text.substring(0, cursor).stripLeading();
    if (typed.chars().noneMatch(Character::isWhitespace)) {
      return Completions.matching(
          cursor - typed.length(),
          typed,
          commands.all().stream().map(command -> Choice.word(command.name())));
    }
    int start = Math.min(cursor, ShellCommands.argumentStart(text));
    Command.Argument kind =
        commands.find(text).map(Command::argument).orElse(Command.Argument.NONE);
    return complete(kind, text.substring(start), cursor - start).after(start);
  }

  private Completions complete(Command.Argument kind, String text, int cursor) {
    String typed = text.substring(0, cursor);
    return switch (kind) {
      case QUERY ->
          new QueryCompleter(
                  workspace.heap(),
                  workspace.indexer().instanceCounts(),
                  workspace.runner().settings().parameters.keySet(),
                  FileNames::complete)
              .complete(text, cursor);
      case JAVASCRIPT -> javaScript(typed);
      case FILE -> FileNames.complete(typed);
      case FORMAT -> names(typed, Format.names());
      case SWITCH -> names(typed, List.of("on", "off"));
      case SETTING -> Completions.matching(0, typed, Preferences.NAMES.stream().map(Choice::word));
      case TOPIC -> names(typed, Help.topics(workspace.heap().builtins()));
      case NONE -> new Completions(cursor, List.of());
    };
  }

  private Completions javaScript(String typed) {
    int start = QueryCompleter.startOfWord(typed);
    List<String> names = new ArrayList<>(JAVASCRIPT_NAMES);
    names.addAll(workspace.heap().variables());
    return names(typed.substring(start), names).after(start);
  }

  private static Completions names(String typed, List<String> names) {
    return Completions.matching(0, typed, names.stream().map(Choice::name));
  }
}
