package dev.heapql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.query.Fixtures;
import dev.heapql.testing.DumpBuilder;
import dev.heapql.testing.DumpClass;
import dev.heapql.testing.DumpInstance;
import dev.heapql.testing.RootTag;
import dev.heapql.work.Parallel;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What can happen while a query runs: progress, cancellation, closing, and a file that changes. */
class LongQueryTest {
  private static final int NODES = 3 * Parallel.BLOCK;
  private static final String ENDLESS =
      "select count(*) from Node a, Node b where a.id < b.id and started(a)";
  private static byte[] bytes;

  @TempDir Path folder;
  private Path dump;

  @BeforeAll
  static void build(@TempDir Path scratch) throws IOException {
    DumpBuilder builder = DumpBuilder.hotSpot();
    DumpClass node = builder.defineClass("t.Node", "int id", "next");
    DumpInstance head = null;
    for (int id = 0; id < NODES; id++) {
      head = node.newInstance(id, head);
    }
    builder.root(RootTag.JNI_GLOBAL, head);
    bytes = Files.readAllBytes(builder.writeTo(scratch.resolve("chain.hprof")));
  }

  @BeforeEach
  void copy() throws IOException {
    dump = Files.write(folder.resolve("chain.hprof"), bytes);
  }

  @Test
  void eachStageReportsItsStartAndItsEnd() {
    Map<String, List<Double>> heard = new ConcurrentHashMap<>();
    ProgressListener listener =
        (stage, fraction) ->
            heard.computeIfAbsent(stage, absent -> new CopyOnWriteArrayList<>()).add(fraction);
    try (Heap heap = Heap.open(dump, options().withProgress(listener))) {
      heap.buildIndex(new Cancellation());
    }

    assertThat(heard).containsKey("dominators");
    assertThat(heard.values())
        .allSatisfy(
            fractions ->
                assertThat(fractions)
                    .startsWith(0.0)
                    .endsWith(1.0)
                    .allMatch(part -> part >= 0 && part <= 1));
  }

  @Test
  void cancellingStopsAQueryAndLeavesTheHeapUsable() {
    Cancellation cancellation = new Cancellation();
    try (Heap heap = Heap.open(dump, options())) {
      onFirstRow(heap, cancellation::cancel);

      assertThat(
              LibraryTest.failureOf(() -> heap.prepare(ENDLESS).with(cancellation).run().toList())
                  .kind())
          .isEqualTo(HeapQlException.Kind.CANCELLED);
      assertThat(number(heap, "select count(*) from Node")).isEqualTo(NODES);
    }
  }

  @Test
  void interruptingItsThreadStopsAQuery() {
    try (Heap heap = Heap.open(dump, options())) {
      onFirstRow(heap, Thread.currentThread()::interrupt);

      HeapQlException failure = LibraryTest.failureOf(() -> heap.query(ENDLESS).toList());

      assertThat(Thread.interrupted()).isTrue();
      assertThat(failure.kind()).isEqualTo(HeapQlException.Kind.CANCELLED);
      assertThat(number(heap, "select count(*) from Node")).isEqualTo(NODES);
    }
  }

  @Test
  void aCancelledStageIsBuiltAgain() {
    Cancellation cancellation = new Cancellation();
    ProgressListener listener =
        (stage, fraction) -> {
          if (stage.equals("dominators")) {
            cancellation.cancel();
          }
        };
    try (Heap heap = Heap.open(dump, options().withProgress(listener))) {
      assertThat(LibraryTest.failureOf(() -> heap.buildIndex(cancellation)).kind())
          .isEqualTo(HeapQlException.Kind.CANCELLED);
      assertThat(number(heap, "select max(retained) from Node")).isEqualTo(24L * NODES);
    }
  }

  @Test
  void closingStopsAQuery() {
    Heap heap = Heap.open(dump, options());
    onFirstRow(heap, heap::close);

    assertThat(LibraryTest.failureOf(() -> heap.query(ENDLESS).toList()).kind())
        .isEqualTo(HeapQlException.Kind.CLOSED);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select sum(seen(id)) from Node",
        "select seen(id) from Node; select count(*) from Node where id in _"
      })
  void aUserFunctionStaysOnTheCallersThread(String query) {
    Set<Thread> threads = ConcurrentHashMap.newKeySet();
    try (Heap heap = Heap.open(dump, options().withThreads(4))) {
      heap.define(
          "seen",
          arguments -> {
            threads.add(Thread.currentThread());
            return arguments.get(0);
          });
      assertThat(number(heap, query)).isPositive();
    }

    assertThat(threads).containsExactly(Thread.currentThread());
  }

  @Test
  void aDefinitionThatNeedsItsOwnResultIsAnErrorAndNoDeadlock() {
    String query =
        "define late on Node = id > (select avg(id) from Node where late); select count(*) from Node where late";
    try (Heap heap = Heap.open(dump, options().withThreads(4))) {
      assertThat(LibraryTest.failureOf(() -> number(heap, query)))
          .hasMessage("the query nests too deeply");
    }
  }

  @Test
  void stepsHasEveryObjectOfALongChain() {
    try (Heap heap = Heap.open(dump, options())) {
      assertThat(
              number(
                  heap,
                  "select count(distinct s.object) from (paths to instances(Node where id = 0)) p, steps(p) s"))
          .isEqualTo(NODES);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "a mapped file cannot be changed there")
  void aDumpThatIsCutOrOverwrittenUnderAQueryGivesOneMessage(boolean cut) {
    try (Heap heap = Heap.open(dump, options())) {
      onFirstRow(heap, () -> damage(cut));

      HeapQlException error =
          LibraryTest.failureOf(() -> number(heap, "select sum(id) from Node where started(this)"));

      assertThat(error.kind()).isEqualTo(HeapQlException.Kind.UNREADABLE_INPUT);
      assertThat(error)
          .hasMessage(dump + " changed while it was open; open it again once it is complete");
      assertThat(LibraryTest.failureOf(() -> heap.query("Node").iterator().next()))
          .hasMessage(error.getMessage());
    }
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "a mapped file cannot be changed there")
  void aReaderThatStopsAtTheFirstRowIsToldOfAChangeToo() {
    try (Heap heap = Heap.open(dump, options())) {
      onFirstRow(heap, () -> damage(false));
      Result sum = heap.query("select sum(id) from Node where started(this)");

      assertThat(LibraryTest.failureOf(() -> sum.iterator().next()))
          .hasMessageContaining("changed while it was open");
    }
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "a mapped file cannot be replaced there")
  void aDumpThatIsReplacedByAnotherFileIsStillReadAsItWas() throws IOException {
    try (Heap heap = Heap.open(dump, options())) {
      assertThat(number(heap, "select count(*) from Node")).isEqualTo(NODES);
      Files.move(
          Fixtures.shop().writeTo(folder.resolve("other.hprof")),
          dump,
          StandardCopyOption.REPLACE_EXISTING);

      assertThat(number(heap, "select max(id) from Node where retained > 0")).isEqualTo(NODES - 1);
    }
  }

  private void damage(boolean cut) {
    try (FileChannel file = FileChannel.open(dump, StandardOpenOption.WRITE)) {
      if (cut) {
        file.truncate(bytes.length / 4);
      } else {
        file.write(ByteBuffer.allocate(bytes.length / 2), bytes.length / 4);
        Files.setLastModifiedTime(dump, FileTime.from(Instant.EPOCH));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Defines {@code started(x)}, which does something in the middle of the query that calls it. */
  private static void onFirstRow(Heap heap, Runnable action) {
    AtomicBoolean done = new AtomicBoolean();
    heap.define(
        "started",
        arguments -> {
          if (!done.getAndSet(true)) {
            action.run();
          }
          return true;
        });
  }

  private HeapOptions options() {
    return HeapOptions.defaults().withCacheDirectory(folder.resolve("cache"));
  }

  private static long number(Heap heap, String query) {
    return (Long) heap.query(query).toList().get(0).get(0);
  }
}
