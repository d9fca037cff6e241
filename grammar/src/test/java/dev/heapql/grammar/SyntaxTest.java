package dev.heapql.grammar;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class SyntaxTest {
  private static final Set<String> RESERVED =
      Set.of(
          "and",
          "assert",
          "case",
          "distinct",
          "else",
          "false",
          "instanceof",
          "not",
          "null",
          "or",
          "select",
          "true",
          "where");

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '§',
      textBlock =
          """
          1 + 2 * 3                         => 1 + (2 * 3)
          1 - 2 - 3                         => (1 - 2) - 3
          -a.b * c                          => (-(a.b)) * c
          a | b ^ c & d << 1 + 2            => a | (b ^ (c & (d << (1 + 2))))
          a & 1 = 0                         => (a & 1) = 0
          not a = b and c or d              => ((not (a = b)) and c) or d
          a == b                            => a = b
          a <> b                            => a != b
          a is not null                     => not a = null
          a not between 1 and 2 and b       => (not (a >= 1 and a <= 2)) and b
          a not like "x"                    => not a like 'x'
          case a when 1 then b end          => case when a = 1 then b end
          exists (select 1)                 => not empty(select 1)
          a union b intersect c except d    => (a union (b intersect c)) except d
          a union b limit 1                 => (a union b) limit 1
          from X x where a                  => from X as x where a
          a x cross join b y                => a x, b y
          (select * from X) != null         => exists ((select * from X))
          ${a}.b                            => a.b
          a /* b */ + c -- d                => a + c // e
          a offset 1 limit 2                => a limit 2 offset 1
          a order by b desc nulls last      => a order by b desc
          a union distinct b                => a union b
          with a as (b) a union c limit 1   => with a as (b) (a union c) limit 1
          with with as (with) with with     => with `with` as (`with`) `with` `with`
          select nulls last, with describe  => select `nulls` `last`, `with` `describe`
          describe where a order by b       => `describe` where a order by b
          describe order by b               => `describe` order by b
          describe(a) - describe            => `describe`(a) - `describe`
          a as right join b on c            => a `right` inner join b on c
          f() over (order by rows range unbounded preceding) => f() over (order by `rows`)
          f() over (rows unbounded preceding) => f() over (rows between unbounded preceding and current row)
          f() over (partition by partition) over => f() over (partition by `partition`) `over`
          select f() over, a qualify from X qualify where b => select f() `over`, a `qualify` from X `qualify` where b
          rows between 1 and range          => `rows` between 1 and `range`
          ;; a ;                            => a
          """)
  void meansTheSameAs(String text, String speltOut) {
    assertThat(Syntax.parse(text))
        .usingRecursiveComparison()
        .withStrictTypeChecking()
        .ignoringFieldsOfTypes(Span.class)
        .isEqualTo(Syntax.parse(speltOut));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '§',
      textBlock =
          """
          1_000               => Long 1000 NONE
          5L                  => Long 5 NONE
          9223372036854775807 => Long 9223372036854775807 NONE
          1.5e-3              => Double 0.0015 NONE
          1e3                 => Double 1000.0 NONE
          2f                  => Double 2.0 NONE
          0X1B                => Long 27 HEX
          0xffffffffffffffff  => Long -1 HEX
          10KB                => Long 10240 BYTES
          1.5gb               => Long 1610612736 BYTES
          2min                => Long 120000 MILLISECONDS
          500us               => Double 0.5 MILLISECONDS
          TRUE                => Boolean true NONE
          'it''s'             => String it's NONE
          "\\u00e9\\"\\\\"    => String é"\\ NONE
          "\\d+\\.\\u12"      => String \\d+\\.\\u12 NONE
          """)
  void literalHasItsValue(String text, String expected) {
    Expr.Literal literal = (Expr.Literal) expression(text);
    Object value = literal.value();

    assertThat(value.getClass().getSimpleName() + " " + value + " " + literal.unit())
        .isEqualTo(expected);
  }

  static List<String> keywords() {
    return Lexeme.keywords();
  }

  @ParameterizedTest
  @MethodSource("keywords")
  void keywordIsAlsoAName(String word) {
    assertThat(expression("com." + word + ".A").dottedName()).isEqualTo("com." + word + ".A");
    assertThat(expression("`" + word + "`").dottedName()).isEqualTo(word);
    assertThat(select("select a as " + word + " from X").items().get(0).alias()).isEqualTo(word);
    if (!RESERVED.contains(word)) {
      Expr.Select select =
          select("select a, %1$s from %1$s x where %1$s = 1 order by %1$s".formatted(word));
      List<Expr> uses =
          List.of(
              select.items().get(1).value(),
              select.sources().get(0).rows(),
              select.orderBy().get(0).value());
      assertThat(uses).extracting(Expr::dottedName).containsOnly(word);
    }
  }

  @Test
  void pathsKeepEachClauseApart() {
    Expr.Paths paths =
        (Expr.Paths)
            expression("ALL paths from roots(JNI_GLOBAL) to B avoiding C.f, D via E through SOFT");

    assertThat(paths.all()).isTrue();
    assertThat(Stream.of(paths.from(), paths.to(), paths.through()).map(part -> part.span().text()))
        .containsExactly("roots(JNI_GLOBAL)", "B", "SOFT");
    assertThat(paths.avoiding()).extracting(Expr::dottedName).containsExactly("C.f", "D");
    assertThat(paths.via()).extracting(Expr::dottedName).containsExactly("E");
  }

  @Test
  void scriptMayBeSavedOnWindows() {
    String script =
        "\uFEFFlet a = 1; -- one\r\n\r\ndefine p on C = 2;\r\ndefine f(x) = x;\r\nassert a 'no';\r\nexplain analyze a\r\n";

    assertThat(Syntax.parse(script))
        .extracting(statement -> statement.getClass().getSimpleName() + statement.span().line())
        .containsExactly("Let1", "DefineProperty3", "DefineFunction4", "Assertion5", "Explain6");
  }

  @Test
  void lexemesSpellEvenWrongText() {
    String text = "SELECT `a b`.設定😀, $p+1KB /*c*/ ? 'open";

    assertThat(Lexeme.of(text)).allMatch(lexeme -> text.startsWith(lexeme.text(), lexeme.start()));
    assertThat(
            Lexeme.of(text).stream()
                .map(lexeme -> lexeme.kind().name())
                .collect(Collectors.joining(" ")))
        .isEqualTo(
            "KEYWORD SPACE NAME SYMBOL NAME SYMBOL SPACE VARIABLE SYMBOL NUMBER SPACE COMMENT SPACE UNEXPECTED SPACE UNCLOSED");
  }

  @Test
  void contextualKeywordIsOneOnlyInItsPlace() {
    assertThat(Lexeme.significant("describe with a as (with) describe"))
        .filteredOn(lexeme -> lexeme.kind() == Lexeme.Kind.KEYWORD)
        .extracting(Lexeme::start)
        .containsExactly(0, 9, 16);
  }

  private static Expr.Select select(String text) {
    return (Expr.Select) expression(text);
  }

  private static Expr expression(String text) {
    return ((Statement.Evaluate) Syntax.parse(text).get(0)).query();
  }
}
