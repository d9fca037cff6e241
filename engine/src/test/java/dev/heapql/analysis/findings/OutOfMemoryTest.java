package dev.heapql.analysis.findings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.analysis.Answers;
import dev.heapql.testing.Jdks;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Real JVMs that ran out of each kind of memory. */
class OutOfMemoryTest {
  private static final String PROBLEMS =
      "select kind, holder, summary from findings() where severity = PROBLEM";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"leak, G1", "leak, Parallel", "leak, Serial", "largeArrays, G1"})
  void aFullHeapIsBlamedOnWhatFillsIt(String way, String collector) {
    List<String> problems = problemsOf(way, "-Xmx24m", "-XX:+Use" + collector + "GC");

    assertThat(problems).hasSize(2);
    assertThat(problems.get(0))
        .startsWith("OUT_OF_MEMORY | Exhaustion.kept | ")
        .contains("thread \"main\" at " + Exhaustion.class.getName() + ".leak(Exhaustion.java:");
    assertThat(problems.get(1)).startsWith("SUSPECT | Exhaustion.kept | ");
  }

  @Test
  void aBuilderThatCannotDoubleIsToBlameThoughTheHeapIsHalfEmpty() {
    List<String> problems = problemsOf("doubling", "-Xmx64m");

    assertThat(problems.get(0)).contains(".joinLines(", "The thread that threw is using it.");
    assertThat(problems.get(1)).startsWith("SUSPECT | ").contains(".joinLines(");
  }

  @ParameterizedTest
  @ValueSource(strings = {"oneArray", "beyondAnyArray"})
  void oneHugeAllocationIsNotBlamedOnTheLargestCache(String way) {
    assertThat(problemsOf(way, "-Xmx128m"))
        .singleElement()
        .asString()
        .matches(
            "OUT_OF_MEMORY \\| thread \"main\" at .*\\.render\\(.* one allocation was too large.*");
  }

  @Test
  void withoutTheHeapsLimitBothCausesAreTold() {
    assertThat(problemsOf("oneArray", "-Xmx128m", "-XX:MaxDirectMemorySize=1m").get(0))
        .contains(".render(", "does not tell its limit", "one allocation");
  }

  @Test
  void metaspaceIsBlamedOnWhatHoldsTheLoaders() {
    List<String> problems = problemsOf("metaspace", "-Xmx256m", "-XX:MaxMetaspaceSize=12m");

    assertThat(problems.get(0))
        .startsWith("OUT_OF_MEMORY | Exhaustion.kept | ")
        .contains("Metaspace");
    assertThat(problems.get(1)).startsWith("CLASS_LOADER | Exhaustion.kept | ");
  }

  @Test
  void anEarlierErrorIsFoundByItsObject() {
    List<String> problems = problemsOf("direct", "-XX:MaxDirectMemorySize=20m");

    assertThat(problems.get(0))
        .startsWith("OUT_OF_MEMORY | Exhaustion.kept | ")
        .contains("before this dump", ".mapTiles(", "direct memory");
    assertThat(problems.get(1)).startsWith("DIRECT_MEMORY | Exhaustion.kept | ");
  }

  private List<String> problemsOf(String way, String... options) {
    Path dump = folder.resolve("oom.hprof");
    List<String> all = new ArrayList<>(List.of(options));
    all.addAll(List.of("-XX:+HeapDumpOnOutOfMemoryError", "-XX:HeapDumpPath=" + dump));
    Jdks.current().run(all, Exhaustion.class, way, dump.toString());

    assertThat(Answers.doubts(dump, PROBLEMS)).isEmpty();
    return Answers.of(dump, PROBLEMS);
  }
}
