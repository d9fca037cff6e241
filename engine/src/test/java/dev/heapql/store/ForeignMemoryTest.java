package dev.heapql.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.Cancellation;
import dev.heapql.Heap;
import dev.heapql.HeapOptions;
import dev.heapql.testing.Jdks;
import dev.heapql.testing.LiveDump;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** From Java 24 on, a program with no flags reads and writes the index in another way. */
@Tag("slow")
class ForeignMemoryTest {
  private static final List<String> QUERIES =
      List.of(
          "dominators() limit 5",
          "histogram() limit 5",
          "paths to instances(String) group by shape limit 5",
          "select sum(depth), sum(retained), count(distinct holder) from objects()",
          "select count(*) from referrers(instances(String))",
          "duplicates() limit 5");

  /** Enough objects that the scratch columns are files too. */
  public static final class Program {
    static final Map<String, String> TEXTS = new HashMap<>();

    public static void main(String[] arguments) {
      IntStream.range(0, 80_000).forEach(i -> TEXTS.put("key " + i, "value " + i % 1000));
    }
  }

  /** Takes a dump and a cache folder. */
  public static final class Answers {
    public static void main(String[] arguments) {
      HeapOptions options = HeapOptions.defaults().withCacheDirectory(Path.of(arguments[1]));
      try (Heap heap = Heap.open(Path.of(arguments[0]), options)) {
        heap.buildIndex(new Cancellation());
        QUERIES.forEach(query -> heap.query(query).forEach(System.out::println));
      }
    }
  }

  @Test
  void theAnswersAreTheSameAndNothingElseIsPrinted(@TempDir Path folder) {
    String dump = LiveDump.of(Program.class).file().toString();
    String expected = Jdks.current().run(List.of(), Answers.class, dump, folder + "/unsafe");

    String built = Jdks.require(25).run(List.of(), Answers.class, dump, folder + "/foreign");
    String reopened = Jdks.require(25).run(List.of(), Answers.class, dump, folder + "/unsafe");

    assertThat(expected).contains("java.util.HashMap").hasLineCount(22);
    assertThat(built).isEqualTo(expected);
    assertThat(reopened).isEqualTo(expected);
  }
}
