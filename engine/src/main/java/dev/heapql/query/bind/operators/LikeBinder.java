package dev.heapql.query.bind.operators;

import dev.heapql.ErrorCode;
import dev.heapql.grammar.Expr;
import dev.heapql.grammar.Span;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.query.bind.Binder;
import dev.heapql.query.bind.names.EnumConstants;
import dev.heapql.query.context.Context;
import dev.heapql.query.ir.Term;
import dev.heapql.query.types.Regex;
import dev.heapql.query.types.TextOperand;
import dev.heapql.query.types.Type;
import dev.heapql.query.types.Vocabulary;
import dev.heapql.work.Doubt;
import dev.heapql.work.QueryError;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Binds {@code like}, and refuses the patterns that cannot mean what their writer had in mind. */
final class LikeBinder {
  private final Binder binder;
  private final Context context;

  LikeBinder(Binder binder) {
    this.binder = binder;
    this.context = binder.context;
  }

  Term like(Expr.Binary node) {
    Term subject = LostNames.doubted(binder.value(node.left()), context);
    Term pattern = binder.value(node.right());
    Span span = node.right().span();
    if (pattern.type().kind() != Type.Kind.TEXT && !pattern.type().mayBeObject()) {
      throw new QueryError(
          ErrorCode.TYPE_MISMATCH,
          span,
          "a pattern is text, and this is " + pattern.type().kind().description());
    }
    AtomicReference<@Nullable Regex> last = new AtomicReference<>();
    if (pattern.constantValue() instanceof String source) {
      refuseWildcards(source, span);
      requirePossibleMatch(subject.type(), compiled(source, last, span), span);
    }
    Function<Object, @Nullable String> textOf =
        TextOperand.reader(context, subject.type(), node.span());
    Consumer<String> onMiss = doubtingSqlWildcards(pattern, span);
    return Term.infix(
        Type.BOOLEAN,
        subject,
        "like",
        pattern,
        given -> {
          Object value = given[0];
          String text = value == null ? null : textOf.apply(value);
          String source = text == null ? null : context.values().text(given[1]);
          if (text == null || source == null) {
            return false;
          }
          boolean matches = compiled(source, last, span).matches(text);
          if (!matches) {
            onMiss.accept(text);
          }
          return matches;
        });
  }

  /**
   * Within a pattern, % and _ may be meant as the signs. Unless the pattern shows that its writer
   * knows regular expressions, a text that only SQL's reading would match raises a doubt.
   */
  private Consumer<String> doubtingSqlWildcards(Term pattern, Span span) {
    if (!(pattern.constantValue() instanceof String source)
        || !(source.contains("%") || source.contains("_"))
        || source.chars().anyMatch(c -> "\\[(*+?{|".indexOf(c) >= 0)) {
      return text -> {};
    }
    Regex asInSql = new Regex(source.replace("%", ".*").replace('_', '.'), span);
    boolean hasPercent = source.contains("%");
    String sign = hasPercent ? "%" : "_";
    Doubt doubt =
        new Doubt(
            sign + " is no wildcard in " + span.text() + ", and as one it would match more",
            (hasPercent ? "Write .* for any text" : "Write . for any character")
                + ", or ["
                + sign
                + "] for the sign.");
    return text -> {
      if (asInSql.matches(text)) {
        context.doubt(doubt);
      }
    };
  }

  /**
   * SQL's and the shell's wildcards are legal in a regular expression, and match next to nothing.
   */
  private static void refuseWildcards(String source, Span span) {
    if (source.startsWith("%") || (source.endsWith("%") && !source.endsWith("\\%"))) {
      throw new QueryError(
          ErrorCode.INVALID_PATTERN,
          span,
          "'like' takes a regular expression, in which % is no wildcard",
          "Write \"" + source.replace("%", ".*") + "\". A percent sign at either end is [%].");
    }
    if (source.matches("\\*?[\\p{L} ]{3,}\\*|\\*[\\p{L} ]+")) {
      throw new QueryError(
          ErrorCode.INVALID_PATTERN,
          span,
          "'like' takes a regular expression, in which * only repeats what is before it",
          "Write \"" + source.replace("*", ".*") + "\".");
    }
  }

  private void requirePossibleMatch(Type subject, Regex regex, Span span) {
    Set<String> words =
        subject.kind() == Type.Kind.LIST
            ? Set.of()
            : new EnumConstants(context).closedSet(subject).orElse(Set.of());
    if (!words.isEmpty() && words.stream().noneMatch(regex::matches)) {
      throw new QueryError(
          ErrorCode.INVALID_PATTERN,
          span,
          "this matches none of the words that can stand here",
          "They are " + String.join(", ", words) + ".");
    }
    if (ClassTests.isClass(subject) || subject.vocabulary() == Vocabulary.CLASS_NAME) {
      requirePackageInPattern(regex, span);
    }
  }

  /** A gate may ask for classes that should be absent, so it is no error to match none at all. */
  private void requirePackageInPattern(Regex regex, Span span) {
    List<HeapClass> all = context.snapshot().classes().all();
    if (all.stream().noneMatch(type -> regex.matches(type.name()))
        && all.stream().anyMatch(type -> regex.matches(type.simpleName()))) {
      throw new QueryError(
          ErrorCode.INVALID_PATTERN,
          span,
          "the name of a class includes its package, so this matches none",
          "Write \".*\\." + regex.source() + "\", or test simple_name.");
    }
  }

  private static Regex compiled(String source, AtomicReference<@Nullable Regex> last, Span span) {
    Regex regex = last.get();
    if (regex == null || !regex.source().equals(source)) {
      regex = new Regex(source, span);
      last.set(regex);
    }
    return regex;
  }
}
