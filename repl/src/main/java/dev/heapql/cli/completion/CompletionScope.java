package dev.heapql.cli.completion;

import dev.heapql.Builtin;
import dev.heapql.grammar.Lexeme;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;

/**
 * Finds, in a half-typed query, the sources whose columns and fields can be named at the cursor.
 */
final class CompletionScope {
  private static final Set<String> CLAUSES =
      Set.of("where", "group", "having", "qualify", "order", "limit", "offset");
  private static final Set<String> QUERY_BREAKS = Set.of(";", "union", "intersect", "except");

  private final int cursor;
  private final List<Lexeme> lexemes;
  private final WithClauses with;

  private CompletionScope(String text, int cursor) {
    this.cursor = cursor;
    this.lexemes = Lexeme.significant(text);
    this.with = new WithClauses(lexemes.stream().filter(lexeme -> lexeme.end() <= cursor).toList());
  }

  /** Each is what would follow {@code from}. The innermost query comes first. */
  static List<String> sourcesAt(String text, int cursor) {
    return new CompletionScope(text, cursor).sources();
  }

  private List<String> sources() {
    Deque<Integer> starts = new ArrayDeque<>(List.of(0));
    for (int i = 0; i < lexemes.size() && lexemes.get(i).end() <= cursor; i++) {
      if (word(i).equals("(")) {
        starts.push(i + 1);
      } else if (word(i).equals(")") && starts.size() > 1) {
        starts.pop();
      } else if (QUERY_BREAKS.contains(word(i))) {
        starts.pop();
        starts.push(word(i + 1).equals("all") && !word(i + 2).equals("paths") ? i + 2 : i + 1);
      }
    }
    return starts.stream().map(this::sourcesOfQueryAt).flatMap(Optional::stream).toList();
  }

  private Optional<String> sourcesOfQueryAt(int start) {
    if (word(start - 2).equals("over")) {
      return Optional.empty();
    }
    int first = skipWith(skipStatementHead(start));
    if (word(start).equals("define") && word(start + 2).equals("on")) {
      return Optional.of("instances(" + between(start + 3, first - 1) + ")");
    }
    if (word(first).equals("select") || word(first).equals("from")) {
      int from = find(first, i -> word(i).equals("from"));
      return word(from).equals("from") ? Optional.of(sourcesFrom(from + 1)) : Optional.empty();
    }
    int clause = find(first, this::startsClause);
    if (clause == lexemes.size() || !startsClause(clause) || lexemes.get(clause).end() > cursor) {
      return Optional.empty();
    }
    // In instances(Order where …), the rows are those of the call without its condition.
    boolean inCall =
        start >= 2 && word(start - 1).equals("(") && isSourceOfObjects(word(start - 2));
    return Optional.of(inCall ? between(start - 2, clause) + ")" : between(first, clause));
  }

  /** In any other call, a condition is the argument's. */
  private static boolean isSourceOfObjects(String name) {
    return Builtin.all().stream()
        .anyMatch(
            builtin ->
                builtin.category() == Builtin.Category.SOURCE
                    && builtin.name().equals(name)
                    && builtin.columns().isEmpty());
  }

  private int skipStatementHead(int start) {
    return switch (word(start)) {
      case "let", "define" -> find(start, i -> word(i).equals("=")) + 1;
      case "explain" -> word(start + 1).equals("analyze") ? start + 2 : start + 1;
      case "describe" -> start + 1;
      default -> start;
    };
  }

  private int skipWith(int start) {
    return word(start).equals("with")
        ? find(start, i -> with.endsAt(i) && !word(i).equals(","))
        : start;
  }

  /** With the cursor among the sources, only those before the one being typed are whole. */
  private String sourcesFrom(int first) {
    int end = find(first, this::startsClause);
    int whole = end;
    for (int i = nextBreak(first);
        i < end && lexemes.get(i).end() <= cursor;
        i = nextBreak(i + 1)) {
      whole = i;
    }
    boolean cursorAmongThem = end == lexemes.size() || cursor <= lexemes.get(end).start();
    if (!cursorAmongThem || whole == end) {
      return between(first, end);
    }
    return between(first, whole) + (word(whole).equals("on") ? " on true" : "");
  }

  private int nextBreak(int from) {
    return find(from, i -> word(i).equals(",") || word(i).equals("on"));
  }

  private boolean startsClause(int i) {
    boolean needsBy = word(i).equals("order") || word(i).equals("group");
    return CLAUSES.contains(word(i))
        && !word(i - 1).equals(".")
        && (!needsBy || word(i + 1).equals("by"));
  }

  /** The first match outside brackets, or else the index at which this query ends. */
  private int find(int from, IntPredicate matches) {
    int depth = 0;
    for (int i = from; i < lexemes.size(); i++) {
      if (depth == 0
          && (matches.test(i) || word(i).equals(")") || QUERY_BREAKS.contains(word(i)))) {
        return i;
      }
      depth += word(i).equals("(") ? 1 : word(i).equals(")") ? -1 : 0;
    }
    return lexemes.size();
  }

  private String word(int i) {
    return i >= 0 && i < lexemes.size() ? lexemes.get(i).text().toLowerCase(Locale.ROOT) : "";
  }

  /** The text of some lexemes, with each source that a {@code with} names spelt out. */
  private String between(int first, int end) {
    List<String> parts = new ArrayList<>();
    for (int i = first; i < Math.min(end, lexemes.size()); i++) {
      String text = lexemes.get(i).text();
      boolean isSource = i == first || word(i - 1).equals(",") || word(i - 1).equals("join");
      if (isSource && with.names().contains(text)) {
        parts.add(with.asSubquery(text) + (i + 1 < end && startsAlias(i + 1) ? "" : " " + text));
      } else {
        parts.add(text);
      }
    }
    return String.join(" ", parts);
  }

  private boolean startsAlias(int i) {
    return word(i).equals("as")
        || (i < lexemes.size() && lexemes.get(i).kind() == Lexeme.Kind.NAME);
  }
}
