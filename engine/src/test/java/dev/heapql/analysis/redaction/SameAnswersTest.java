package dev.heapql.analysis.redaction;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.Cancellation;
import dev.heapql.Heap;
import dev.heapql.HeapOptions;
import dev.heapql.RedactedCopy;
import dev.heapql.Result;
import dev.heapql.Row;
import dev.heapql.testing.Corpus;
import dev.heapql.testing.Jdks;
import dev.heapql.testing.LiveDump;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A redacted copy answers as the view without secrets of its dump does, and with no new doubt. */
class SameAnswersTest {
  private static final List<String> QUERIES =
      List.of(
          """
          select @address, class, @shallow, @retained, @dominator, @reachability, @holder
          from objects()\
          """,
          """
          select @address, @size, @capacity
          from (instances(java.util.Collection) union instances(java.util.Map))\
          """,
          "select @address, @text from instances(java.lang.Enum)",
          "paths to (objects() where @address % 97 = 0)",
          "leaks()",
          "select signature from leaks()",
          "suspects()",
          "findings()",
          "waste()",
          "buffers()",
          "select object, status, bytes, classes, holder from loaders()",
          "select address, state, daemon, stack, app_frame, waits_for, lock_owner from threads()",
          "select object, width, height, bytes from bitmaps()",
          "select name, in_app from classes()",
          """
          info() where name not in ("file", "format", "contents", "snapshot", "snapshots")\
          """);

  @TempDir Path folder;

  /** It has something for most analyses to find. */
  static final class Server {
    static final List<Object> KEPT = new ArrayList<>();
    static final Map<String, byte[]> CACHE = new HashMap<>();

    public static void main(String[] arguments) throws InterruptedException {
      IntStream.range(0, 2000).forEach(key -> CACHE.put("key" + key, new byte[4000]));
      ArrayDeque<Integer> wrapped = new ArrayDeque<>(List.of(1, 2, 3));
      wrapped.addFirst(0);
      KEPT.addAll(List.of(wrapped, EnumSet.of(TimeUnit.DAYS), ByteBuffer.allocateDirect(20 << 20)));
      KEPT.add(new ArrayBlockingQueue<>(8, false, List.of("a", "b")));
      Error error = new OutOfMemoryError("Metaspace");
      KEPT.addAll(List.of(error, error.getStackTrace()));

      ExecutorService pool = Executors.newFixedThreadPool(1);
      CountDownLatch started = new CountDownLatch(1);
      for (int task = 0; task < 1500; task++) {
        pool.execute(
            () -> {
              started.countDown();
              new CompletableFuture<>().join();
            });
      }
      started.await();
      KEPT.add(pool);
    }
  }

  @Test
  void onTheSample() throws IOException {
    Path copy = compare(Corpus.projectRoot().resolve("examples/sample.hprof"), options());

    try (Heap heap = Heap.open(copy, options())) {
      assertThat(heap.query("leaks()")).isNotEmpty();
    }
  }

  @Test
  void onADumpOfARealJvm() throws IOException {
    Path copy = compare(LiveDump.of(Server.class).file(), options());

    try (Heap heap = Heap.open(copy, options())) {
      assertThat(rowsOf(heap.query("select kind from findings()")))
          .contains("[OUT_OF_MEMORY]", "[EXECUTOR_BACKLOG]", "[DIRECT_MEMORY]", "[SUSPECT]");
    }
  }

  @Tag("slow")
  @ParameterizedTest
  @ValueSource(ints = {21, 25})
  void onOtherReleases(int release) throws IOException {
    compare(LiveDump.of(Server.class).on(Jdks.require(release)).withGarbage().file(), options());
  }

  @Tag("corpus")
  @ParameterizedTest
  @CsvSource({
    "android/leak_service_binder.hprof,       1,",
    "android/ahat-test-dump.hprof,            1,",
    "android/ahat-test-dump.hprof,            1, android/ahat-test-dump.map",
    "jvm/openjdk_jdk11_04_x64.hprof.gz,       1,",
    "jvm/oracle_jdk8_05_x64.hprof,            1,",
    "jvm/oracle_jdk7_21_hprofagent.hprof,     1,",
    "jvm/oracle_jdk7_21_hprofagent.hprof,     2,",
    "jvm/sun_jdk6_30_x64_nocompressedOops.hprof, 1,"
  })
  void onTheCorpus(String dump, int snapshot, String mapping) throws IOException {
    HeapOptions options = mapping == null ? options() : options().withMapping(Corpus.file(mapping));

    compare(Corpus.file(dump), options.withSnapshot(snapshot), options);
  }

  private Path compare(Path dump, HeapOptions options) throws IOException {
    return compare(dump, options, options);
  }

  private Path compare(Path dump, HeapOptions ofDump, HeapOptions ofCopy) throws IOException {
    Path file = folder.resolve("copy.hprof");
    Path again = folder.resolve("again.hprof");
    try (Heap original = Heap.open(dump, ofDump)) {
      RedactedCopy.write(original, file, new Cancellation());
      try (Heap copy = Heap.open(file, ofCopy)) {
        QUERIES.forEach(query -> compare(original.withoutSecrets(), copy, query));
        assertThat(copy.sharkGraph().getInstanceCount()).isPositive();
        RedactedCopy.write(copy, again, new Cancellation());
      }
    }
    assertThat(Files.mismatch(file, again)).as("where a copy of the copy differs").isNegative();
    return file;
  }

  private static void compare(Heap view, Heap copy, String query) {
    Result expected = view.query(query);
    Result actual = copy.withoutSecrets().query(query);
    List<String> expectedRows = rowsOf(expected);
    List<String> actualRows = rowsOf(actual);

    assertThat(actualRows).as(query).hasSize(expectedRows.size());
    for (int row = 0; row < expectedRows.size(); row++) {
      assertThat(actualRows.get(row)).as(query).isEqualTo(expectedRows.get(row));
    }
    assertThat(actual.doubts()).as(query).isSubsetOf(expected.doubts());
  }

  private static List<String> rowsOf(Result result) {
    List<String> rows = new ArrayList<>();
    int columns = result.columns().size();
    for (Row row : result) {
      rows.add(IntStream.range(0, columns).mapToObj(row::get).toList().toString());
    }
    return rows;
  }

  private HeapOptions options() {
    return HeapOptions.defaults().withCacheDirectory(folder.resolve("cache"));
  }
}
