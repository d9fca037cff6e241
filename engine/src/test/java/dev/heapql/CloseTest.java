package dev.heapql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.heapql.store.Cache;
import dev.heapql.store.LongColumn;
import dev.heapql.store.Scratch;
import dev.heapql.store.Store;
import dev.heapql.testing.DumpBuilder;
import dev.heapql.testing.DumpClass;
import dev.heapql.testing.Jdks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import shark.HeapGraph;

/** Asks the kernel what a heap still holds. A read of unmapped memory would kill the JVM. */
@EnabledOnOs(OS.LINUX)
class CloseTest {
  /** So many that scratch columns are files, and that a path search does not copy its result. */
  private static final int NODES = 150_000;

  private static final String LAST_NODE = "instances(Node where next = null)";

  private static final String SORT = "select address from Node order by -address";

  @TempDir static Path folder;
  private static Path dump;

  @BeforeAll
  static void writeDump() throws IOException {
    DumpBuilder builder = DumpBuilder.hotSpot();
    DumpClass node = builder.defineClass("app.Node", "Object next");
    Object head = null;
    for (int i = 0; i < NODES; i++) {
      head = node.newInstance(head);
    }
    node.setStatic("HEAD", head).setStatic("BYTES", builder.primitiveArray(new byte[100]));
    dump = builder.writeTo(folder.toRealPath().resolve("list.hprof"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void closingReleasesEveryFileAtOnce(boolean temporaryIndex) throws IOException {
    Path baseline = Files.copy(dump, dump.resolveSibling("baseline-" + temporaryIndex));
    Heap heap =
        Heap.open(dump, options(dump).withBaseline(baseline).withTemporaryIndex(temporaryIndex));
    heap.buildIndex(new Cancellation());
    heap.query("growth()").toList();
    HeapGraph shark = heap.sharkGraph();
    Result paths = heap.withoutSecrets().query("paths from Node.HEAD to " + LAST_NODE);
    assertThat(paths.toList()).hasSize(1);
    assertThat(heldFiles(dump))
        .anyMatch(file -> file.endsWith(dump.toString()))
        .anyMatch(file -> file.endsWith(baseline.toString()));

    heap.close();

    assertAllReleased(dump);
    assertClosed(paths::toList);
    assertClosed(() -> readAll(shark));
  }

  @Test
  void closingAStoreReleasesScratchFilesThatAreInUse() throws IOException {
    Store store = new Cache(dump.resolveSibling("cache")).temporaryStore(0);
    Scratch kept = store.scratch();
    LongColumn detached = kept.longs(NODES);
    kept.detach();
    LongColumn open = store.scratch().longs(NODES);
    assertThat(heldFiles(dump))
        .hasSizeGreaterThanOrEqualTo(3)
        .allMatch(file -> file.contains(".scratch"));

    store.close();

    assertAllReleased(dump);
    assertThatIndexOutOfBoundsException().isThrownBy(() -> detached.get(0));
    assertThatIndexOutOfBoundsException().isThrownBy(() -> open.set(0, 1));
  }

  @Test
  void closingReleasesWhatAHalfReadQueryHasSpilled() throws IOException {
    Heap heap = Heap.open(dump, options(dump));
    heap.buildIndex(new Cancellation());
    Iterator<Row> rows = heap.query(SORT).iterator();
    rows.next();
    assertThat(heldFiles(dump)).anyMatch(file -> file.startsWith("/") && file.contains(".scratch"));

    heap.close();

    assertAllReleased(dump);
    assertClosed(rows::next);
  }

  @Test
  void rowsKeepTheirPlainValues() {
    Heap heap = Heap.open(dump, options(dump));
    Row row =
        heap.query("select 7 n, $given kept, Node.BYTES[0:9] sliced", Map.of("given", List.of(8)))
            .toList()
            .get(0);
    List<?> sliced = (List<?>) row.get("sliced");

    heap.close();

    assertThat(row.getLong("n")).isEqualTo(7);
    assertThat(row.get("kept")).isEqualTo(List.of(8L));
    assertClosed(() -> sliced.get(0));
  }

  @Test
  void closingAViewLeavesItsHeapOpen() {
    try (Heap heap = Heap.open(dump, options(dump))) {
      Heap view = heap.withoutSecrets();
      view.query(LAST_NODE).toList();

      view.close();

      assertClosed(() -> view.query(LAST_NODE));
      assertThat(heap.query(LAST_NODE)).hasSize(1);
    }
  }

  @Test
  void aQueryThatIsUnderWayKeepsTheFilesUntilItStops() throws IOException {
    Heap heap = Heap.open(dump, options(dump));
    CompletableFuture<Void> called = new CompletableFuture<>();
    CompletableFuture<Void> closed = new CompletableFuture<>();
    heap.define("stall", arguments -> called.complete(null) && closed.join() == null);
    Future<?> query =
        CompletableFuture.runAsync(() -> heap.query("Node where stall(next)").toList());
    called.join();

    heap.close();
    assertThat(heldFiles(dump)).isNotEmpty();
    closed.complete(null);

    assertThat(query)
        .failsWithin(1, TimeUnit.MINUTES)
        .withThrowableThat()
        .withMessageContaining("has been closed");
    assertAllReleased(dump);
  }

  /** Java 25 maps in another way, as it would print a warning for {@code Unsafe}. */
  @ParameterizedTest
  @ValueSource(ints = {17, 25})
  void closingUnderReadersGivesOnlyTheClosedError(int java) {
    assertThat(Jdks.require(java).run(List.of(), Race.class, dump.toString(), "10")).isEmpty();
  }

  /** Closes a heap, at a random moment, under threads that use it in every way. */
  public static final class Race {
    private static final List<Consumer<Heap>> USES =
        List.of(
            heap -> heap.query("select count(*) from objects() where retained > 16").toList(),
            heap -> heap.query("paths from Node.HEAD to " + LAST_NODE).forEach(Race::show),
            heap -> heap.query("Node").forEach(row -> walk(row.object().orElseThrow())),
            heap -> heap.query("select Node.BYTES[0:99]").forEach(Race::show),
            heap -> readAll(heap.sharkGraph()),
            heap -> heap.query(SORT).forEach(Race::show),
            heap ->
                heap.query("references()").mapBatches(batch -> batch.row(0)).forEach(Race::show),
            heap -> heap.withoutSecrets().instanceCounts());

    public static void main(String[] arguments) throws Exception {
      Path dump = Path.of(arguments[0]);
      Random random = new Random(1);
      ExecutorService threads = Executors.newCachedThreadPool();
      try {
        for (int round = 0; round < Integer.parseInt(arguments[1]); round++) {
          Heap heap = Heap.open(dump, options(dump).withTemporaryIndex(round % 3 == 0));
          CountDownLatch started = new CountDownLatch(USES.size());
          List<Future<?>> users = new ArrayList<>();
          USES.forEach(use -> users.add(threads.submit(() -> untilClosed(use, heap, started))));
          started.await();
          LockSupport.parkNanos(random.nextInt(80_000_000));
          heap.close();
          for (Future<?> user : users) {
            user.get();
          }
          assertAllReleased(dump);
        }
      } finally {
        threads.shutdownNow();
      }
    }

    private static void untilClosed(Consumer<Heap> use, Heap heap, CountDownLatch started) {
      started.countDown();
      assertClosed(() -> Stream.generate(() -> heap).forEach(use));
    }

    private static void show(Row row) {
      assertThat(row.toString()).isNotEmpty();
    }

    private static void walk(HeapObject node) {
      assertThat(node.address()).isPositive();
      assertThat(node.className()).isEqualTo("app.Node");
      assertThat(node.fieldNames()).containsExactly("next");
      assertThat(node.elements()).isEmpty();
      assertThat(node.toString()).contains("Node");
    }
  }

  private static HeapOptions options(Path dump) {
    return HeapOptions.defaults()
        .withThreads(3)
        .withQueryMemory(0)
        .withCacheDirectory(dump.resolveSibling("cache"));
  }

  private static void readAll(HeapGraph shark) {
    shark.getInstances().iterator().forEachRemaining(instance -> instance.readRecord());
  }

  private static void assertClosed(Runnable use) {
    assertThat(catchThrowableOfType(HeapQlException.class, use::run).code())
        .isEqualTo(ErrorCode.CLOSED);
  }

  /** A column that a collection has just found unreachable is unmapped by another thread. */
  private static void assertAllReleased(Path dump) throws IOException {
    for (int i = 0; i < 20 && !heldFiles(dump).isEmpty(); i++) {
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(20));
    }
    assertThat(heldFiles(dump)).isEmpty();
  }

  /** The mappings and descriptors of this process for files in the dump's folder. */
  private static List<String> heldFiles(Path dump) throws IOException {
    List<String> held = new ArrayList<>(Files.readAllLines(Path.of("/proc/self/maps")));
    for (Path descriptor : list(Path.of("/proc/self/fd"))) {
      try {
        held.add(Files.readSymbolicLink(descriptor).toString());
      } catch (IOException closedMeanwhile) {
        // Such as the descriptor with which the folder was listed.
      }
    }
    return held.stream().filter(file -> file.contains(dump.getParent() + "/")).toList();
  }

  private static List<Path> list(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.toList();
    }
  }
}
