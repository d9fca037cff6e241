package dev.heapql.cli.shell;

import dev.heapql.cli.run.BitmapExport;
import dev.heapql.cli.run.Failure;
import dev.heapql.cli.shell.Command.Argument;
import dev.heapql.cli.text.Style;
import dev.heapql.grammar.NearMatches;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The commands that start with a colon. */
final class ShellCommands {
  /** What people type when they are lost or want to leave, as other shells have taught them. */
  private static final Map<String, String> ALIASES =
      Map.of(
          "help", ":help",
          ".help", ":help",
          "\\?", ":help",
          "quit", ":quit",
          "exit", ":quit",
          ".quit", ":quit",
          ".exit", ":quit",
          "\\q", ":quit");

  private final Workspace workspace;
  private final List<Command> all;

  ShellCommands(Workspace workspace) {
    this.workspace = workspace;
    Preferences preferences = new Preferences(workspace);
    this.all =
        List.of(
            new Command(
                ":inspect",
                "OBJECT",
                Argument.QUERY,
                "Sizes, owner, path and fields of #3, 0x… or a query",
                this::inspect),
            new Command(
                ":tree",
                "[OBJECT]",
                Argument.QUERY,
                "The dominator tree, from the top or from an object",
                this::tree),
            new Command(
                ":more",
                "",
                Argument.NONE,
                "The next page of the last result; so does Enter",
                none -> more()),
            new Command(
                ":export",
                "FILE",
                Argument.FILE,
                "Write the whole last result to a .csv, .json, .md, …",
                file -> export(file, false)),
            new Command(
                ":export!",
                "FILE",
                Argument.FILE,
                "The same, replacing the file",
                file -> export(file, true)),
            new Command(
                ":bitmaps",
                "FOLDER",
                Argument.FILE,
                "Write the pictures of the bitmaps as PNG files",
                this::bitmaps),
            new Command(":open", "DUMP", Argument.FILE, "Change to another dump", this::open),
            new Command(
                ":load",
                "FILE",
                Argument.FILE,
                "Run a .heapql or .js file",
                file -> workspace.load(path(file))),
            new Command(
                ":js",
                "[CODE]",
                Argument.JAVASCRIPT,
                "Run JavaScript; alone, change to it and back",
                this::javaScript),
            new Command(
                ":format",
                "[FORMAT]",
                Argument.FORMAT,
                "Show or set the output format",
                value -> preferences.run("format " + value)),
            new Command(
                ":timing",
                "[on|off]",
                Argument.SWITCH,
                "Print the time after each statement",
                preferences::switchTiming),
            new Command(
                ":set",
                "[NAME VALUE]",
                Argument.SETTING,
                "Show or set rows, timeout, or a $parameter",
                preferences::run),
            new Command(
                ":help",
                "[TOPIC]",
                Argument.TOPIC,
                "Explain a source, function, property or topic",
                topic ->
                    workspace
                        .runner()
                        .watchdog()
                        .watch(() -> new Help(workspace, all()).show(topic))),
            new Command(
                ":quit", "", Argument.NONE, "Leave; so does Ctrl-D", none -> workspace.quit()));
  }

  static boolean isCommand(String text) {
    return text.stripLeading().startsWith(":");
  }

  /** The command that is meant by text without a colon, if any is. */
  static Optional<String> meantBy(String text) {
    return Optional.ofNullable(ALIASES.get(text.replace(";", "").strip()));
  }

  List<Command> all() {
    return all;
  }

  /** The command that the text starts with. Any beginning that only one command has will do. */
  Optional<Command> find(String text) {
    String word = nameIn(text).equals(":exit") ? ":quit" : nameIn(text);
    List<Command> candidates =
        all.stream().filter(command -> command.name().startsWith(word)).toList();
    boolean clear =
        !candidates.isEmpty()
            && candidates.stream()
                .allMatch(other -> other.name().startsWith(candidates.get(0).name()));
    return clear ? Optional.of(candidates.get(0)) : Optional.empty();
  }

  /** The index at which the argument starts. */
  static int argumentStart(String text) {
    int nameEnd = text.indexOf(':') + nameIn(text).length();
    return text.length() - text.substring(nameEnd).stripLeading().length();
  }

  private static String nameIn(String text) {
    return text.strip().split("[\\s;]", 2)[0].toLowerCase(Locale.ROOT);
  }

  void run(String text) {
    Command command = find(text).orElseThrow(() -> unknown(nameIn(text)));
    String argument = text.substring(argumentStart(text)).strip().replaceFirst("\\s*;$", "");
    if (argument.isEmpty() ? command.needsArgument() : command.argument() == Argument.NONE) {
      throw Failure.usage("the command is written " + command.synopsis());
    }
    command.action().accept(argument);
  }

  private Failure unknown(String name) {
    String hint = NearMatches.hint(name, all.stream().map(Command::name).toList());
    return Failure.usage(
        "there is no command " + name, hint.isEmpty() ? ":help lists them." : hint);
  }

  private void inspect(String object) {
    workspace.perform(() -> new Inspector(workspace).show(Inspector.find(workspace, object)));
  }

  private void tree(String object) {
    workspace.perform(
        () ->
            new TreeCommand(workspace)
                .show(object.isEmpty() ? null : Inspector.find(workspace, object)));
  }

  private void more() {
    if (!workspace.pager().showMoreIfAny()) {
      throw Failure.usage("there are no more rows");
    }
  }

  private void export(String file, boolean mayReplace) {
    workspace.export(path(file), mayReplace);
  }

  private void bitmaps(String folder) {
    workspace.perform(
        () -> BitmapExport.writeAll(workspace.runner(), workspace.heap(), path(folder)));
  }

  private void open(String file) {
    workspace.open(path(file));
    Welcome.show(workspace);
  }

  private void javaScript(String code) {
    if (!code.isEmpty()) {
      workspace.evaluate(code);
      return;
    }
    workspace.toggleJavaScript();
    if (workspace.isInJavaScript()) {
      workspace.io().tell(Style.FAINT, "", "JavaScript. :js goes back, and :help js tells more.");
    }
  }

  /**
   * A file as it is typed or dragged into a terminal: perhaps in quotes, perhaps under {@code ~}.
   */
  static Path path(String typed) {
    String name = typed.replaceFirst("^([\"'])(.*)\\1$", "$2").replace("\\ ", " ");
    return name.startsWith("~/")
        ? Path.of(System.getProperty("user.home"), name.substring(2))
        : Path.of(name);
  }
}
