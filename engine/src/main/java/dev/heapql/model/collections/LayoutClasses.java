package dev.heapql.model.collections;

import dev.heapql.grammar.Expr;
import dev.heapql.work.Lazy;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** The classes that a layout rule names: by a full or a short name, a package, or a pattern. */
final class LayoutClasses {
  private static final Pattern PLAIN_NAME = Pattern.compile("[\\p{L}\\p{N}_$.]+");
  private static final Pattern PLAIN_START = Pattern.compile("\\w+(\\.\\w+)*(?=\\.\\w)");

  private final String text;
  private final @Nullable Lazy<Pattern> pattern;

  /** What every name that the pattern matches starts with. It rules most classes out. */
  private final String start;

  private LayoutClasses(String text, boolean isPattern) {
    this.text = text;
    this.pattern = isPattern ? new Lazy<>(() -> Pattern.compile(text)) : null;
    Matcher plain = PLAIN_START.matcher(text);
    this.start = isPattern && !hasOuterChoice(text) && plain.lookingAt() ? plain.group() : "";
  }

  static LayoutClasses named(String name) {
    return new LayoutClasses(name, false);
  }

  /** As in queries, quoted text is a name if it can be, and else a regular expression. */
  static LayoutClasses quoted(String text) {
    return new LayoutClasses(text, !PLAIN_NAME.matcher(text).matches());
  }

  static LayoutClasses of(Expr classes) {
    String dotted = classes.dottedName();
    if (dotted != null) {
      return dotted.endsWith(".*")
          ? quoted(Pattern.quote(dotted.substring(0, dotted.length() - 1)) + ".*")
          : named(dotted);
    }
    if (!(classes instanceof Expr.Literal literal && literal.value() instanceof String text)) {
      throw RuleSyntax.invalid(classes, "this must name a class", "");
    }
    LayoutClasses names = quoted(text);
    try {
      Optional.ofNullable(names.pattern).ifPresent(Lazy::get);
    } catch (PatternSyntaxException e) {
      throw RuleSyntax.invalid(classes, "this is no pattern: " + e.getDescription(), "");
    }
    return names;
  }

  /** Whether it is this class, in full. A dot may stand for the dollar sign of a nested class. */
  boolean matches(String className) {
    return pattern != null
        ? className.startsWith(start) && pattern.get().matcher(className).matches()
        : className.length() == text.length() && endsWithText(className);
  }

  /** Whether it is this class, without some or all of its package or its outer classes. */
  boolean abbreviates(String className) {
    int before = className.length() - text.length() - 1;
    return pattern == null
        && before >= 0
        && isSeparator(className.charAt(before))
        && endsWithText(className);
  }

  private boolean endsWithText(String className) {
    int offset = className.length() - text.length();
    for (int i = text.length() - 1; i >= 0; i--) {
      char actual = className.charAt(offset + i);
      if (actual != text.charAt(i) && !(actual == '$' && text.charAt(i) == '.')) {
        return false;
      }
    }
    return true;
  }

  private static boolean isSeparator(char c) {
    return c == '.' || c == '$';
  }

  private static boolean hasOuterChoice(String regex) {
    int depth = 0;
    for (int i = 0; i < regex.length(); i++) {
      char c = regex.charAt(i);
      depth += c == '(' ? 1 : c == ')' ? -1 : 0;
      if (c == '|' && depth == 0) {
        return true;
      }
    }
    return false;
  }

  @Override
  public String toString() {
    return text;
  }
}
