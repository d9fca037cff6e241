package dev.heapql.analysis.findings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heapql.Heap;
import dev.heapql.HeapOptions;
import dev.heapql.analysis.Answers;
import dev.heapql.testing.LiveDump;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FindingsTest {
  private static final Path SAMPLE = Path.of("../examples/sample.hprof");
  private static final String PROBLEMS =
      "select kind, holder, summary from findings() where severity = PROBLEM";
  private static final String TROUBLES = Troubles.class.getName();

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"fullCaffeine", "fullGuava"})
  void whatOnlyLooksLikeTroubleIsNoProblem(String cache) {
    Path dump = dumpOf(cache, "timeouts", "liveKeys");

    assertThat(certain(dump, "select severity, kind, holder from findings()"))
        .containsExactly("NOTE | SUSPECT | Troubles.cache");
    try (Heap heap = Heap.open(dump)) {
      assertThat(heap.withoutSecrets().query(PROBLEMS)).isEmpty();
    }
  }

  @Test
  void aCacheThatIsFarFromItsMaximumStillGrows() {
    assertThat(certain(dumpOf("roomyCaffeine"), PROBLEMS))
        .singleElement()
        .asString()
        .startsWith("SUSPECT | Troubles.cache | ");
  }

  @Test
  void stuckAndForgottenThreadsAreEachOneFinding() {
    List<String> problems =
        certain(dumpOf("wrappedExecutor", "executors", "monitor", "lock"), PROBLEMS);

    assertThat(problems)
        .hasSize(4)
        .anyMatch(row -> row.startsWith("EXECUTOR_BACKLOG | " + TROUBLES + "$Upload | 1,999 tasks"))
        .anyMatch(row -> row.matches("THREAD_LEAK .* in 12\\d executors.*pool-#-thread-#.*"))
        .anyMatch(row -> row.startsWith("BLOCKED_THREADS | " + TROUBLES + ".enterMonitor("))
        .anyMatch(
            row ->
                row.matches(
                    "BLOCKED_THREADS .*\\.hang\\(.* 11 threads wait for a lock in .*\\.post\\(.*"));
  }

  @Test
  void theFixIsNamedWhereTheJdkHoldsTheMemory() {
    assertThat(certain(dumpOf("forkJoin", "cancelled", "hooks", "permits"), PROBLEMS))
        .hasSize(4)
        .anyMatch(row -> row.matches("EXECUTOR_BACKLOG .*\\$Upload .* ForkJoinPool.*"))
        .anyMatch(
            row -> row.matches("EXECUTOR_BACKLOG \\| Troubles.timer .*setRemoveOnCancelPolicy.*"))
        .anyMatch(row -> row.startsWith("CLASS_LOADER | ApplicationShutdownHooks.hooks | "))
        .anyMatch(
            row ->
                row.matches("SUSPECT \\| " + TROUBLES + ".handle\\(.*waiting for a Semaphore.*"));
  }

  @Test
  void growthNamesTheHolderThatGrew() {
    HeapOptions withBaseline = HeapOptions.defaults().withBaseline(dumpOf("timeouts"));

    assertThat(Answers.of(dumpOf("roomyCaffeine"), withBaseline, PROBLEMS))
        .singleElement()
        .asString()
        .startsWith("GROWTH | Troubles.cache | ");
  }

  @Test
  void eachAndroidLeakIsAProblemWithAQueryThatShowsIt() {
    assertThat(
            certain(
                SAMPLE, "select holder from findings() where kind = LEAK and severity = PROBLEM"))
        .containsExactlyInAnyOrderElementsOf(certain(SAMPLE, "select suspect from leaks()"));
    for (String query : certain(SAMPLE, "select query from findings()")) {
      assertThat(Answers.of(SAMPLE, query)).as(query).isNotEmpty();
    }
  }

  @Test
  void aRuleFileAddsAKind() throws IOException {
    HeapOptions rules =
        rules(
            "define finding_orders() = select 'PROBLEM' severity, count(*) || ' orders' summary, 1GB bytes from Order;");

    assertThat(Answers.of(SAMPLE, rules, "select kind, summary from findings() limit 1"))
        .containsExactly("ORDERS | 48 orders");
  }

  @Test
  void aRuleWhoseClassTheDumpLacksIsADoubtAndCostsNoOtherFinding() throws IOException {
    HeapOptions rules =
        rules(
            "define finding_carts() = select 'NOTE' severity, 'a cart' summary from com.acme.Cart;");

    assertThat(Answers.of(SAMPLE, rules, PROBLEMS)).isEqualTo(Answers.of(SAMPLE, PROBLEMS));
    assertThat(Answers.doubts(SAMPLE, rules, PROBLEMS))
        .singleElement()
        .asString()
        .contains("com.acme.Cart");
  }

  @Test
  void aRuleCannotCallFindings() throws IOException {
    HeapOptions rules = rules("define finding_again() = select severity, summary from findings();");

    assertThatThrownBy(() -> Answers.of(SAMPLE, rules, PROBLEMS))
        .hasMessageContaining("a rule of findings() cannot call findings()");
  }

  @Test
  void aMisspeltColumnOrKindIsAnError() throws IOException {
    HeapOptions rules = rules("define finding_typo() = select 'NOTE' severity, 'text' summry;");

    assertThatThrownBy(() -> Answers.of(SAMPLE, rules, PROBLEMS))
        .hasMessageContaining("no column 'summry'");
    assertThatThrownBy(() -> Answers.of(SAMPLE, "findings() where kind = 'DEADLOK'"))
        .hasMessageContaining("DEADLOK");
  }

  private HeapOptions rules(String text) throws IOException {
    return HeapOptions.defaults().withRules(Files.writeString(folder.resolve("own.heapql"), text));
  }

  private static Path dumpOf(String... states) {
    return LiveDump.of(Troubles.class).withArguments(states).file();
  }

  private static List<String> certain(Path dump, String query) {
    assertThat(Answers.doubts(dump, query)).isEmpty();
    return Answers.of(dump, query);
  }
}
