package dev.heapql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.query.Transcript;
import dev.heapql.query.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Each rule of the optimizer has a block in {@code rules.test}: its name, a query, the plans
 * without and with the rule, and queries whose plans it must leave alone.
 */
class OptimizerRulesTest {
  private static final Path FILE = Path.of("src/test/resources/dev/heapql/rules.test");

  @TempDir Path folder;

  private record Block(
      String rule, String query, List<String> without, List<String> with, List<String> leftAlone) {
    static Block parse(String text) {
      List<String> lines = text.lines().toList();
      int without = lines.indexOf("-- without");
      int with = lines.indexOf("-- with");
      int leftAlone = lines.indexOf("-- left alone");
      return new Block(
          lines.get(0),
          lines.get(1),
          lines.subList(without + 1, with),
          lines.subList(with + 1, leftAlone),
          lines.subList(leftAlone + 1, lines.size()));
    }
  }

  @TestFactory
  Stream<DynamicTest> eachRuleRewritesWhatItShouldAndNoMore() throws IOException {
    Path dump = Warehouse.writeTo(folder.resolve("warehouse.hprof"));
    List<Block> blocks =
        Stream.of(Files.readString(FILE).strip().split("\\R{2,}")).map(Block::parse).toList();
    assertThat(blocks)
        .map(Block::rule)
        .containsExactlyInAnyOrderElementsOf(PlanEquivalenceTest.RULES);
    return blocks.stream()
        .map(block -> DynamicTest.dynamicTest(block.rule(), () -> check(block, dump)));
  }

  private void check(Block block, Path dump) {
    HeapOptions options = HeapOptions.defaults().withCacheDirectory(folder.resolve("cache"));
    try (Heap with = Heap.open(dump, options);
        Heap without = Heap.open(dump, options.withoutRules(Set.of(block.rule())))) {
      with.buildIndex(new Cancellation());
      assertThat(plan(without, block.query())).isEqualTo(block.without());
      assertThat(plan(with, block.query())).isEqualTo(block.with()).isNotEqualTo(block.without());
      assertThat(block.leftAlone())
          .isNotEmpty()
          .allSatisfy(query -> assertThat(plan(with, query)).isEqualTo(plan(without, query)));
    }
  }

  private static List<String> plan(Heap heap, String query) {
    return Transcript.rows(heap.query("explain " + query));
  }
}
