package dev.heapql.cli.shell;

import dev.heapql.cli.completion.Completions;
import dev.heapql.cli.run.Failure;
import dev.heapql.cli.run.StdIo;
import dev.heapql.cli.shell.Command.Argument;
import dev.heapql.cli.text.QueryColours;
import dev.heapql.cli.text.Safe;
import dev.heapql.cli.text.Screen;
import dev.heapql.cli.text.Style;
import dev.heapql.grammar.Syntax;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Optional;
import org.jline.reader.EOFError;
import org.jline.reader.Highlighter;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser;
import org.jline.reader.impl.DefaultHighlighter;
import org.jline.terminal.Terminal;
import org.jline.utils.AttributedString;

/** Sets up JLine, and tells it how input is coloured and when it is complete. */
final class Editor implements Parser, Highlighter {
  private static final int HISTORY_ENTRIES = 10_000;

  private final Workspace workspace;
  private final ShellCommands commands;

  private Editor(Workspace workspace, ShellCommands commands) {
    this.workspace = workspace;
    this.commands = commands;
  }

  static LineReader create(Terminal terminal, Workspace workspace, ShellCommands commands) {
    Editor editor = new Editor(workspace, commands);
    TabKey tab = new TabKey();
    Screen screen = workspace.io().terminalScreen();
    LineReader reader =
        LineReaderBuilder.builder()
            .appName("heapql")
            .terminal(terminal)
            .parser(editor)
            .highlighter(editor)
            .completer(tab)
            .completionMatcher(tab)
            .variable(LineReader.SECONDARY_PROMPT_PATTERN, screen.paint(Style.FAINT, "      … "))
            .variable(LineReader.HISTORY_SIZE, HISTORY_ENTRIES)
            .variable(LineReader.HISTORY_FILE_SIZE, HISTORY_ENTRIES)
            .variable(LineReader.COMPLETION_STYLE_STARTING, screen.colour() ? "fg:cyan" : "")
            .variable(LineReader.COMPLETION_STYLE_DESCRIPTION, screen.colour() ? "faint" : "")
            .variable(LineReader.COMPLETION_STYLE_LIST_BACKGROUND, "")
            // History expansion would take the '!' of '!=', and the backslashes of patterns.
            .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
            .option(LineReader.Option.HISTORY_REDUCE_BLANKS, false)
            .option(LineReader.Option.INSERT_TAB, true)
            .option(LineReader.Option.LIST_ROWS_FIRST, true)
            .build();
    historyFile(workspace.io())
        .ifPresent(file -> reader.setVariable(LineReader.HISTORY_FILE, file));
    return reader;
  }

  /** Queries may quote what a heap holds, so the history is for its owner's eyes only. */
  private static Optional<Path> historyFile(StdIo io) {
    Path state =
        io.variable("XDG_STATE_HOME")
            .map(Path::of)
            .orElse(
                Path.of(
                    io.variable("HOME").orElse(System.getProperty("user.home")),
                    ".local",
                    "state"));
    Path folder = state.resolve("heapql");
    try {
      Files.createDirectories(folder);
      if (FileSystems.getDefault().supportedFileAttributeViews().contains("posix")) {
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
      }
      return Optional.of(folder.resolve("history"));
    } catch (IOException e) {
      io.note(Failure.cannot("keep the history in " + folder, e).getMessage());
      return Optional.empty();
    }
  }

  @Override
  public ParsedLine parse(String text, int cursor, ParseContext context) {
    if (context == ParseContext.ACCEPT_LINE && isUnfinished(text)) {
      throw new EOFError(-1, -1, "unfinished");
    }
    return new TabKey.Line(
        text,
        cursor,
        context == ParseContext.COMPLETE
            ? new Completer(workspace, commands).complete(text, cursor)
            : new Completions(cursor, List.of()));
  }

  /** An empty line always ends the input, so that no one is trapped by a stray quote. */
  private boolean isUnfinished(String text) {
    if (text.isBlank() || text.endsWith("\n")) {
      return false;
    }
    String body = text.substring(bodyStart(text));
    return switch (languageOf(text)) {
      case QUERY -> Syntax.isUnfinished(body);
      case JAVASCRIPT -> workspace.scripts().isUnfinished(body);
      default -> false;
    };
  }

  @Override
  public AttributedString highlight(LineReader reader, String text) {
    Screen screen = workspace.io().terminalScreen();
    int start = bodyStart(text);
    String body = text.substring(start);
    // Pasted control characters must be shown, not obeyed, and JLine knows how.
    if (text.chars().anyMatch(c -> c != '\n' && c != '\t' && Safe.isUnsafe(c))) {
      return new DefaultHighlighter().highlight(reader, text);
    }
    return AttributedString.fromAnsi(
        screen.paint(Style.KEYWORD, text.substring(0, start))
            + (languageOf(text) == Argument.QUERY ? QueryColours.paint(body, screen) : body));
  }

  private Argument languageOf(String text) {
    if (ShellCommands.isCommand(text)) {
      return commands.find(text).map(Command::argument).orElse(Argument.NONE);
    }
    return workspace.isInJavaScript() ? Argument.JAVASCRIPT : Argument.QUERY;
  }

  private static int bodyStart(String text) {
    return ShellCommands.isCommand(text) ? ShellCommands.argumentStart(text) : 0;
  }
}
