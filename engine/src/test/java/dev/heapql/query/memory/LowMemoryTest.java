package dev.heapql.query.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.Heap;
import dev.heapql.HeapOptions;
import dev.heapql.Row;
import dev.heapql.testing.Jdks;
import dev.heapql.testing.LiveDump;
import dev.heapql.work.Job;
import dev.heapql.work.Parallel;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Queries in a JVM that has little memory to spare. */
@Timeout(120)
class LowMemoryTest {
  private static final int NAMES = 300_000;

  @Test
  void aSortOfTextsThatDoNotFitSpills() {
    Path dump = LiveDump.of(Names.class).file();

    String output = Jdks.current().run(List.of("-Xmx32m"), SortNames.class, dump.toString());

    assertThat(output).isEqualToIgnoringNewLines(NAMES + " rows");
  }

  @Test
  void workersThatTakeTheLastMemoryEndTheirRunQuietly() {
    String output = Jdks.current().run(List.of("-Xmx16m"), ExhaustMemory.class);

    assertThat(output).isEqualToIgnoringNewLines("20 runs ran out of memory");
  }

  static final class Names {
    static final List<String> ALL =
        IntStream.range(0, NAMES).mapToObj(i -> "customer-" + i).toList();

    public static void main(String[] arguments) {}
  }

  static final class SortNames {
    public static void main(String[] arguments) {
      try (Heap heap = Heap.open(Path.of(arguments[0]), HeapOptions.defaults().withThreads(2))) {
        int rows = 0;
        for (Row row :
            heap.query("select text from elements(LowMemoryTest$Names.ALL) order by text desc")) {
          rows += row.get(0) == null ? 0 : 1;
        }
        System.out.println(rows + " rows");
      }
    }
  }

  static final class ExhaustMemory {
    private static final Object[] HELD = new Object[4];

    public static void main(String[] arguments) {
      Job job = new Job(HELD.length, () -> {}, (stage, fraction) -> {});
      int exhausted = 0;
      for (int run = 0; run < 20; run++) {
        try {
          job.call(() -> Parallel.map(HELD.length, ExhaustMemory::takeAll));
        } catch (OutOfMemoryError e) {
          exhausted++;
        }
        for (int task = 0; task < HELD.length; task++) {
          HELD[task] = null;
        }
      }
      System.out.println(exhausted + " runs ran out of memory");
    }

    private static Object takeAll(int task) {
      while (true) {
        HELD[task] = new Object[] {HELD[task], new long[64]};
      }
    }
  }
}
