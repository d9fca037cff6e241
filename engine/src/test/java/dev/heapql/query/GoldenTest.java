package dev.heapql.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.Cancellation;
import dev.heapql.Heap;
import dev.heapql.HeapOptions;
import dev.heapql.testing.Corpus;
import dev.heapql.testing.DumpBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs the files in {@code golden/}. After a line {@code heap NAME} come cases, with blank lines
 * between them: {@code query TITLE} or {@code error TITLE}, statements, {@code ----}, and the
 * {@link Transcript} that they must give. Each case has a session of its own. It runs on a whole
 * index with several threads, and again with one thread and an empty cache.
 */
class GoldenTest {
  static final Path FOLDER = Path.of("src/test/resources/dev/heapql/query/golden");

  @TempDir static Path dumps;
  private static final Map<String, Heap> HEAPS = new HashMap<>();

  @AfterAll
  static void closeHeaps() {
    HEAPS.values().forEach(Heap::close);
  }

  @TestFactory
  List<DynamicTest> cases() throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    try (Stream<Path> files = Files.list(FOLDER)) {
      for (Path file : files.sorted().toList()) {
        tests.addAll(casesIn(file));
      }
    }
    return tests;
  }

  private static List<DynamicTest> casesIn(Path file) throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    String heap = "";
    for (String block :
        Files.readString(file).replaceAll("(?m)^#.*\\R", "").strip().split("\\R{2,}", -1)) {
      if (block.startsWith("heap ")) {
        heap = block.substring("heap ".length());
      } else {
        tests.add(parse(file.getFileName().toString(), heap, block));
      }
    }
    return tests;
  }

  private static DynamicTest parse(String file, String heap, String block) {
    List<String> lines = block.lines().toList();
    int rule = lines.indexOf("----");
    String title = file + ": " + lines.get(0);
    String statements = String.join("\n", lines.subList(1, rule));
    String expected = String.join("\n", lines.subList(rule + 1, lines.size()));
    return DynamicTest.dynamicTest(
        title,
        () -> {
          Heap open = HEAPS.computeIfAbsent(heap, GoldenTest::open);
          assertThat(expected.matches("(?s)\\d+:\\d+: .*|this needs .*"))
              .as("whether it expects an error")
              .isEqualTo(block.startsWith("error "));
          assertThat(unpadded(Transcript.of(open.newSession(), statements)))
              .as(title)
              .isEqualTo(unpadded(expected));
          HeapOptions cold =
              HeapOptions.defaults()
                  .withThreads(1)
                  .withCacheDirectory(Files.createTempDirectory(dumps, "cache"));
          try (Heap fresh = open(heap, cold)) {
            assertThat(unpadded(Transcript.of(fresh.newSession(), statements)))
                .as("%s, cold", title)
                .isEqualTo(unpadded(expected));
          }
        });
  }

  private static String unpadded(String table) {
    return table.replaceAll(" +\\| +", " | ").replaceAll("(?m) +$", "");
  }

  static Heap open(String name) {
    Heap heap = open(name, HeapOptions.defaults().withThreads(4));
    heap.buildIndex(new Cancellation());
    return heap;
  }

  private static Heap open(String name, HeapOptions options) {
    return switch (name) {
      case "sample" -> Heap.open(Corpus.projectRoot().resolve("examples/sample.hprof"), options);
      case "shop" -> Heap.open(save(Fixtures.shop(), name), options);
      case "shop with unreachable" ->
          Heap.open(save(Fixtures.shop(), name), options.withUnreachable(true));
      case "shop with baseline" ->
          Heap.open(
              save(Fixtures.shop(), name),
              options.withBaseline(save(Fixtures.holders(), "earlier")));
      case "ledger" -> Heap.open(Ledger.dump(), options);
      case "holders" -> Heap.open(save(Fixtures.holders(), name), options);
      default -> throw new IllegalArgumentException("there is no fixture '" + name + "'");
    };
  }

  private static Path save(DumpBuilder dump, String name) {
    Path file = dumps.resolve(name + ".hprof");
    return Files.exists(file) ? file : dump.writeTo(file);
  }
}
