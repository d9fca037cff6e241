package dev.heapql.grammar;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SyntaxErrorsTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '§',
      textBlock =
          """
          select 'a                    => 8 this string is never closed
          a /* b                       => 3 this comment is never closed
          f(a; b)                      => 2 this '(' is never closed
          f(a))                        => 5 this ')' closes nothing
          select a from                => 10 the statement ends too early, after 'from'
          X where a =                  => 11 the statement ends too early, after '='
          .a                           => 1 a statement cannot start with '.'
          selct a from X               => 1 unexpected 'selct' Did you mean 'select'?
          select * form X              => 10 unexpected 'form' Did you mean 'from'?
          select * from X wher a = 1   => 17 unexpected 'wher' Did you mean 'when' or 'where'?
          with a as (b), a as (c) a    => 16 two queries have the name 'a'
          X where !a                   => 9 unexpected character '!' Negation is written 'not'.
          X where a = “b”              => 13 unexpected character '“' Strings take straight quotes.
          select 10parsecs             => 8 '10parsecs' has an unknown unit Sizes end in
          select 9223372036854775808   => 8 '9223372036854775808' is not a number that fits in 64 bits
          select 1e999                 => 8 '1e999' is not a number that fits in 64 bits
          select as big set x from X x => 8 'select as' goes on with 'retained set'
          select f(a)[]                => 8 '[]' follows the name of a class
          paths to a through SOFT through WEAK => 33 a path takes one 'through'
          f() over (rows 2 preceding)  => 11 a frame goes from 'unbounded preceding' to
          f(where x) over ()           => 3 'where' does not go here
          a.f(where x)                 => 5 'where' does not go here
          a.f(distinct x)              => 5 'distinct' does not go here
          """)
  void errorNamesItsColumnAndCause(String text, String expected) {
    ParseError error = errorIn(text);

    assertThat(error.span().column() + " " + error.getMessage() + " " + error.hint())
        .startsWith(expected);
  }

  @Test
  void positionCountsLinesAndCodePoints() {
    Span span = errorIn("'😀';\r\n  '😀😀' ? b\r\nc").span();

    assertThat(List.of(span.line(), span.column(), span.widthOnLine())).containsExactly(2, 8, 1);
    assertThat(span.lineText()).isEqualTo("  '😀😀' ? b");
  }

  @Test
  void controlCharacterIsShownByItsNumber() {
    assertThat(errorIn("a \033[2J")).hasMessage("unexpected character U+001B");
  }

  private static ParseError errorIn(String text) {
    return assertThrows(ParseError.class, () -> Syntax.parse(text));
  }
}
