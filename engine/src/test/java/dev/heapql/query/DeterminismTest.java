package dev.heapql.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.Builtin;
import dev.heapql.Cancellation;
import dev.heapql.Heap;
import dev.heapql.HeapOptions;
import dev.heapql.testing.Corpus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A query must give the same rows in the same order with the same doubts, or the same error,
 * whatever the cache holds and however many threads work. {@code -Dqueries=N} tries more random
 * ones.
 */
class DeterminismTest {
  /** Each is sensitive to where the rows are split, or to whether dominators are there. */
  private static final List<String> SENSITIVE =
      List.of(
          "select sum(id / 7), avg(1e15 / (id + 1) * number) from Item",
          "select colour, sum(sqrt(id) * number) from Item group by colour",
          "select sum(case when id < 5000 then 1 else -1 end * 9000000000000000000) from Item",
          "select sum(case when id < 5461 then 1 else -1 end * 9000000000000000001) from Item",
          "select id, 9223372036854771000 + id from Item limit 4500",
          "select sum(9223372036854775807 + id) from Item where id % 4096 in (0, 4095)",
          "select id from Item order by number limit 3000",
          "select list(distinct text), min(box), max(owner) from Item",
          "select distinct text, box from Item",
          "select toString(case when id > 5000 then owner end) from Item limit 1",
          "Item limit 3",
          "select count(retained(o)) from Owner o",
          "Item order by 4 desc limit 3");

  @ParameterizedTest
  @ValueSource(ints = {2, 7, 64})
  void theCacheAndThreadsChangeNothing(int threads, @TempDir Path folder) {
    Tables tables = new Tables();
    Path dump = tables.writeTo(folder.resolve("tables.hprof"));
    List<String> queries =
        Stream.concat(
                IntStream.range(0, Integer.getInteger("queries", 10))
                    .mapToObj(seed -> new RandomQueries(-seed, tables).query().text()),
                SENSITIVE.stream())
            .toList();
    try (Heap cold = openCold(dump, folder.resolve("cache"));
        Heap warm = Heap.open(dump, HeapOptions.defaults().withThreads(threads))) {
      warm.buildIndex(new Cancellation());
      queries.forEach(query -> assertAgree(warm, cold, query));
    }
  }

  /** Each has an empty cache of its own, since one query would leave stages for the next. */
  @Test
  void norDoTheyChangeTheExampleOfAnySource(@TempDir Path folder) throws IOException {
    Path dump = Corpus.projectRoot().resolve("examples/sample.hprof");
    List<String> queries =
        Stream.concat(
                Stream.of(
                    "paths to objects()",
                    "select m, p.steps from instances(Map) m, (paths to m) p"),
                Builtin.all().stream()
                    .filter(builtin -> builtin.category() == Builtin.Category.SOURCE)
                    .map(Builtin::example))
            .toList();
    try (Heap warm = Heap.open(dump, HeapOptions.defaults().withThreads(5))) {
      warm.buildIndex(new Cancellation());
      for (String query : queries) {
        try (Heap cold = openCold(dump, Files.createTempDirectory(folder, "cache"))) {
          assertAgree(warm, cold, query);
        }
      }
    }
  }

  private static Heap openCold(Path dump, Path cache) {
    return Heap.open(dump, HeapOptions.defaults().withThreads(1).withCacheDirectory(cache));
  }

  private static void assertAgree(Heap warm, Heap cold, String query) {
    assertThat(Transcript.of(warm.newSession(), query))
        .withFailMessage("two answers to %s", query)
        .isEqualTo(Transcript.of(cold.newSession(), query));
  }
}
