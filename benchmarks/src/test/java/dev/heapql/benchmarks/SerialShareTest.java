package dev.heapql.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.benchmarks.Measurement.Memory;
import dev.heapql.work.Job;
import dev.heapql.work.Parallel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class SerialShareTest {
  private static final Path ROOT = Path.of("..");

  @Test
  void workIsParallelOnlyWithinALoopThatThreadsWouldShare() {
    assertThat(isParallel(work -> Parallel.forEach(1, task -> work.run()))).isTrue();
    assertThat(isParallel(work -> Parallel.forBlocks(1, (from, to) -> work.run()))).isTrue();
    assertThat(isParallel(Runnable::run)).isFalse();
    assertThat(isParallel(work -> Parallel.all(work, () -> {}))).isFalse();
    assertThat(isParallel(work -> Parallel.sequentially(1, (from, to) -> work.run()))).isFalse();
  }

  @Test
  void theInnermostCallWithinTheStageDecides() {
    assertThat(isParallel(work -> Parallel.all(() -> Parallel.forEach(1, task -> work.run()))))
        .isTrue();
    assertThat(isParallel(work -> Parallel.forEach(1, task -> Parallel.all(work)))).isFalse();
    assertThat(isParallel(work -> Parallel.forEach(1, task -> inStage(work)))).isFalse();
  }

  @Test
  void theTableCountsTheJvmsOwnTimeAsSerial() {
    Map<Pass, Double> passes = new LinkedHashMap<>();
    passes.put(new Pass("dominators", "Search", false), 1.95);
    passes.put(new Pass("dominators", "Sums", true), 7.0);
    passes.put(new Pass("dominators", "Slight", false), 0.05);
    PassTimes reported = PassTimes.parse(new PassTimes(passes).toMessages(), 10);
    List<BenchmarkCase> cases = BenchmarkCase.parseAll("share | all | sampled | 25 % | | q");
    CaseTimings timings =
        new CaseTimings(HeapQlBuild.ofCheckout(ROOT), BenchmarkDump.sample(ROOT), cases);
    timings.add(cases.get(0), new Measurement(10, Memory.UNKNOWN, 0, 0, reported));

    assertThat(TimingTables.of(timings, /* ranked= */ false))
        .contains("| 25 %, **missed** |")
        .endsWith(
            """
            | JVM start and exit |  | 1.000 | 1.000 | 100% |
            | dominators |  | 9.000 | 2.000 | 22% |
            |  | Search | 1.950 | 1.950 | 100% |
            |  | Sums | 7.000 | 0.000 | 0% |
            | **All** |  | 10.000 | 3.000 | 30% |
            """);
  }

  /** Samples the work that {@code engine} is given, with the engine's real stack around it. */
  private static boolean isParallel(Consumer<Runnable> engine) {
    List<Pass> samples = new ArrayList<>();
    Runnable work = () -> samples.add(Pass.of("stage", Thread.currentThread().getStackTrace()));
    new Job(1, () -> {}, (stage, fraction) -> {})
        .call(
            () -> {
              engine.accept(work);
              return samples;
            });
    return samples.get(0).isParallel();
  }

  private static void inStage(Runnable work) {
    Job.stage(
        "inner",
        () -> {
          work.run();
          return work;
        });
  }
}
