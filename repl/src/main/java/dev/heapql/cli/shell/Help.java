package dev.heapql.cli.shell;

import dev.heapql.Builtin;
import dev.heapql.cli.run.Advice;
import dev.heapql.cli.run.Failure;
import dev.heapql.cli.text.Resources;
import dev.heapql.cli.text.Safe;
import dev.heapql.cli.text.Screen;
import dev.heapql.cli.text.Style;
import dev.heapql.cli.text.Widths;
import dev.heapql.grammar.Lexeme;
import dev.heapql.grammar.NearMatches;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** {@code :help}. What it says of built-in names comes from the engine's own declarations. */
final class Help {
  /** Each is a text file beside this class. */
  static final List<String> PAGES = List.of("queries", "paths", "destroyed", "keys", "js");

  private static final String PATTERNS = "patterns";

  private static final Map<String, Builtin.Category> CATEGORIES =
      new TreeMap<>(
          Map.of(
              "sources", Builtin.Category.SOURCE,
              "functions", Builtin.Category.FUNCTION,
              "aggregates", Builtin.Category.AGGREGATE,
              "windows", Builtin.Category.WINDOW_FUNCTION,
              "properties", Builtin.Category.PROPERTY));
  private static final int WIDEST_TERM = 22;

  private final List<Command> commands;
  private final List<Builtin> builtins;
  private final Workspace workspace;
  private final List<String> lines = new ArrayList<>();
  private final Screen screen;
  private final int width;

  Help(Workspace workspace, List<Command> commands) {
    this.commands = commands;
    this.builtins = workspace.heap().builtins();
    this.workspace = workspace;
    this.screen = workspace.io().screen();
    this.width = workspace.io().terminals().width();
  }

  /** Everything that can follow {@code :help}. */
  static List<String> topics(List<Builtin> builtins) {
    return Stream.of(
            PAGES.stream(),
            Stream.of(PATTERNS),
            CATEGORIES.keySet().stream(),
            builtins.stream().map(Builtin::name))
        .flatMap(names -> names)
        .distinct()
        .toList();
  }

  void show(String argument) {
    String topic = argument.toLowerCase(Locale.ROOT).replaceAll("[:@()]", "");
    if (topic.isEmpty()) {
      overview();
    } else if (PAGES.contains(topic)) {
      addPage(topic);
    } else if (topic.equals(PATTERNS) || topic.equals("pattern")) {
      if (workspace.heap().file().isEmpty()) {
        throw Failure.usage("the patterns come from the rules for a dump", ":open FILE opens one.");
      }
      patterns().forEach(this::explainPattern);
    } else if (CATEGORIES.containsKey(topic)) {
      builtins.stream()
          .filter(builtin -> builtin.category() == CATEGORIES.get(topic))
          .forEach(builtin -> entry(builtin.name(), builtin.summary()));
    } else {
      explainName(topic);
    }
    workspace.pager().showText(lines);
  }

  private void addPage(String topic) {
    page(topic).lines().forEach(line -> lines.addAll(Widths.wrap(line, width)));
  }

  private void overview() {
    commands.forEach(command -> entry(command.synopsis(), command.summary()));
    lines.add("");
    paragraph(
        "",
        "Anything else is a query. Rows with objects are numbered: #3 is the object of row 3, and _ is the last result.");
    paragraph(
        "",
        "Topics: "
            + String.join(", ", PAGES)
            + ", "
            + PATTERNS
            + ", "
            + String.join(", ", CATEGORIES.keySet())
            + ", or any built-in name.");
  }

  private void explainName(String name) {
    List<Builtin> found = builtins.stream().filter(b -> b.name().equalsIgnoreCase(name)).toList();
    List<Command> named = commands.stream().filter(c -> c.name().equals(":" + name)).toList();
    found.forEach(this::explain);
    named.forEach(command -> entry(command.synopsis(), command.summary()));
    if (!found.isEmpty() || !named.isEmpty()) {
      return;
    }
    if (patterns().contains(name.toUpperCase(Locale.ROOT))) {
      explainPattern(name.toUpperCase(Locale.ROOT));
      return;
    }
    if (!Lexeme.keywords().contains(name)) {
      throw Failure.usage(
          "there is no help on '" + name + "'", NearMatches.hint(name, topics(builtins)));
    }
    addPage(Set.of("via", "avoiding", "through", "to").contains(name) ? "paths" : "queries");
  }

  /** Those of the user's rules too. */
  private List<String> patterns() {
    return workspace.heap().file().isEmpty()
        ? List.of()
        : workspace.heap().wordsOf("leaks()", "pattern");
  }

  private void explainPattern(String pattern) {
    String advice = "select leak_advice_" + pattern.toLowerCase(Locale.ROOT) + "()";
    entry(pattern, Safe.line(String.valueOf(workspace.query(advice, null).toList().get(0).get(0))));
  }

  private void explain(Builtin builtin) {
    String category = builtin.category().name().toLowerCase(Locale.ROOT).replace('_', ' ');
    lines.add(
        screen.paint(Style.STRONG, builtin.signature())
            + "  "
            + screen.paint(Style.FAINT, category));
    paragraph("  ", builtin.summary());
    Advice.on(builtin).ifPresent(advice -> paragraph("  ", advice));
    if (!builtin.columns().isEmpty()) {
      paragraph("  ", "Columns: " + String.join(", ", builtin.columns()));
    }
    lines.add("  " + QueryColours.paint(builtin.example(), screen));
  }

  private void entry(String term, String text) {
    String margin =
        screen.paint(Style.ACCENT, term) + " ".repeat(Math.max(1, WIDEST_TERM - term.length()));
    for (String line : Widths.wrap(text, width - WIDEST_TERM)) {
      lines.add(margin + line);
      margin = " ".repeat(WIDEST_TERM);
    }
  }

  private void paragraph(String margin, String text) {
    Widths.wrap(text, width - margin.length()).forEach(line -> lines.add(margin + line));
  }

  static String page(String topic) {
    return Resources.read(Help.class, topic + ".txt");
  }
}
