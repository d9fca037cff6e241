package dev.heapql.analysis.growth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heapql.ErrorCode;
import dev.heapql.HeapOptions;
import dev.heapql.HeapQlException;
import dev.heapql.analysis.Answers;
import dev.heapql.testing.Corpus;
import dev.heapql.testing.DumpArray;
import dev.heapql.testing.DumpBuilder;
import dev.heapql.testing.DumpClass;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GrowthTest {
  private static final String DELTAS =
      "select holder, class, count_delta, shallow_delta from growth()";

  @TempDir Path folder;

  private List<String> compare(DumpBuilder before, DumpBuilder after, String query) {
    HeapOptions options = HeapOptions.defaults().withBaseline(Answers.save(before, folder));
    return Answers.of(Answers.save(after, folder), options, query);
  }

  private static DumpBuilder app(DumpBuilder dump, int queued, int done) {
    DumpClass job = dump.defineClass("app.Job", "long id");
    dump.defineClass("app.App")
        .setStatic("queued", jobs(dump, job, queued))
        .setStatic("done", jobs(dump, job, done));
    return dump;
  }

  private static DumpArray jobs(DumpBuilder dump, DumpClass job, int count) {
    DumpArray slots = dump.emptyArray("java.lang.Object", 10);
    IntStream.range(0, count).forEach(slot -> slots.set(slot, job.newInstance()));
    return slots;
  }

  @Test
  void objectsThatOnlyMovedHaveNotGrown() {
    DumpBuilder moved = DumpBuilder.hotSpot().at(0x7_4000_0000L);

    assertThat(compare(app(DumpBuilder.hotSpot(), 3, 4), app(moved, 3, 4), DELTAS)).isEmpty();
  }

  @Test
  void growthUnderOneHolderIsNotHiddenByShrinkingUnderAnother() {
    assertThat(compare(app(DumpBuilder.hotSpot(), 5, 0), app(DumpBuilder.hotSpot(), 0, 5), DELTAS))
        .containsExactly("App.done | app.Job | 5 | 120", "App.queued | app.Job | -5 | -120");
  }

  @Test
  void numbersInTheNamesOfGeneratedClassesAndOfThreadsDoNotCount() {
    assertThat(
            compare(
                generated(7, "0x0000000800c01000"),
                generated(12, "0x00007f31a4003a18"),
                DELTAS + " where holder not like 'Thread.name'"))
        .isEmpty();
  }

  private static DumpBuilder generated(int number, String address) {
    DumpBuilder dump = DumpBuilder.hotSpot();
    DumpClass lambda = dump.defineClass("app.App$$Lambda$" + number + "+" + address, "arg$1");
    DumpClass proxy = dump.defineClass("jdk.proxy" + number + ".$Proxy" + number, "h");
    DumpClass app =
        dump.defineClass("app.App")
            .setStatic("task", lambda.newInstance(proxy.newInstance(dump.object())));
    dump.thread("pool-" + number).frame(app, "run", "App.java", number, dump.object());
    return dump;
  }

  @Test
  void withoutABaselineItSaysHowToNameOne() {
    Path dump = Answers.save(app(DumpBuilder.hotSpot(), 1, 1), folder);

    assertThatThrownBy(() -> Answers.of(dump, "growth()"))
        .isInstanceOfSatisfying(
            HeapQlException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.NO_BASELINE));
  }

  @Test
  @Tag("corpus")
  void theKnownDifferencesOfTheAhatPairShow() {
    Path mapping = Corpus.file("android/ahat-test-dump.map");
    HeapOptions options =
        HeapOptions.defaults()
            .withMapping(mapping)
            .withBaselineMapping(mapping)
            .withBaseline(Corpus.file("android/ahat-test-dump-base.hprof"));

    List<String> rows = Answers.of(Corpus.file("android/ahat-test-dump.hprof"), options, DELTAS);

    assertThat(rows.get(0)).isEqualTo("DumpedStuff.bigArray | byte[] | 0 | 600000");
    assertThat(rows)
        .anyMatch(row -> row.startsWith("DumpedStuff.addedObject | DumpedStuff$AddedObject | 1 |"))
        .anyMatch(
            row -> row.startsWith("DumpedStuff.removedObject | DumpedStuff$RemovedObject | -1 |"));
    assertThat(
            Answers.of(
                Corpus.file("android/ahat-test-dump.hprof"),
                options,
                "select sum(count_delta) from growth() where class like '.*StackSmasher'"))
        .containsExactly("10000");
  }
}
