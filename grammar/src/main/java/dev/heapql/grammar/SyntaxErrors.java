package dev.heapql.grammar;

import dev.heapql.grammar.antlr.HeapQlLexer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;

/** Puts syntax errors into words that name their cause. */
final class SyntaxErrors {
  private static final int MOST_EXPECTED_SHOWN = 4;
  private static final Set<Integer> STATEMENT_STARTS =
      Set.of(HeapQlLexer.DEFINE, HeapQlLexer.LET, HeapQlLexer.ASSERT);

  private final String script;
  private final List<Token> tokens;

  SyntaxErrors(String script, List<Token> tokens) {
    this.script = script;
    this.tokens = tokens;
  }

  /** Finds the faults that need no parser, and that a parser would blame on some later token. */
  void checkTokens() {
    Deque<Token> open = new ArrayDeque<>();
    for (Token token : tokens) {
      checkAlone(token);
      switch (token.getType() == Token.EOF ? ";" : token.getText()) {
        case "(", "[" -> open.push(token);
        case ")", "]" -> {
          if (open.poll() == null) {
            throw new ParseError(span(token), "this '" + token.getText() + "' closes nothing");
          }
        }
        case ";" -> {
          Token unclosed = open.peek();
          if (unclosed != null) {
            throw neverClosed(
                unclosed, "'" + unclosed.getText() + "'", token.getType() == Token.EOF);
          }
        }
        default -> {}
      }
      if (open.size() > Syntax.MAX_NESTING) {
        throw tooDeep(token);
      }
    }
  }

  private void checkAlone(Token token) {
    switch (token.getType()) {
      case HeapQlLexer.UNCLOSED_STRING -> throw neverClosed(token, "string", /* atEnd= */ true);
      case HeapQlLexer.UNCLOSED_COMMENT -> throw neverClosed(token, "comment", /* atEnd= */ true);
      case HeapQlLexer.UNEXPECTED ->
          throw foreign(token).orElseGet(() -> unexpectedCharacter(token));
      default -> {}
    }
  }

  private Optional<ParseError> foreign(Token fault) {
    return ForeignSyntax.ofSyntaxError(span(fault));
  }

  private ParseError neverClosed(Token opening, String what, boolean atEnd) {
    return new ParseError(span(opening), "this " + what + " is never closed", "", atEnd);
  }

  private ParseError unexpectedCharacter(Token token) {
    int character = token.getText().codePointAt(0);
    String shown =
        Character.isISOControl(character) || character == 0xFFFD
            ? String.format(Locale.ROOT, "U+%04X", character)
            : "'" + token.getText() + "'";
    String hint =
        switch (character) {
          case '!' -> "Negation is written 'not'.";
          case '“', '”', '‘', '’' -> "Strings take straight quotes.";
          case 0, 0xFFFD -> "Queries are read as UTF-8.";
          case '$' -> "A parameter is written $name.";
          default -> "";
        };
    return new ParseError(span(token), "unexpected character " + shown, hint);
  }

  ParseError tooDeep(Token token) {
    return tooDeep(span(token));
  }

  static ParseError tooDeep(Span span) {
    return new ParseError(
        span,
        "the query nests more than " + Syntax.MAX_NESTING + " levels deep",
        "Name its parts with 'let' or 'define'.");
  }

  static ParseError tooMany(Span span, String things) {
    return new ParseError(span, "the query has more than " + Syntax.MAX_NESTING + " " + things);
  }

  ParseError explain(RecognitionException failure) {
    return foreign(failure.getOffendingToken()).orElseGet(() -> unexpected(failure));
  }

  private ParseError unexpected(RecognitionException failure) {
    int index = tokens.indexOf(failure.getOffendingToken());
    // The parser blames a list's last comma, though the fault is that nothing follows it.
    if (tokens.get(index).getText().equals(",") && endsStatement(tokens.get(index + 1))) {
      index++;
    }
    Token found = tokens.get(index);
    Token previous = tokens.get(Math.max(0, index - 1));
    if (index > 0 && STATEMENT_STARTS.contains(found.getType()) && span(found).column() == 1) {
      return new ParseError(
          span(found),
          "unexpected '" + found.getText() + "' after '" + previous.getText() + "'",
          "End the statement before it with ';'.");
    }
    // A misspelt keyword reads as an alias or a class, so the parser trips a word or two later.
    for (int i = index; i >= Math.max(0, index - 2); i--) {
      Token word = tokens.get(i);
      String hint = misspeltKeyword(i);
      if (!hint.isEmpty()) {
        return new ParseError(span(word), "unexpected '" + word.getText() + "'", hint);
      }
    }
    if (endsStatement(found)) {
      return new ParseError(
          span(previous),
          "the statement ends too early, after '" + previous.getText() + "'",
          expected(failure),
          found.getType() == Token.EOF);
    }

    if (index == 0) {
      return new ParseError(span(found), "a statement cannot start with '" + found.getText() + "'");
    }
    return new ParseError(
        span(found),
        "unexpected '" + found.getText() + "' after '" + previous.getText() + "'",
        expected(failure));
  }

  private static boolean endsStatement(Token token) {
    return token.getType() == Token.EOF || token.getText().equals(";");
  }

  private String misspeltKeyword(int index) {
    Token word = tokens.get(index);
    boolean keywordFits = index == 0 || endsValue(tokens.get(index - 1));
    boolean candidate = word.getType() == HeapQlLexer.IDENTIFIER && word.getText().length() > 3;
    return keywordFits && candidate ? NearMatches.hint(word.getText(), Lexeme.keywords()) : "";
  }

  private static boolean endsValue(Token token) {
    return switch (token.getType()) {
      case HeapQlLexer.IDENTIFIER, HeapQlLexer.NUMBER, HeapQlLexer.STRING -> true;
      default -> Set.of(")", "]", "*", ";", "Order").contains(token.getText());
    };
  }

  private static String expected(RecognitionException failure) {
    List<Integer> types = failure.getExpectedTokens().toList();
    List<String> literals =
        types.stream()
            .map(HeapQlLexer.VOCABULARY::getLiteralName)
            .filter(Objects::nonNull)
            .toList();
    boolean helpful = literals.size() == types.size() && types.size() <= MOST_EXPECTED_SHOWN;
    return helpful ? "Expected " + String.join(" or ", literals) + "." : "";
  }

  private Span span(Token token) {
    return Span.of(script, token);
  }
}
