package dev.heapql.grammar;

import static java.util.Objects.requireNonNull;

import dev.heapql.grammar.antlr.HeapQlLexer;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.Token;

/**
 * Recognizes what people bring from SQL dialects, MAT, Java and shells, and says how HeapQL writes
 * it. The rules are in two files beside this class, which are read only once a query has failed.
 */
public final class ForeignSyntax {
  /** How many tokens on each side of a fault the rules see. */
  private static final int CONTEXT = 12;

  private record Rule(Pattern pattern, String hint) {}

  private final String script;

  /** The tokens around the fault, in the form that the rule files describe. */
  private final StringBuilder text = new StringBuilder();

  private final NavigableMap<Integer, Token> tokenByOffset = new TreeMap<>();
  private int faultOffset;

  private ForeignSyntax(Span at) {
    this.script = at.script();
    List<Token> tokens = Syntax.tokensOf(script);
    int fault = (int) tokens.stream().filter(token -> token.getStartIndex() < at.start()).count();
    text.append(fault <= CONTEXT ? " ; " : " ");
    for (int i = Math.max(0, fault - CONTEXT); i < Math.min(tokens.size(), fault + CONTEXT); i++) {
      if (i == fault) {
        faultOffset = text.length();
      }
      tokenByOffset.put(text.length(), tokens.get(i));
      text.append(normalized(tokens.get(i))).append(' ');
    }
  }

  /** A better error for a name that means nothing, if it means something in another language. */
  public static Optional<ParseError> ofUnknownName(Span name) {
    return new ForeignSyntax(name).firstMatch("foreign-names.txt");
  }

  /** A better error for the token at which parsing failed. */
  static Optional<ParseError> ofSyntaxError(Span fault) {
    return new ForeignSyntax(fault).firstMatch("foreign-syntax.txt");
  }

  private Optional<ParseError> firstMatch(String ruleFile) {
    for (Rule rule : rulesIn(ruleFile)) {
      Matcher match = rule.pattern().matcher(text);
      while (match.find()) {
        if (match.start() <= faultOffset && faultOffset < match.end()) {
          Span span = tokenAt(match.start(1)).to(tokenAt(match.end(1) - 1));
          String problem = "HeapQL has no '" + span.text().replaceAll("\\s+", " ") + "'";
          return Optional.of(new ParseError(span, problem, rule.hint()));
        }
      }
    }
    return Optional.empty();
  }

  private Span tokenAt(int offset) {
    return Span.of(script, requireNonNull(tokenByOffset.floorEntry(offset)).getValue());
  }

  private static String normalized(Token token) {
    return switch (token.getType()) {
      case Token.EOF -> ";";
      case HeapQlLexer.STRING -> "STRING";
      case HeapQlLexer.NUMBER -> "NUMBER";
      case HeapQlLexer.QUOTED_IDENTIFIER -> "quoted";
      default -> token.getText().toLowerCase(Locale.ROOT);
    };
  }

  private static List<Rule> rulesIn(String file) {
    List<String> lines =
        read(file).lines().filter(line -> !line.isBlank() && !line.startsWith("#")).toList();
    List<Rule> rules = new ArrayList<>();
    List<Pattern> waiting = new ArrayList<>();
    for (String line : lines) {
      if (line.startsWith(" ")) {
        waiting.forEach(pattern -> rules.add(new Rule(pattern, line.strip())));
        waiting.clear();
      } else {
        waiting.add(Pattern.compile("(?<= )" + line + "(?= )"));
      }
    }
    return rules;
  }

  private static String read(String file) {
    try (InputStream in = requireNonNull(ForeignSyntax.class.getResourceAsStream(file))) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
