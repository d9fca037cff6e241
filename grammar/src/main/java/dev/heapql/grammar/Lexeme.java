package dev.heapql.grammar;

import dev.heapql.grammar.antlr.HeapQlLexer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;

/**
 * A token of the real lexer, for editors to colour and complete by.
 *
 * @param start the index of its first char in the text
 */
public record Lexeme(Kind kind, String text, int start) {
  public enum Kind {
    KEYWORD,
    NAME,
    NUMBER,
    STRING,
    /** {@code $name} or {@code #3}. */
    VARIABLE,
    SYMBOL,
    COMMENT,
    SPACE,
    /** A string or comment that runs to the end of the text. */
    UNCLOSED,
    UNEXPECTED
  }

  /** Splits any text, however wrong, into lexemes that together spell it. */
  public static List<Lexeme> of(String text) {
    List<Lexeme> lexemes = new ArrayList<>();
    int start = 0;
    List<? extends Token> tokens = new HeapQlLexer(CharStreams.fromString(text)).getAllTokens();
    ContextualKeywords.mark(
        tokens.stream().filter(token -> token.getChannel() == Token.DEFAULT_CHANNEL).toList());
    for (Token token : tokens) {
      lexemes.add(new Lexeme(kindOf(token.getType()), token.getText(), start));
      start += token.getText().length();
    }
    return lexemes;
  }

  /** The lexemes that the parser sees: all but spaces and comments. */
  public static List<Lexeme> significant(String text) {
    return of(text).stream().filter(l -> l.kind != Kind.SPACE && l.kind != Kind.COMMENT).toList();
  }

  /** The index after its last char in the text. */
  public int end() {
    return start + text.length();
  }

  /** The keywords, in lower case. */
  public static List<String> keywords() {
    Stream<String> ofLexer =
        IntStream.rangeClosed(HeapQlLexer.ALL, HeapQlLexer.WHERE)
            .mapToObj(
                type -> HeapQlLexer.VOCABULARY.getSymbolicName(type).toLowerCase(Locale.ROOT));
    return Stream.concat(ofLexer, ContextualKeywords.WORDS.stream()).toList();
  }

  static Kind kindOf(int type) {
    return switch (type) {
      case HeapQlLexer.IDENTIFIER, HeapQlLexer.QUOTED_IDENTIFIER -> Kind.NAME;
      case HeapQlLexer.NUMBER -> Kind.NUMBER;
      case HeapQlLexer.STRING -> Kind.STRING;
      case HeapQlLexer.PARAMETER, HeapQlLexer.OQL_VARIABLE, HeapQlLexer.ROW_NUMBER -> Kind.VARIABLE;
      case HeapQlLexer.COMMENT -> Kind.COMMENT;
      case HeapQlLexer.SPACE -> Kind.SPACE;
      case HeapQlLexer.UNCLOSED_STRING, HeapQlLexer.UNCLOSED_COMMENT -> Kind.UNCLOSED;
      case HeapQlLexer.UNEXPECTED -> Kind.UNEXPECTED;
      default ->
          (type >= HeapQlLexer.ALL && type <= HeapQlLexer.WHERE)
                  || ContextualKeywords.isKeyword(type)
              ? Kind.KEYWORD
              : Kind.SYMBOL;
    };
  }
}
