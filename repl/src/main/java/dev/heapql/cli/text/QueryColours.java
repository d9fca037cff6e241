package dev.heapql.cli.text;

import dev.heapql.grammar.Lexeme;
import java.util.List;

/** Colours a query by the tokens of the real lexer. */
public final class QueryColours {
  private QueryColours() {}

  public static String paint(String query, Screen screen) {
    StringBuilder painted = new StringBuilder();
    List<Lexeme> lexemes = Lexeme.of(query);
    for (int i = 0; i < lexemes.size(); i++) {
      String before = i > 0 ? lexemes.get(i - 1).text() : "";
      String after = i + 1 < lexemes.size() ? lexemes.get(i + 1).text() : "";
      painted.append(screen.paint(styleOf(lexemes.get(i), before, after), lexemes.get(i).text()));
    }
    return painted.toString();
  }

  private static Style styleOf(Lexeme lexeme, String before, String after) {
    return switch (lexeme.kind()) {
      case KEYWORD -> isUsedAsName(lexeme.text(), before, after) ? Style.PLAIN : Style.KEYWORD;
      case NAME -> after.equals("(") ? Style.ACCENT : Style.PLAIN;
      case NUMBER, VARIABLE -> Style.LITERAL;
      case STRING, UNCLOSED -> Style.NOTE;
      case COMMENT -> Style.FAINT;
      case UNEXPECTED -> Style.ERROR;
      case SYMBOL, SPACE -> Style.PLAIN;
    };
  }

  /** Keywords may be names too: of a field, of a package, or of a class such as {@code Order}. */
  private static boolean isUsedAsName(String word, String before, String after) {
    return before.equals(".") || after.equals(".") || word.matches("[A-Z][a-z]+");
  }
}
