package dev.heapql.grammar;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each case gives a text, what its error points at, and a part of the hint. */
class ForeignSyntaxTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = "¦",
      quoteCharacter = '§',
      textBlock =
          """
          insert into Order values (1)                    ¦ insert          ¦ only ever read
          update Order set total = 1                      ¦ update          ¦ only ever read
          select 1; DELETE FROM Item WHERE a = 1          ¦ DELETE          ¦ only ever read
          create view v as select * from X                ¦ create view     ¦ let name
          drop table X                                    ¦ drop            ¦ replaces
          var x = 5                                       ¦ var             ¦ let name
          show columns from X                             ¦ show columns    ¦ describe Class
          desc Order                                      ¦ desc            ¦ describe Class
          .tables                                         ¦ .tables         ¦ histogram
          \\q                                             ¦ \\q             ¦ :quit
          explain plan for select 1                       ¦ explain plan for ¦ explain analyze
          select * into t from X                          ¦ into            ¦ :export
          with recursive a(n) as (select 1) a             ¦ with recursive  ¦ reachable(x)
          with a(n, m) as (select 1, 2) a                 ¦ (n, m)          ¦ inside the query
          with a as materialized (select 1) a             ¦ as materialized ¦ 'let'
          select top 5 * from X                           ¦ top             ¦ limit 10
          X order by a fetch first 5 rows only            ¦ fetch first     ¦ limit 10
          select * from X fetch first 5 rows only         ¦ fetch first     ¦ limit 10
          X limit 5, 10                                   ¦ limit 5, 10     ¦ offset
          X order by a nulls first                        ¦ nulls first     ¦ is null desc
          X sort by a                                     ¦ sort by         ¦ order by
          X x right join Y y on a                         ¦ right join      ¦ left join
          X right join Y on a                             ¦ right join      ¦ left join
          X, Y FULL JOIN Z on a                           ¦ FULL JOIN       ¦ union all
          X full outer join Y on a                        ¦ full outer join ¦ union all
          X natural join Y                                ¦ natural join    ¦ must be equal
          X join Y using (a)                              ¦ using           ¦ must be equal
          X anti join Y on a                              ¦ anti join       ¦ not exists
          X x cross apply f(x) y                          ¦ cross apply     ¦ aliases before it
          select a from X minus select a from Y           ¦ minus           ¦ except
          select * except (a) from X                      ¦ * except        ¦ List the columns
          select count(*) filter (where a) from X         ¦ filter          ¦ case when
          select rank() over w from X                     ¦ over w          ¦ in full
          X where a && b                                  ¦ &&              ¦ 'and'
          X where a > 1 || b < 2                          ¦ ||              ¦ 'or'
          X where a === 1                                 ¦ ===             ¦ '='
          X where a !== 1                                 ¦ !==             ¦ '!='
          X where a => 1                                  ¦ =>              ¦ '>='
          X where a is not distinct from b                ¦ is not distinct ¦ Null equals null
          X where a ilike 'b%'                            ¦ ilike           ¦ (?i)
          X where a not ilike 'b%'                        ¦ ilike           ¦ (?i)
          X where a ~ 'b'                                 ¦ ~               ¦ regular expression
          X where a contains 'b'                          ¦ contains        ¦ contains(x,
          X where a is true                               ¦ is true         ¦ alone
          X where a not null                              ¦ not null        ¦ is not null
          X x where x implements Y                        ¦ implements      ¦ instanceof
          X where a in [1, 2]                             ¦ [               ¦ parentheses
          X where a > 10 MB                               ¦ 10 MB           ¦ 10MB
          X where a = ?                                   ¦ ?               ¦ $name
          select a > 1 ? b : c                            ¦ ?               ¦ case when
          select a?.b                                     ¦ ?.              ¦ plain dot
          select a::text                                  ¦ ::              ¦ to_text
          select cast(a as varchar(10))                   ¦ cast            ¦ to_text
          select 2 ** 3                                   ¦ **              ¦ pow
          select [a] from X                               ¦ [a]             ¦ backticks
          X # note                                        ¦ #               ¦ comment
          """)
  void syntaxErrorShowsTheHeapQlWay(String text, String blamed, String hint) {
    assertExplains(assertThrows(ParseError.class, () -> Syntax.parse(text)), blamed, hint);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "¦",
      textBlock =
          """
          show tables                      ¦ show tables      ¦ histogram
          desc Item                        ¦ desc             ¦ describe Class
          quit                             ¦ quit             ¦ :quit
          X where rownum < 5               ¦ rownum           ¦ limit 10
          select 1 from dual               ¦ dual             ¦ Leave out
          select cast(a as int) from X     ¦ cast             ¦ to_number
          select GROUP_CONCAT(a) from X    ¦ GROUP_CONCAT     ¦ list(x)
          select median(a) from X          ¦ median           ¦ percentile
          select * from X, unnest(a)       ¦ unnest           ¦ elements(x)
          select * from java/lang/String   ¦ java/lang/String ¦ dots
          """)
  void unknownNameShowsTheHeapQlWay(String text, String blamed, String hint) {
    int start = text.indexOf(blamed);
    Span name = new Span(text, start, start + 1);

    assertExplains(ForeignSyntax.ofUnknownName(name).orElseThrow(), blamed, hint);
  }

  @Test
  void foreignWordAwayFromTheFaultIsNotBlamed() {
    String text = "select top, median(a), b from X where c = = 1";

    assertThat(assertThrows(ParseError.class, () -> Syntax.parse(text)))
        .hasMessage("unexpected '=' after '='");
    int b = text.indexOf("b from");
    assertThat(ForeignSyntax.ofUnknownName(new Span(text, b, b + 1))).isEmpty();
  }

  private static void assertExplains(ParseError error, String blamed, String hint) {
    assertThat(error).hasMessage("HeapQL has no '" + blamed + "'");
    assertThat(error.hint()).contains(hint);
  }
}
