package dev.heapql.cli.completion;

import dev.heapql.Builtin;
import dev.heapql.HeapQlException;
import dev.heapql.Session;
import dev.heapql.cli.completion.Completions.Choice;
import dev.heapql.cli.text.Safe;
import dev.heapql.grammar.Lexeme;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Completes a query, by what the grammar allows after the word before, and what this dump has. */
public final class QueryCompleter {
  private static final List<String> STATEMENT_STARTS =
      List.of(
          "select",
          "paths",
          "all paths",
          "from",
          "let",
          "define",
          "assert",
          "explain",
          "with",
          "describe");
  private static final List<String> AFTER_A_VALUE =
      List.of(
          "where",
          "from",
          "to",
          "group by",
          "order by",
          "limit",
          "and",
          "or",
          "as",
          "desc",
          "asc",
          "having",
          "qualify",
          "over",
          "offset",
          "like",
          "in",
          "is",
          "not",
          "between",
          "instanceof",
          "via",
          "avoiding",
          "through",
          "union",
          "intersect",
          "except",
          "join",
          "left join",
          "on",
          "when",
          "then",
          "else",
          "end");
  private static final List<String> BEFORE_A_VALUE =
      List.of(
          "select",
          "distinct",
          "not",
          "null",
          "true",
          "false",
          "case",
          "exists",
          "where",
          "paths",
          "with");
  private static final Set<String> BEFORE_A_SOURCE =
      Set.of("describe", "from", "join", "to", "via", "avoiding", "union", "intersect", "except");
  private static final Set<String> CALLS_ON_A_CLASS = Set.of("instances", "unreachable", "classes");
  private static final Set<String> KEYWORDS_THAT_END_A_VALUE =
      Set.of("null", "true", "false", "end", "asc", "desc");

  private static final Pattern COMPARISON =
      Pattern.compile(
          "(?i)([\\w.@#$]++)\\s*+(?:==?|!=|<>|(?:not\\s++)?in\\s*+\\((?:\\s*+\\w++\\s*+,)*+)\\s*+$");
  private static final int LONGEST_COMPARISON = 500;

  private final Session session;
  private final Map<String, Long> instanceCounts;
  private final ClassNameCompleter classes;
  private final Set<String> parameters;
  private final Function<String, Completions> fileNames;

  /** The counts are empty until the dump has been read. Until then, the engine is not asked. */
  /** It completes no name of a file. */
  public QueryCompleter(Session session, Map<String, Long> instanceCounts, Set<String> parameters) {
    this(session, instanceCounts, parameters, typed -> new Completions(typed.length(), List.of()));
  }

  public QueryCompleter(
      Session session,
      Map<String, Long> instanceCounts,
      Set<String> parameters,
      Function<String, Completions> fileNames) {
    this.fileNames = fileNames;
    this.session = session;
    this.instanceCounts = instanceCounts;
    this.classes = new ClassNameCompleter(instanceCounts);
    this.parameters = parameters;
  }

  public Completions complete(String text, int cursor) {
    String before = text.substring(0, cursor);
    List<Lexeme> lexemes = Lexeme.of(before);
    Lexeme last = lexemes.isEmpty() ? null : lexemes.get(lexemes.size() - 1);
    if (last != null
        && (last.kind() == Lexeme.Kind.UNCLOSED || last.kind() == Lexeme.Kind.COMMENT)) {
      boolean inFileName = before.substring(0, last.start()).matches("(?is).*gclog\\s*\\(\\s*");
      return inFileName
          ? fileNames.apply(last.text().substring(1)).after(last.start() + 1)
          : new Completions(cursor, List.of());
    }
    int start = startOfWord(before);
    String word = before.substring(start);
    List<String> scopes = CompletionScope.sourcesAt(text, start);
    Completions own =
        Completions.matching(start, word, wordsOfCompared(before.substring(0, start), scopes));
    if (!own.choices().isEmpty()) {
      return own;
    }
    return word.contains(".")
        ? afterDot(before, start, scopes)
        : bareWord(Lexeme.significant(before.substring(0, start)), word, scopes).after(start);
  }

  /** Where the name at the end of the text starts, with any dotted names before it. */
  public static int startOfWord(String text) {
    int start = text.length();
    while (start > 0
        && (Character.isLetterOrDigit(text.charAt(start - 1))
            || "_$.@#".indexOf(text.charAt(start - 1)) >= 0)) {
      start--;
    }
    return start;
  }

  /** After {@code pattern =} or in {@code status in (…)}, the words of that column. */
  private Stream<Choice> wordsOfCompared(String before, List<String> scopes) {
    Matcher comparison =
        COMPARISON.matcher(before.substring(Math.max(0, before.length() - LONGEST_COMPARISON)));
    return comparison.find()
        ? firstAnswer(scopes, sources -> session.wordsOf(sources, comparison.group(1)))
            .orElse(Stream.empty())
        : Stream.empty();
  }

  private Completions afterDot(String before, int start, List<String> scopes) {
    int dot = before.lastIndexOf('.');
    List<Choice> qualified = classes.byQualifiedName(before.substring(start));
    if (!qualified.isEmpty()) {
      return new Completions(start, qualified);
    }
    String typed = before.substring(dot + 1);
    String owner = before.substring(startOfOwner(before, dot), dot);
    // A variable, a row number or a class has members whatever the sources are.
    List<String> anywhere = Stream.concat(scopes.stream(), Stream.of("info()")).toList();
    return Completions.matching(
        dot + 1, typed, typed.startsWith("@") ? builtInProperties() : namesIn(anywhere, owner));
  }

  /** Steps back over names, indexes and calls, as in {@code entries(m)[0].key}. */
  private static int startOfOwner(String text, int end) {
    int start = startOfWord(text.substring(0, end));
    while (start > 0 && ")]".indexOf(text.charAt(start - 1)) >= 0) {
      int depth = 0;
      do {
        char c = text.charAt(--start);
        depth += ")]".indexOf(c) >= 0 ? 1 : "([".indexOf(c) >= 0 ? -1 : 0;
      } while (start > 0 && depth > 0);
      start = startOfWord(text.substring(0, start));
    }
    return start;
  }

  private Completions bareWord(List<Lexeme> earlier, String word, List<String> scopes) {
    String previous = wordFromEnd(earlier, 1);
    String call = enclosingCall(earlier);
    WithClauses with = new WithClauses(earlier);
    if (word.startsWith("@")) {
      return Completions.matching(0, word, builtInProperties());
    } else if (word.startsWith("$")) {
      return Completions.matching(
          0, word, parameters.stream().map(name -> Choice.name("$" + name)));
    } else if (Set.of("", ";", "explain", "analyze").contains(previous)
        || with.endsAt(earlier.size())) {
      return withClasses(word, Stream.concat(keywords(STATEMENT_STARTS), sources()), false);
    } else if (previous.equals("(") && call.equals("over")) {
      return Completions.matching(0, word, keywords(List.of("partition by", "order by")));
    } else if (previous.equals("paths")) {
      return Completions.matching(0, word, keywords(List.of("to", "from")));
    } else if (previous.equals("through") || (call.equals("roots") && "(,".contains(previous))) {
      boolean wantsStrength = previous.equals("through");
      return Completions.matching(
          0, word, words().filter(choice -> isStrength(choice.text()) == wantsStrength));
    } else if (previous.equals("instanceof")
        || (previous.equals("(") && CALLS_ON_A_CLASS.contains(call))
        || (previous.equals("on") && wordFromEnd(earlier, 3).equals("define"))) {
      return withClasses(word, Stream.empty(), true);
    } else if (BEFORE_A_SOURCE.contains(previous)) {
      return withClasses(
          word,
          Stream.of(
                  with.names().stream().map(Choice::name),
                  sources(),
                  keywords(List.of("paths", "instanceof", "select")))
              .flatMap(choices -> choices),
          false);
    } else if (endsValue(earlier)) {
      return Completions.matching(
          0,
          word,
          keywords(
              previous.equals("group") || previous.equals("order") ? withBy() : AFTER_A_VALUE));
    }
    Stream<Choice> values =
        Stream.of(
                namesIn(scopes, "this"), functions(), sources(), keywords(BEFORE_A_VALUE), words())
            .flatMap(choices -> choices);
    return withClasses(word, values, false);
  }

  private static List<String> withBy() {
    return Stream.concat(Stream.of("by"), AFTER_A_VALUE.stream()).toList();
  }

  /** Classes are many, so where other things fit too they are offered only for a capital. */
  private Completions withClasses(String word, Stream<Choice> others, boolean onlyClassesFit) {
    List<Choice> choices = new ArrayList<>(Completions.matching(0, word, others).choices());
    boolean capital = !word.isEmpty() && Character.isUpperCase(word.charAt(0));
    if (capital) {
      // 'Str' means a class, not strings(). 'STR' may still mean STRONG.
      boolean shouted = word.length() > 1 && word.equals(word.toUpperCase(Locale.ROOT));
      choices.removeIf(choice -> !shouted && !choice.text().startsWith(word));
    }
    if (onlyClassesFit || capital || choices.isEmpty()) {
      List<Choice> packages = word.isEmpty() || capital ? List.of() : classes.byQualifiedName(word);
      choices.addAll(packages.isEmpty() ? classes.bySimpleName(word) : packages);
    }
    return new Completions(0, choices);
  }

  private Stream<Choice> namesIn(List<String> scopes, String owner) {
    return firstAnswer(scopes, sources -> session.namesIn(sources, owner))
        .orElseGet(() -> builtins(Builtin.Category.PROPERTY).map(Builtin::name).map(Choice::name));
  }

  private Optional<Stream<Choice>> firstAnswer(
      List<String> scopes, Function<String, List<String>> ask) {
    for (String sources : instanceCounts.isEmpty() ? List.<String>of() : scopes) {
      try {
        List<String> names = ask.apply(sources);
        if (!names.isEmpty()) {
          return Optional.of(names.stream().map(Safe::line).map(Choice::name));
        }
      } catch (HeapQlException halfTyped) {
        // An outer query may still make sense.
      }
    }
    return Optional.empty();
  }

  private Stream<Choice> sources() {
    Stream<Choice> variables =
        session.variables().stream().filter(name -> !name.equals("_")).sorted().map(Choice::name);
    Stream<Choice> defined =
        session.functions().stream().sorted().map(name -> Choice.name(name + "("));
    return Stream.of(variables, defined, calls(Builtin.Category.SOURCE))
        .flatMap(choices -> choices);
  }

  private Stream<Choice> functions() {
    return Stream.of(
            Builtin.Category.AGGREGATE, Builtin.Category.FUNCTION, Builtin.Category.WINDOW_FUNCTION)
        .flatMap(this::calls);
  }

  private Stream<Choice> calls(Builtin.Category category) {
    return builtins(category)
        .filter(builtin -> builtin.signature().startsWith(builtin.name() + "("))
        .map(
            builtin ->
                Choice.name(builtin.name() + (builtin.signature().endsWith("()") ? "()" : "(")));
  }

  private Stream<Choice> builtInProperties() {
    return builtins(Builtin.Category.PROPERTY).map(builtin -> Choice.name("@" + builtin.name()));
  }

  private Stream<Builtin> builtins(Builtin.Category category) {
    return session.builtins().stream().filter(builtin -> builtin.category() == category);
  }

  private static Stream<Choice> keywords(List<String> keywords) {
    return keywords.stream().map(Choice::word);
  }

  private static Stream<Choice> words() {
    return Builtin.words().stream().map(Choice::name);
  }

  private static boolean isStrength(String word) {
    return word.matches("STRONG|SOFT|WEAK|FINALIZER|PHANTOM|UNREACHABLE");
  }

  private static boolean endsValue(List<Lexeme> earlier) {
    Lexeme last = earlier.get(earlier.size() - 1);
    String word = wordFromEnd(earlier, 1);
    return switch (last.kind()) {
      case NAME, NUMBER, STRING, VARIABLE -> true;
      case KEYWORD ->
          KEYWORDS_THAT_END_A_VALUE.contains(word)
              || word.equals("order")
              || word.equals("group")
              || wordFromEnd(earlier, 2).equals(".");
      default ->
          word.equals(")")
              || word.equals("]")
              || (word.equals("*") && wordFromEnd(earlier, 2).equals("select"));
    };
  }

  /** The name before the innermost open bracket, or empty. */
  private static String enclosingCall(List<Lexeme> earlier) {
    int depth = 0;
    for (int back = 1; back <= earlier.size(); back++) {
      String word = wordFromEnd(earlier, back);
      depth += word.equals(")") ? 1 : word.equals("(") ? -1 : 0;
      if (depth < 0) {
        return wordFromEnd(earlier, back + 1);
      }
    }
    return "";
  }

  private static String wordFromEnd(List<Lexeme> lexemes, int back) {
    return back > lexemes.size()
        ? ""
        : lexemes.get(lexemes.size() - back).text().toLowerCase(Locale.ROOT);
  }
}
