package dev.heapql.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.heapql.Builtin;
import dev.heapql.Heap;
import dev.heapql.HeapOptions;
import dev.heapql.HeapQlException;
import dev.heapql.Result;
import dev.heapql.Row;
import dev.heapql.testing.Corpus;
import dev.heapql.testing.LiveDump;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A dump has no checksum, so every source must answer or refuse whatever its values are. */
class ScrambledDumpTest {
  private static final int ROUNDS = Integer.getInteger("fuzz.rounds", 10);
  private static final int FIRST_SEED = Integer.getInteger("fuzz.seed", 0);

  /** What the examples of the built-ins leave out. */
  private static final List<String> EVERY_COLUMN =
      List.of(
          "select *, object, accumulation_point, contents from suspects()",
          "select *, objects from duplicates()",
          "select *, object from waste()",
          "buffers()",
          "select *, path from loaders()",
          "select *, path from growth()",
          "threads()",
          "thread_locals()",
          "finalizers()",
          "leaks()",
          "bitmaps()",
          "select @size, @capacity, @text, @holder, @native from objects()",
          "select e from instances(Collection) c, elements(c) e limit 10000",
          "select e.key from instances(Map) m, entries(m) e limit 10000");

  @TempDir Path folder;

  @Test
  void everySourceAnswersOnAndroid() throws IOException {
    fuzz(Corpus.projectRoot().resolve("examples/sample.hprof"), ROUNDS);
  }

  @Test
  void everySourceAnswersOnAJvm() throws IOException {
    fuzz(LiveDump.of(MissingFactsTest.Program.class).file(), ROUNDS / 10);
  }

  private void fuzz(Path original, int rounds) throws IOException {
    Scrambler scrambler = new Scrambler(original);
    List<String> queries =
        Stream.concat(
                EVERY_COLUMN.stream(),
                Builtin.all().stream()
                    .map(Builtin::example)
                    .filter(example -> !example.contains("gclog")))
            .toList();
    SoftAssertions softly = new SoftAssertions();
    int answered = 0;
    for (int seed = FIRST_SEED; seed < FIRST_SEED + rounds; seed++) {
      Path dump =
          Files.write(folder.resolve(seed + ".hprof"), scrambler.scramble(new Random(seed)));
      try (Heap heap = Heap.open(dump, HeapOptions.defaults().withBaseline(original))) {
        for (String query : queries) {
          Throwable failure = catchThrowable(() -> readAll(heap.query(query)));
          answered += failure == null ? 1 : 0;
          if (failure != null) {
            softly
                .assertThat(failure)
                .as("seed %d: %s", seed, query)
                .isInstanceOf(HeapQlException.class);
          }
        }
      }
      Files.delete(dump);
    }
    softly.assertAll();
    assertThat(answered).isGreaterThan(rounds * queries.size() / 2);
  }

  private static void readAll(Result result) {
    assertThat(result.stream().map(Row::toString)).doesNotContainNull();
    assertThat(result.notes()).doesNotContainNull();
  }
}
