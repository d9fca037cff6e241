package dev.heapql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.query.RandomStatements;
import dev.heapql.query.RandomStatements.Statement;
import dev.heapql.query.Warehouse;
import dev.heapql.query.context.Context;
import dev.heapql.query.context.Notes;
import dev.heapql.query.optimize.Optimizer;
import it.unimi.dsi.fastutil.HashCommon;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Random queries give the same rows with each rule on and off, with one thread and many, and with a
 * budget so small that everything spills. To search further, run it with {@code -Dseed=N
 * -Dqueries=N}.
 */
@Tag("slow")
class PlanEquivalenceTest {
  private static final long SEED = Long.getLong("seed", 0);
  private static final int QUERIES = Integer.getInteger("queries", 60);
  private static final int MOST_TRIED_FOR_A_RULE = 5000;
  static final List<String> RULES =
      new Optimizer(new Context(null, new Notes()), Set.of()).ruleNames();

  /** Only these may change the order of the rows. */
  private static final Set<String> REORDERING = Set.of("ChooseBuildSide", "AvoidCrossProduct");

  private static final Setting USUAL = Setting.without(Set.of());
  private static final Setting IN_WRITTEN_ORDER = Setting.without(REORDERING);
  private static final Setting ONE_THREAD = new Setting(Set.of(), 1, Long.MAX_VALUE);
  private static final Setting SPILLING = new Setting(Set.of(), 9, 0);

  @TempDir Path folder;
  private Path dump;
  private final Map<Setting, Heap> heaps = new HashMap<>();
  private final Set<String> rulesThatApplied = new TreeSet<>();
  private final List<String> differences = new ArrayList<>();

  private record Setting(Set<String> disabledRules, int threads, long memory) {
    static Setting without(Set<String> rules) {
      return new Setting(rules, 3, Long.MAX_VALUE);
    }
  }

  /**
   * Hashes of a query's rows.
   *
   * @param asBag ignores their order, and which of several equal values stands for a group
   */
  private record Answer(long rows, long inOrder, long asBag, List<Result.Doubt> doubts) {}

  @BeforeEach
  void writeDump() {
    dump = Warehouse.writeTo(folder.resolve("warehouse.hprof"));
  }

  @AfterEach
  void closeHeaps() {
    heaps.values().forEach(Heap::close);
  }

  @Test
  void rulesThreadsAndSpillingChangeNoAnswer() {
    int withRows = 0;
    for (long seed = SEED; seed < SEED + QUERIES; seed++) {
      withRows += compare(RandomStatements.of(seed)).rows() > 0 ? 1 : 0;
    }
    // Some rules apply to few queries, which are then looked for.
    long seed = SEED + QUERIES;
    for (String rule : RULES) {
      for (long last = seed + MOST_TRIED_FOR_A_RULE; !rulesThatApplied.contains(rule); seed++) {
        assertThat(seed).as("no query was found for %s", rule).isLessThan(last);
        Statement statement = RandomStatements.of(seed);
        if (!plan(Setting.without(Set.of(rule)), statement).equals(plan(USUAL, statement))) {
          compare(statement);
        }
      }
    }
    assertThat(differences).isEmpty();
    assertThat(withRows).as("queries that have rows").isGreaterThan(QUERIES / 3);
  }

  @Test
  void withoutABudgetEvenTheSmallestStateSpills() {
    for (String query :
        List.of(
            "Tag order by id",
            "select distinct word from Tag",
            "select count(*) from Tag",
            "Tag a, Tag b where a.id = b.id")) {
      assertThat(lines(SPILLING, "explain analyze " + query)).last().asString().contains("spilled");
      assertThat(lines(USUAL, "explain analyze " + query)).noneMatch(it -> it.contains("spilled"));
    }
  }

  private Answer compare(Statement statement) {
    try {
      Answer usual = answer(USUAL, statement);
      for (Setting setting : List.of(ONE_THREAD, SPILLING)) {
        expect(answer(setting, statement).equals(usual), setting, statement);
      }
      compareRules(statement, usual);
      return usual;
    } catch (RuntimeException e) {
      throw new AssertionError(statement.text(), e);
    }
  }

  /** A rule whose absence leaves the plan as it is needs no run. */
  private void compareRules(Statement statement, Answer usual) {
    List<String> usualPlan = plan(USUAL, statement);
    List<String> writtenPlan = plan(IN_WRITTEN_ORDER, statement);
    Answer written = writtenPlan.equals(usualPlan) ? usual : answer(IN_WRITTEN_ORDER, statement);
    expect(
        written.asBag() == usual.asBag() || statement.dependsOnOrder(),
        IN_WRITTEN_ORDER,
        statement);
    for (String rule : RULES) {
      Setting alone = Setting.without(Set.of(rule));
      if (!plan(alone, statement).equals(usualPlan)) {
        rulesThatApplied.add(rule);
        if (!writtenPlan.equals(usualPlan)) {
          expectInAnyOrder(usual, alone, statement);
        }
      }
      Set<String> disabled = new HashSet<>(REORDERING);
      disabled.add(rule);
      Setting inOrder = Setting.without(disabled);
      if (!plan(inOrder, statement).equals(writtenPlan)) {
        expectInOrder(written, inOrder, statement);
      }
    }
    expectInOrder(written, Setting.without(Set.copyOf(RULES)), statement);
  }

  private void expectInAnyOrder(Answer expected, Setting setting, Statement statement) {
    if (!statement.dependsOnOrder()) {
      expect(answer(setting, statement).asBag() == expected.asBag(), setting, statement);
    }
  }

  private void expectInOrder(Answer expected, Setting setting, Statement statement) {
    expect(answer(setting, statement).inOrder() == expected.inOrder(), setting, statement);
  }

  private void expect(boolean same, Setting setting, Statement statement) {
    if (!same) {
      differences.add(setting + " changes the answer to " + statement.text());
    }
  }

  private List<String> plan(Setting setting, Statement statement) {
    return lines(setting, "explain " + statement.text());
  }

  private List<String> lines(Setting setting, String explain) {
    return heap(setting).query(explain).stream().map(row -> (String) row.get(0)).toList();
  }

  private Answer answer(Setting setting, Statement statement) {
    Result result = heap(setting).query(statement.text());
    long rows = 0;
    long inOrder = 0;
    long asBag = 0;
    for (Row row : result) {
      long ofValues = 1;
      for (int column = 0; column < row.columns().size(); column++) {
        inOrder = HashCommon.mix(inOrder + hashOf(row.get(column), /* byIdentity= */ true));
        ofValues = HashCommon.mix(ofValues + hashOf(row.get(column), /* byIdentity= */ false));
      }
      asBag += ofValues;
      rows++;
    }
    return new Answer(rows, inOrder, asBag, result.doubts());
  }

  private static long hashOf(Object value, boolean byIdentity) {
    if (value instanceof HeapObject object) {
      Object content = byIdentity ? null : object.value();
      return content == null ? object.address() : hashOf(content, byIdentity);
    }
    if (value instanceof List<?> list) {
      return list.stream().map(item -> hashOf(item, byIdentity)).toList().hashCode() + 1L;
    }
    if (value instanceof Number number && !byIdentity) {
      return Double.hashCode(number.doubleValue() + 0.0) + 1L;
    }
    return 2L * Objects.hashCode(value) + (value == null ? 7 : 3);
  }

  private Heap heap(Setting setting) {
    return heaps.computeIfAbsent(setting, this::open);
  }

  private Heap open(Setting setting) {
    Heap heap =
        Heap.open(
            dump,
            HeapOptions.defaults()
                .withCacheDirectory(folder.resolve("cache"))
                .withoutRules(setting.disabledRules())
                .withThreads(setting.threads())
                .withQueryMemory(setting.memory()));
    heap.buildIndex(new Cancellation());
    heap.query(RandomStatements.DEFINITIONS);
    return heap;
  }
}
