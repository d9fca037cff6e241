package dev.heapql.grammar;

import static java.util.Objects.requireNonNull;

import dev.heapql.grammar.antlr.HeapQlLexer;
import dev.heapql.grammar.antlr.HeapQlParser;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ListTokenSource;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.ParseCancellationException;

/** Parses scripts. */
public final class Syntax {
  /** The longest script, in characters. */
  public static final int MAX_LENGTH = 1_000_000;

  /** The most words, values and symbols in a script. Each costs the parser up to a kilobyte. */
  public static final int MAX_TOKENS = 100_000;

  /** The deepest nesting of brackets and prefix operators, and the longest chain of operators. */
  public static final int MAX_NESTING = 100;

  private Syntax() {}

  /**
   * Parses all the statements of a script.
   *
   * @throws ParseError at the first syntax error
   */
  public static List<Statement> parse(String text) {
    if (text.length() > MAX_LENGTH) {
      throw new ParseError(
          null, "the query has " + text.length() + " characters, and the limit is " + MAX_LENGTH);
    }
    CommonTokenStream tokens = new CommonTokenStream(new ListTokenSource(tokensOf(text)));
    tokens.fill();
    SyntaxErrors errors = new SyntaxErrors(text, tokens.getTokens());
    errors.checkTokens();
    return new TreeBuilder(text).script(parse(tokens, errors));
  }

  /**
   * Whether the text is only the beginning of a statement, so that a prompt should ask for more.
   */
  public static boolean isUnfinished(String text) {
    try {
      parse(text);
      return false;
    } catch (ParseError e) {
      return e.isAtEnd();
    }
  }

  /** The tokens that the parser sees, with the end of the input as the last. */
  static List<Token> tokensOf(String text) {
    HeapQlLexer lexer = new HeapQlLexer(CharStreams.fromString(text));
    List<Token> tokens = new ArrayList<>();
    int position = 0;
    CommonToken token;
    do {
      if (tokens.size() > MAX_TOKENS) {
        throw new ParseError(
            null,
            "the query has more than the limit of " + MAX_TOKENS + " words, values and symbols");
      }
      token = (CommonToken) lexer.nextToken();
      position = indexByChars(token, position);
      if (token.getChannel() == Token.DEFAULT_CHANNEL) {
        tokens.add(token);
      }
    } while (token.getType() != Token.EOF);
    ContextualKeywords.mark(tokens);
    return tokens;
  }

  /**
   * The lexer counts code points, by which each span would have to walk the script to find its
   * text.
   *
   * @return the index of the char after the token
   */
  private static int indexByChars(CommonToken token, int start) {
    String text = token.getText();
    int end = token.getType() == Token.EOF ? start : start + text.length();
    token.setText(text);
    token.setStartIndex(start);
    token.setStopIndex(end - 1);
    return end;
  }

  private static HeapQlParser.ScriptContext parse(CommonTokenStream tokens, SyntaxErrors errors) {
    try {
      return new BoundedParser(tokens, errors, PredictionMode.SLL).script();
    } catch (ParseCancellationException maybeTooHardForSll) {
      tokens.seek(0);
      try {
        return new BoundedParser(tokens, errors, PredictionMode.LL).script();
      } catch (ParseCancellationException e) {
        throw errors.explain((RecognitionException) requireNonNull(e.getCause()));
      }
    }
  }

  /** Stops at the first error, and before nesting can overflow the stack. */
  private static final class BoundedParser extends HeapQlParser {
    private final SyntaxErrors errors;
    private int nesting;

    BoundedParser(CommonTokenStream tokens, SyntaxErrors errors, PredictionMode mode) {
      super(tokens);
      this.errors = errors;
      removeErrorListeners();
      setErrorHandler(new BailErrorStrategy());
      getInterpreter().setPredictionMode(mode);
    }

    @Override
    public void enterRecursionRule(ParserRuleContext context, int state, int rule, int precedence) {
      // One level of brackets enters both recursive rules, and an operand may enter each again.
      if (++nesting > 4 * MAX_NESTING) {
        throw errors.tooDeep(getCurrentToken());
      }
      super.enterRecursionRule(context, state, rule, precedence);
    }

    @Override
    public void unrollRecursionContexts(ParserRuleContext parent) {
      nesting--;
      super.unrollRecursionContexts(parent);
    }
  }
}
