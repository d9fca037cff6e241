package dev.heapql.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.Cancellation;
import dev.heapql.Heap;
import dev.heapql.HeapOptions;
import dev.heapql.HeapQlException;
import dev.heapql.RedactedCopy;
import dev.heapql.Result;
import dev.heapql.testing.Corpus;
import dev.heapql.testing.LesserDumps;
import dev.heapql.testing.LiveDump;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * An assertion that fails on a whole dump never passes on one that tells less. To search further,
 * run it with {@code -Dseed=N -Dassertions=N -Dfields=N}.
 */
class FailClosedTest {
  private static final long SEED = Long.getLong("seed", 1);
  private static final int ASSERTIONS = Integer.getInteger("assertions", 250);
  private static final int FIELDS = Integer.getInteger("fields", 20);
  private static final Path SAMPLE = Corpus.projectRoot().resolve("examples/sample.hprof");

  @TempDir Path folder;

  /** A server's usual kinds of value and collection. */
  static final class Server {
    static final Server INSTANCE = new Server();

    final String title = "café 設定";
    final StringBuilder log = new StringBuilder("started");
    final TimeUnit unit = TimeUnit.SECONDS;
    final Integer port = 8080;
    final byte[] key = {1, 2, 3};
    final long[] stamps = {4, 5};
    final Thread owner = Thread.currentThread();
    final ByteBuffer buffer = ByteBuffer.allocateDirect(4096);
    final List<String> names = new ArrayList<>(List.of("ada", "bob"));
    final Queue<String> waiting = new ArrayDeque<>(names);
    final Queue<String> linked = new ConcurrentLinkedQueue<>(names);
    final Set<String> tags = new HashSet<>(names);
    final Set<TimeUnit> units = EnumSet.of(TimeUnit.DAYS);
    final Map<String, Integer> counts = new HashMap<>(Map.of("ada", 1000));
    final Map<String, Integer> sorted = new TreeMap<>(counts);
    final Map<String, Integer> shared = new ConcurrentHashMap<>(counts);
    final Map<String, Integer> fixed = Map.copyOf(counts);

    public static void main(String[] arguments) {}
  }

  @Test
  void onAnAndroidDump() {
    check(
        SAMPLE,
        "objects() where not (class.name like '.*\\[\\]|java.lang.(Class|Object)')",
        "objects()");
  }

  @Test
  void onADumpOfARealJvm() {
    String server = "instances(FailClosedTest$Server)";
    check(
        LiveDump.of(Server.class).file(),
        server,
        server + " union referents(" + server + ") union referents(referents(" + server + "))");
  }

  @Test
  void inTheWaysThatWiderSearchesHaveFound() {
    String reviewThread = "'thread \"review-upload\"'";
    assertThat(
            passing(
                LesserDumps.stripped(SAMPLE, folder.resolve("stripped.hprof")),
                List.of(
                    "assert empty(objects() where holder = " + reviewThread + ")",
                    "assert empty(objects() where concat(holder) = " + reviewThread + ")",
                    "assert empty(objects() where holder in (select " + reviewThread + "))",
                    "assert empty(leaks() where steps like '.*review-upload.*')")))
        .isEmpty();
    assertThat(
            passing(
                LesserDumps.withoutField(SAMPLE, "mBuffer", folder.resolve("without.hprof")),
                List.of("assert empty(bitmaps() where bytes = 4096)")))
        .isEmpty();
  }

  /**
   * @param subjects the objects that assertions start from
   * @param owners the objects whose fields are taken away, one name at a time
   */
  private void check(Path dump, String subjects, String owners) {
    List<String> assertions;
    Set<String> fields = new TreeSet<>();
    try (Heap whole = open(dump)) {
      assertions = new RandomAssertions(whole, subjects, SEED).failing(ASSERTIONS);
      whole
          .query("(" + owners + ") except classes()")
          .forEach(row -> fields.addAll(row.object().orElseThrow().fieldNames()));
    }
    // Without such a field, its name rightly means the built-in property.
    fields.remove("address");
    assertThat(fields).hasSizeGreaterThan(20);

    List<String> blind = new ArrayList<>();
    passing(LesserDumps.stripped(dump, folder.resolve("stripped.hprof")), assertions)
        .forEach(assertion -> blind.add("stripped: " + assertion));
    passing(redacted(dump), assertions).forEach(assertion -> blind.add("redacted: " + assertion));
    List<String> unaffectedByNames =
        assertions.stream()
            .filter(assertion -> !RandomAssertions.quotesFieldNames(assertion))
            .toList();
    List<String> shuffled = new ArrayList<>(fields);
    Collections.shuffle(shuffled, new Random(SEED));
    for (String field : shuffled.subList(0, Math.min(FIELDS, fields.size()))) {
      passing(
              LesserDumps.withoutField(dump, field, folder.resolve("without-" + field + ".hprof")),
              unaffectedByNames)
          .forEach(assertion -> blind.add("without " + field + ": " + assertion));
    }
    assertThat(String.join("\n", blind)).isEmpty();
  }

  private Path redacted(Path dump) {
    Path copy = folder.resolve("redacted.hprof");
    try (Heap whole = open(dump)) {
      RedactedCopy.write(whole, copy, new Cancellation());
    }
    return copy;
  }

  private List<String> passing(Path dump, List<String> assertions) {
    try (Heap lesser = open(dump)) {
      return assertions.stream().filter(assertion -> passes(lesser, assertion)).toList();
    }
  }

  private static boolean passes(Heap heap, String assertion) {
    try {
      return heap.newSession().query(assertion).kind() == Result.Kind.ASSERTION_PASSED;
    } catch (HeapQlException refused) {
      return false;
    }
  }

  private Heap open(Path dump) {
    return Heap.open(dump, HeapOptions.defaults().withCacheDirectory(folder.resolve("cache")));
  }
}
