package dev.heapql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heapql.testing.DumpBuilder;
import dev.heapql.testing.DumpClass;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BatchesTest {
  private static final int NODES = 100_000;
  private static final String NUMBERS = "select number from Node";

  @TempDir static Path folder;
  private static Path dump;
  private Heap heap;

  @BeforeAll
  static void writeDump() throws IOException {
    DumpBuilder builder = DumpBuilder.hotSpot();
    DumpClass node = builder.defineClass("app.Node", "Object next", "long number");
    Object head = null;
    for (long number = 0; number < NODES; number++) {
      head = node.newInstance(head, number);
    }
    node.setStatic("HEAD", head);
    node.setStatic("BOX", builder.box(7));
    dump = builder.writeTo(folder.resolve("list.hprof"));
  }

  @BeforeEach
  void open() {
    heap = Heap.open(dump, HeapOptions.defaults().withThreads(4));
  }

  @AfterEach
  void close() {
    heap.close();
  }

  @Test
  void givesEveryRowOnceAndInOrder() {
    List<Long> direct = new ArrayList<>();
    heap.query(NUMBERS).batches().forEach(batch -> direct.addAll(numbers(batch)));
    List<Long> mapped = new ArrayList<>();
    heap.query(NUMBERS).mapBatches(BatchesTest::numbers).forEach(mapped::addAll);

    assertThat(direct).isEqualTo(LongStream.range(0, NODES).boxed().toList()).isEqualTo(mapped);
    assertThat(heap.query(NUMBERS + " where number < 0").batches()).isEmpty();
  }

  @Test
  void tellsWholeNumbersFromOtherValues() {
    RowBatch batch =
        batchOf("select number / 2, 6 / number, class, next from Node order by number limit 3");
    ColumnVector halves = batch.column(0);

    assertThat(IntStream.range(0, 3).mapToObj(halves::isLong)).containsExactly(true, false, true);
    assertThat(halves.getLong(2)).isOne();
    assertThat(halves.get(1)).isEqualTo(0.5);
    assertThat(batch.column(1).isNull(0)).isTrue();
    assertThat(batch.column(2).get(0)).isEqualTo("app.Node");
    assertThat(((HeapObject) batch.column(3).get(2)).get("number")).isEqualTo(1L);
    assertThat(batch.row(2).getObject("next")).isEqualTo(batch.column(3).get(2));
    assertThatThrownBy(() -> halves.getLong(1)).hasMessageContaining("but 0.5");
    assertThatThrownBy(() -> batch.column(1).getLong(0)).hasMessageContaining("but null");
    assertThatThrownBy(() -> batch.column(4)).hasMessageContaining("there is no column 4");
    assertThatIndexOutOfBoundsException().isThrownBy(() -> halves.get(3));
  }

  @Test
  void readsTheNumberInABoxAsARowDoes() {
    RowBatch batch = batchOf("select Node.BOX box");

    assertThat(batch.column(0).get(0)).isInstanceOf(HeapObject.class);
    assertThat(batch.column(0).getLong(0)).isEqualTo(batch.row(0).getLong("box")).isEqualTo(7);
  }

  @Test
  void plainValuesOutliveTheHeap() {
    RowBatch batch = batchOf("select source.class, field from references() where field = 'next'");
    heap.close();

    assertThat(batch.column(0).get(0)).isEqualTo("app.Node");
    assertThat(batch.column(1).get(0)).isEqualTo("next");
  }

  @Test
  void mapsLittleForAReaderThatStopsEarly() {
    AtomicLong mapped = new AtomicLong();
    heap.query(NUMBERS).mapBatches(batch -> mapped.incrementAndGet()).iterator().next();

    assertThat(mapped).hasValue(1);
  }

  @Test
  void keepsToTheGivenThreads() {
    Set<Thread> threads = ConcurrentHashMap.newKeySet();
    try (Heap serial = Heap.open(dump, HeapOptions.defaults().withThreads(1))) {
      serial
          .query(NUMBERS)
          .mapBatches(batch -> threads.add(Thread.currentThread()))
          .forEach(added -> {});
    }

    assertThat(threads).containsExactly(Thread.currentThread());
  }

  @Test
  void theFunctionsFailureComesInItsPlace() {
    RuntimeException failure = new IllegalStateException();
    AtomicLong firstOfFailing = new AtomicLong();
    Iterable<Integer> sizes =
        heap.query(NUMBERS)
            .mapBatches(
                batch -> {
                  if (numbers(batch).contains(50_000L)) {
                    firstOfFailing.set(batch.column(0).getLong(0));
                    throw failure;
                  }
                  return batch.size();
                });
    AtomicLong read = new AtomicLong();

    assertThatThrownBy(() -> sizes.forEach(read::addAndGet)).isSameAs(failure);
    assertThat(read).hasValue(firstOfFailing.get());
  }

  @Test
  void theQuerysFailureComesAfterTheRowsBeforeIt() {
    Result result = heap.query("select 0x7fffffffffffffff - 50_000 + number from Node");
    AtomicLong rows = new AtomicLong();
    AtomicLong mapped = new AtomicLong();

    assertThatThrownBy(() -> result.forEach(row -> rows.incrementAndGet()))
        .isInstanceOf(HeapQlException.class);
    assertThatThrownBy(() -> result.mapBatches(RowBatch::size).forEach(mapped::addAndGet))
        .isInstanceOf(HeapQlException.class);
    assertThat(mapped).hasValue(rows.get()).hasValueGreaterThan(40_000);
  }

  @Test
  void cancellingStopsAtTheNextRowOrBatch() {
    Cancellation cancellation = new Cancellation();
    Result result = heap.prepare(NUMBERS).with(cancellation).run();
    List<Iterator<?>> readers =
        List.of(
            result.iterator(),
            result.batches().iterator(),
            result.mapBatches(RowBatch::size).iterator());
    for (Iterator<?> reader : readers) {
      reader.next();
      reader.next();
    }
    cancellation.cancel();

    assertThat(readers)
        .allSatisfy(reader -> assertThatThrownBy(reader::hasNext).hasMessage("cancelled"));
  }

  /** The rows of a small result, or the first of a large one. */
  private RowBatch batchOf(String query) {
    return heap.query(query).batches().iterator().next();
  }

  private static List<Long> numbers(RowBatch batch) {
    return IntStream.range(0, batch.size()).mapToObj(batch.column(0)::getLong).toList();
  }
}
