package dev.heapql.regex;

import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** A compiled pattern, in which a dot matches a newline. Any number of threads may use it. */
public final class TextPattern {
  private static final Pattern BACK_REFERENCE = Pattern.compile("\\\\[1-9k]");

  private final Pattern java;
  private final Program program;
  private final boolean unsafeInJava;
  private final boolean dollarWithinName;
  private final int extractedGroup;
  private final @Nullable Predicate<String> literalTest;
  private final String required;

  /**
   * Compiles a pattern.
   *
   * @param extractsGroup whether {@link #extract} gives the first group, if there is one
   * @throws PatternSyntaxException if Java rejects it
   * @throws UnsupportedPattern if it could not be matched against every text
   */
  public TextPattern(String source, boolean extractsGroup) {
    this.java = Pattern.compile(source, Pattern.DOTALL);
    int groups = java.matcher("").groupCount();
    this.extractedGroup = extractsGroup ? Math.min(1, groups) : 0;
    int groupsKept = BACK_REFERENCE.matcher(source).find() ? groups : extractedGroup;
    RegexParser parser = new RegexParser(source, groupsKept);
    RegexNode tree = parser.parse();
    this.unsafeInJava = parser.isUnsafeInJava();
    this.dollarWithinName = parser.hasDollarWithinName();
    this.program = new Program(tree, groupsKept);
    this.literalTest = LiteralPrefilter.wholeTest(tree);
    this.required = LiteralPrefilter.required(tree);
  }

  /** Whether a {@code $} is followed by what could be the rest of a nested class's name. */
  public boolean hasDollarWithinName() {
    return dollarWithinName;
  }

  /** Whether the whole text matches. */
  public boolean matches(String text) {
    if (literalTest != null) {
      return literalTest.test(text);
    }
    return text.contains(required) && search(text, unsafeInJava, Search::matches);
  }

  /** The first match, or its first group. */
  public @Nullable String extract(String text) {
    return search(text, isUnsafeToFindIn(text), search -> extract(search, text));
  }

  /** Replaces each match with a text, taken literally. */
  public String replace(String text, String replacement) {
    return search(text, isUnsafeToFindIn(text), search -> replace(search, text, replacement));
  }

  /** The search that takes over from Java's. */
  Search backtracker(String text) {
    return new Backtracker(program, text);
  }

  @Nullable String extract(Search search, String text) {
    return search.find() && search.start(extractedGroup) >= 0
        ? text.substring(search.start(extractedGroup), search.end(extractedGroup))
        : null;
  }

  static String replace(Search search, String text, String replacement) {
    StringBuilder result = new StringBuilder();
    int copied = 0;
    while (search.find()) {
      result.append(text, copied, search.start(0)).append(replacement);
      copied = search.end(0);
    }
    return copied == 0 && result.isEmpty()
        ? text
        : result.append(text, copied, text.length()).toString();
  }

  /** Whether Java looks for a match in the middle of a surrogate pair depends on its version. */
  private boolean isUnsafeToFindIn(String text) {
    return unsafeInJava || text.codePointCount(0, text.length()) < text.length();
  }

  private <T extends @Nullable Object> T search(
      String text, boolean skipJava, Function<Search, T> use) {
    if (skipJava) {
      return use.apply(backtracker(text));
    }
    try {
      return use.apply(new JavaSearch(java, text));
    } catch (MeteredText.OverBudget | StackOverflowError e) {
      return use.apply(backtracker(text));
    }
  }
}
