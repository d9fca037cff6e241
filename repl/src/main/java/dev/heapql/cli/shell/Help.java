package dev.heapql.cli.shell;

import dev.heapql.Builtin;
import dev.heapql.cli.help.HelpText;
import dev.heapql.cli.help.LanguageHelp;
import dev.heapql.cli.run.Advice;
import dev.heapql.cli.text.Resources;
import java.util.List;
import java.util.stream.Stream;

/** {@code :help}: the shell's commands and keys, and the help on the language. */
final class Help {
  /** Each is a text file beside this class. */
  private static final List<String> PAGES = List.of("keys", "js");

  private static final LanguageHelp.Audience USER =
      new LanguageHelp.Audience(Advice::on, ":open FILE opens one.", /* wantsFullLists= */ false);

  private final List<Command> commands;
  private final Workspace workspace;
  private final HelpText text;

  Help(Workspace workspace, List<Command> commands) {
    this.commands = commands;
    this.workspace = workspace;
    this.text = new HelpText(workspace.io().screen(), workspace.io().terminals().width());
  }

  /** Everything that can follow {@code :help}. */
  static List<String> topics(List<Builtin> builtins) {
    return Stream.concat(PAGES.stream(), LanguageHelp.topics(builtins).stream()).toList();
  }

  void show(String argument) {
    String topic = LanguageHelp.topicOf(argument);
    if (topic.isEmpty()) {
      overview();
    } else if (PAGES.contains(topic)) {
      text.page(Resources.read(Help.class, topic + ".txt"));
    } else {
      explain(topic);
    }
    workspace.pager().showText(text.lines());
  }

  private void overview() {
    commands.forEach(this::describe);
    text.paragraph("", "");
    text.paragraph(
        "",
        "Anything else is a query. Rows with objects are numbered: #3 is the object of row 3, and _ is the last result.");
    text.paragraph(
        "",
        "Topics: "
            + String.join(", ", LanguageHelp.generalTopics())
            + ", "
            + String.join(", ", PAGES)
            + ", or any built-in name.");
  }

  /** A name may be both a built-in's and a command's. */
  private void explain(String topic) {
    LanguageHelp language =
        new LanguageHelp(workspace.heap(), query -> workspace.query(query, null), USER, text);
    boolean isOfLanguage = language.explainTopic(topic);
    List<Command> named = commands.stream().filter(c -> c.name().equals(":" + topic)).toList();
    named.forEach(this::describe);
    if (!isOfLanguage && named.isEmpty()) {
      language.explainWord(topic, topics(workspace.heap().builtins()));
    }
  }

  private void describe(Command command) {
    text.entry(command.synopsis(), command.summary());
  }
}
