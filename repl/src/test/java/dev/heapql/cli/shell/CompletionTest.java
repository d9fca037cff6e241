package dev.heapql.cli.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.Heap;
import dev.heapql.HeapOptions;
import dev.heapql.cli.TestExtension;
import dev.heapql.cli.completion.Completions;
import dev.heapql.cli.completion.QueryCompleter;
import dev.heapql.cli.help.LanguageHelp;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompletionTest {
  private static Heap heap;
  private static QueryCompleter completer;

  @BeforeAll
  static void open() {
    heap = Heap.open(Path.of("../examples/sample.hprof"));
    heap.query("let buyers = instances(Customer)");
    heap.set("#1", heap.query("Customer limit 1").toList().get(0).object().orElseThrow());
    completer =
        new QueryCompleter(heap, heap.instanceCounts(), Set.of("budget"), FileNames::complete);
  }

  @Test
  void anExtensionsNamesAreOffered() {
    try (Heap extended =
        Heap.none(HeapOptions.defaults().withExtensions(List.of(new TestExtension())))) {
      assertThat(
              new QueryCompleter(extended, Map.of(), Set.of())
                  .complete("select shou", 11)
                  .choices())
          .extracting(Completions.Choice::text)
          .containsExactly("shout(");
    }
  }

  @Test
  void aComparisonOffersItsColumnsOwnWords() {
    assertThat(choicesAtBar("Order where status = |"))
        .contains("NEW", "PAID")
        .doesNotContain("STRONG", "select");
    assertThat(choicesAtBar("select o from Order o where o.status not in (NEW, P|"))
        .containsExactly("PAID");
    assertThat(choicesAtBar("leaks() where pattern = STATIC_F|")).containsExactly("STATIC_FIELD");
    assertThat(choicesAtBar("findings() where severity != |"))
        .containsExactlyInAnyOrder("NOTE", "PROBLEM");
    assertThat(choicesAtBar("Order where status = stat|")).contains("status");
  }

  @AfterAll
  static void close() {
    heap.close();
  }

  private static List<String> choicesAtBar(String marked) {
    return completer.complete(marked.replace("|", ""), marked.indexOf('|')).choices().stream()
        .map(Completions.Choice::text)
        .toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          sel|                                                    => select
          histo|                                                  => histogram(
          buy|                                                    => buyers
          instances(Cust|                                         => Customer
          instances(cust|                                         => Customer
          instances(ScAc|                                         => ScannerActivity
          instances(com.exa|                                      => com.example.
          from com.example.shop.Cu|                               => com.example.shop.Customer
          paths |                                                 => to
          paths from roots(JNI_G|                                 => JNI_GLOBAL
          paths to buyers through W|                              => WEAK
          instances(Customer) wh|                                 => where
          instances(Customer) order b|                            => by
          instances(Customer where ema|                           => email
          instances(Customer) order by poi|                       => points
          select ema| from Customer                               => email
          select o.customer.ci| from Order o where closed         => city
          select 1; let x = from Order o where o.tot|             => total
          from Order o where exists (Customer where o.clo|        => closed
          from Order o join Customer c on c.poi|                  => points
          from Order o, fields(o.cus|                             => customer
          define rich on Customer = poi|                          => points
          select row_n|                                           => row_number()
          select rank() over (par|                                => partition by
          select rank() over (order by tot|) from Order           => total
          descr|                                                  => describe
          describe Cust|                                          => Customer
          with rich as (Customer) sel|                            => select
          with rich as (Customer) select * from ric|              => rich
          with rich as (Customer where poi|                       => points
          with a as (Order), b as (a) select b.tot| from b        => total
          with a as (select id n from Order) a x where x.|        => n
          from threads t where t.dae|                             => daemon
          select #1.ema|                                          => email
          select c.@reta| from Customer c                         => @retained
          select $b|                                              => $budget
          gclog('pom.x|                                           => pom.xml
          """)
  void offersFirstWhatFitsThePlace(String marked, String first) {
    assertThat(choicesAtBar(marked)).first().isEqualTo(first);
  }

  @Test
  void offersTheMostNumerousClassesFirst() {
    assertThat(choicesAtBar("instances(Order|"))
        .startsWith("Order", "Order$Status", "OrderRepository");
  }

  @Test
  void offersNothingInsideTextOrComments() {
    assertThat(choicesAtBar("select 'sel|")).isEmpty();
    assertThat(choicesAtBar("-- sel|")).isEmpty();
  }

  @Test
  void copesWithTheCursorAnywhereInAHalfTypedQuery() {
    String query =
        "define f on Order = (select x.a[0].b, count(*) from (Order) x join roots() on )) union all let";
    for (int end = 0; end <= query.length(); end++) {
      assertThat(completer.complete(query.substring(0, end), end).start()).isBetween(0, end);
      assertThat(completer.complete(query, end).start()).isBetween(0, end);
    }
  }

  @Test
  void runsTheExamplesOfTheHelp() {
    List<String> examples =
        Stream.of("queries", "paths")
            .flatMap(
                topic ->
                    LanguageHelp.page(topic)
                        .lines()
                        .dropWhile(line -> !line.equals("For example:"))
                        .filter(line -> line.startsWith("  ")))
            .toList();

    assertThat(examples)
        .hasSize(4)
        .allSatisfy(example -> assertThat(heap.query(example)).isNotEmpty());
  }
}
