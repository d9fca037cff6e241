package dev.heapql.grammar;

import dev.heapql.grammar.antlr.HeapQlLexer;
import dev.heapql.grammar.antlr.HeapQlParser;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.WritableToken;

/**
 * Finds the words that are keywords only among certain neighbours, and plain names everywhere else.
 *
 * <p>The lexer gives them as identifiers. Deciding here, and not in the grammar, spares the parser
 * any lookahead, and lets an editor colour {@code with} only where it is a keyword.
 */
final class ContextualKeywords {
  /** Those that begin a construct, and that a user may misspell or ask for help on. */
  static final List<String> WORDS = List.of("describe", "over", "partition", "qualify", "with");

  /** After a name these go on with its expression or query, so that the name is no keyword. */
  private static final Set<String> CONTINUATIONS =
      Set.of(
          "and",
          "as",
          "between",
          "cross",
          "except",
          "having",
          "in",
          "inner",
          "instanceof",
          "intersect",
          "is",
          "join",
          "left",
          "like",
          "limit",
          "not",
          "offset",
          "or",
          "to",
          "union",
          "where");

  private final List<? extends Token> tokens;

  private ContextualKeywords(List<? extends Token> tokens) {
    this.tokens = tokens;
  }

  /** Gives each such keyword its token type. The list has no spaces or comments. */
  static void mark(List<? extends Token> tokens) {
    ContextualKeywords keywords = new ContextualKeywords(tokens);
    for (int i = 0; i < tokens.size(); i++) {
      if (tokens.get(i).getType() == HeapQlLexer.IDENTIFIER) {
        ((WritableToken) tokens.get(i)).setType(keywords.typeAt(i));
      }
    }
  }

  static boolean isKeyword(int type) {
    return type >= HeapQlParser.DESCRIBE;
  }

  private int typeAt(int i) {
    return switch (word(i)) {
      case "describe" -> keywordIf(startsDescribe(i), HeapQlParser.DESCRIBE);
      case "with" -> keywordIf(startsWith(i), HeapQlParser.WITH);
      case "over" -> keywordIf(isOver(i), HeapQlParser.OVER);
      case "partition" ->
          keywordIf(
              type(i - 2) == HeapQlParser.OVER && word(i + 1).equals("by"), HeapQlParser.PARTITION);
      case "rows", "range", "groups" -> keywordIf(startsFrame(i), HeapQlParser.FRAME_UNIT);
      case "qualify" -> keywordIf(startsQualify(i), HeapQlParser.QUALIFY);
      case "nulls" -> keywordIf(isNullsLast(i), HeapQlParser.NULLS);
      case "last" -> keywordIf(type(i - 1) == HeapQlParser.NULLS, HeapQlParser.LAST);
      default -> HeapQlLexer.IDENTIFIER;
    };
  }

  private static int keywordIf(boolean isKeyword, int type) {
    return isKeyword ? type : HeapQlLexer.IDENTIFIER;
  }

  /** {@code describe(x)} stays a call, since a user may have defined that function. */
  private boolean startsDescribe(int i) {
    boolean startsQuery =
        Set.of("", ";", "(", "explain", "analyze").contains(word(i - 1))
            || (word(i - 1).equals("=") && word(i - 3).equals("let"));
    boolean startsOperand =
        (isWord(i + 1) && !CONTINUATIONS.contains(word(i + 1)) && !word(i + 2).equals("by"))
            || type(i + 1) == HeapQlLexer.STRING
            || type(i + 1) == HeapQlLexer.PARAMETER
            || type(i + 1) == HeapQlLexer.ROW_NUMBER;
    return startsQuery && startsOperand;
  }

  /** The text may end after {@code as}, where a prompt should ask for more. */
  private boolean startsWith(int i) {
    return isWord(i + 1)
        && word(i + 2).equals("as")
        && (word(i + 3).equals("(") || word(i + 3).isEmpty());
  }

  private boolean isOver(int i) {
    return word(i - 1).equals(")") && word(i + 1).equals("(");
  }

  private boolean startsFrame(int i) {
    int bound = word(i + 1).equals("between") ? i + 2 : i + 1;
    return (Set.of("unbounded", "current").contains(word(bound))
            || type(bound) == HeapQlLexer.NUMBER)
        && Set.of("preceding", "following", "row").contains(word(bound + 1));
  }

  /** As an alias it could only be followed by punctuation or by a keyword that goes on. */
  private boolean startsQualify(int i) {
    boolean startsCondition =
        Set.of("(", "@", "-", "not", "case").contains(word(i + 1))
            || type(i + 1) == HeapQlLexer.IDENTIFIER
            || type(i + 1) == HeapQlLexer.QUOTED_IDENTIFIER
            || type(i + 1) == HeapQlLexer.NUMBER;
    boolean followsSource = word(i - 1).equals("objects") && !word(i - 2).equals("select");
    return startsCondition && (endsValue(i - 1) || followsSource);
  }

  /** In {@code select nulls last from X} these are a column and its alias. */
  private boolean isNullsLast(int i) {
    return word(i + 1).equals("last") && endsValue(i - 1);
  }

  private boolean endsValue(int i) {
    return switch (type(i)) {
      case HeapQlLexer.IDENTIFIER,
          HeapQlLexer.QUOTED_IDENTIFIER,
          HeapQlLexer.NUMBER,
          HeapQlLexer.STRING,
          HeapQlLexer.PARAMETER,
          HeapQlLexer.ROW_NUMBER,
          HeapQlLexer.ASC,
          HeapQlLexer.DESC,
          HeapQlLexer.END,
          HeapQlLexer.FALSE,
          HeapQlLexer.NULL,
          HeapQlLexer.ORDER,
          HeapQlLexer.TRUE ->
          true;
      default -> word(i).equals(")") || word(i).equals("]") || word(i - 1).equals(".");
    };
  }

  private boolean isWord(int i) {
    Lexeme.Kind kind = Lexeme.kindOf(type(i));
    return kind == Lexeme.Kind.NAME || kind == Lexeme.Kind.KEYWORD;
  }

  private int type(int i) {
    return i >= 0 && i < tokens.size() ? tokens.get(i).getType() : Token.EOF;
  }

  /** A token in lower case; empty beyond either end. */
  private String word(int i) {
    return type(i) == Token.EOF ? "" : tokens.get(i).getText().toLowerCase(Locale.ROOT);
  }
}
