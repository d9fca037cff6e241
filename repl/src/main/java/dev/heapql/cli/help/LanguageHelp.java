package dev.heapql.cli.help;

import dev.heapql.Builtin;
import dev.heapql.Heap;
import dev.heapql.Result;
import dev.heapql.cli.run.Failure;
import dev.heapql.cli.text.Resources;
import dev.heapql.cli.text.Safe;
import dev.heapql.grammar.Lexeme;
import dev.heapql.grammar.NearMatches;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Explains the language. What it says of built-in names comes from the engine's declarations. */
public final class LanguageHelp {
  /** Each is a text file beside this class. */
  private static final List<String> PAGES = List.of("queries", "paths", "destroyed");

  private static final String PATTERNS = "patterns";

  private static final Map<String, Builtin.Category> CATEGORIES =
      new TreeMap<>(
          Map.of(
              "sources", Builtin.Category.SOURCE,
              "functions", Builtin.Category.FUNCTION,
              "aggregates", Builtin.Category.AGGREGATE,
              "windows", Builtin.Category.WINDOW_FUNCTION,
              "properties", Builtin.Category.PROPERTY));

  private final Heap heap;
  private final Function<String, Result> queries;
  private final Audience audience;
  private final HelpText text;

  /**
   * What differs between those who read the help.
   *
   * @param advice how to give a built-in what it needs, such as a baseline
   * @param howToOpenDump a sentence
   * @param wantsFullLists whether a category has the whole entry of each name, or only its summary
   */
  public record Audience(
      Function<Builtin, Optional<String>> advice, String howToOpenDump, boolean wantsFullLists) {}

  public LanguageHelp(
      Heap heap, Function<String, Result> queries, Audience audience, HelpText text) {
    this.heap = heap;
    this.queries = queries;
    this.audience = audience;
    this.text = text;
  }

  /** The topics that are more than one name. */
  public static List<String> generalTopics() {
    return Stream.of(PAGES, List.of(PATTERNS), CATEGORIES.keySet())
        .flatMap(names -> names.stream())
        .toList();
  }

  public static List<String> topics(List<Builtin> builtins) {
    return Stream.concat(generalTopics().stream(), builtins.stream().map(Builtin::name))
        .distinct()
        .toList();
  }

  /** The topic that was meant by, say, {@code @Retained} or {@code leaks()}. */
  public static String topicOf(String typed) {
    return typed.toLowerCase(Locale.ROOT).replaceAll("[:@()]", "");
  }

  public static String page(String topic) {
    return Resources.read(LanguageHelp.class, topic + ".txt");
  }

  /** Explains one of the {@link #topics}, and tells whether it is one. */
  public boolean explainTopic(String topic) {
    if (PAGES.contains(topic)) {
      text.page(page(topic));
    } else if (topic.equals(PATTERNS) || topic.equals("pattern")) {
      explainPatterns();
    } else if (CATEGORIES.containsKey(topic)) {
      heap.builtins().stream()
          .filter(builtin -> builtin.category() == CATEGORIES.get(topic))
          .forEach(audience.wantsFullLists() ? this::explain : this::summarize);
    } else {
      List<Builtin> named =
          heap.builtins().stream().filter(each -> each.name().equalsIgnoreCase(topic)).toList();
      named.forEach(this::explain);
      return !named.isEmpty();
    }
    return true;
  }

  /** Explains a leak pattern or a keyword. For any other word it fails, with the nearest topics. */
  public void explainWord(String word, List<String> topics) {
    if (patterns().contains(word.toUpperCase(Locale.ROOT))) {
      explainPattern(word.toUpperCase(Locale.ROOT));
    } else if (Lexeme.keywords().contains(word)) {
      boolean isOfPaths = Set.of("via", "avoiding", "through", "to").contains(word);
      text.page(page(isOfPaths ? "paths" : "queries"));
    } else {
      throw Failure.usage("there is no help on '" + word + "'", NearMatches.hint(word, topics));
    }
  }

  private void explainPatterns() {
    if (heap.file().isEmpty()) {
      throw Failure.usage("the patterns come from the rules for a dump", audience.howToOpenDump());
    }
    patterns().forEach(this::explainPattern);
  }

  /** Those of the user's rules too. */
  private List<String> patterns() {
    return heap.file().isEmpty() ? List.of() : heap.wordsOf("leaks()", "pattern");
  }

  private void explainPattern(String pattern) {
    String advice = "select leak_advice_" + pattern.toLowerCase(Locale.ROOT) + "()";
    text.entry(pattern, Safe.line(String.valueOf(queries.apply(advice).toList().get(0).get(0))));
  }

  private void summarize(Builtin builtin) {
    text.entry(builtin.name(), builtin.summary());
  }

  private void explain(Builtin builtin) {
    text.heading(
        builtin.signature(), builtin.category().name().toLowerCase(Locale.ROOT).replace('_', ' '));
    text.paragraph("  ", builtin.summary());
    audience.advice().apply(builtin).ifPresent(advice -> text.paragraph("  ", advice));
    if (!builtin.columns().isEmpty()) {
      text.paragraph("  ", "Columns: " + String.join(", ", builtin.columns()));
    }
    text.example(builtin.example());
  }
}
