package dev.heapql.query.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.Heap;
import dev.heapql.HeapOptions;
import dev.heapql.query.Fixtures;
import dev.heapql.query.Transcript;
import dev.heapql.query.rows.Memo;
import dev.heapql.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Pages and scratch files go back as soon as nothing can read them, and no sooner. */
class PageLifetimeTest {
  private static final String SORT = "instances(Order) order by total";

  @TempDir Path folder;

  @Test
  void whatAMemoDropsStaysUntilItsReadersAreDone() {
    MemoryBudget budget = new MemoryBudget(0, () -> Store.temporary().scratch());
    try (Arena run = new Arena(budget)) {
      Memo<Shared<PagedLongs>> memo = new Memo<>(table -> Integer.MAX_VALUE, Shared::release);
      Shared<PagedLongs> first = memo.get(-1, () -> new Shared<>(run, arena -> arena.longs(1)));
      Arena reader = run.child();
      assertThat(first.retainUntilEndOf(reader)).isTrue();
      long ofOneFile = budget.spilledBytes();

      for (int key = 0; key < 100; key++) {
        memo.get(key, () -> new Shared<>(run, arena -> arena.longs(1)));
      }
      assertThat(budget.spilledBytes()).isEqualTo(ofOneFile);
      assertThat(first.value().size()).isOne();

      reader.close();
      assertThat(first.value().size()).isZero();
      assertThat(first.retainUntilEndOf(run)).isFalse();
    }
    budget.trim();
  }

  @Test
  void aSubqueryThatASourceReadsUsesTheSamePagesForEachRow() {
    String query =
        "explain analyze select count(*) from (objects() limit %d) o,"
            + " (select objects x from (referents(o) order by shallow) x) s";
    try (Heap heap = spillingHeap()) {
      assertThat(Transcript.rows(heap.query(query.formatted(150))))
          .last()
          .isEqualTo(
              Transcript.rows(heap.query(query.formatted(30))).stream()
                  .reduce((a, b) -> b)
                  .orElseThrow())
          .asString()
          .startsWith("spilled");
    }
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  @Timeout(60)
  void noResultLeavesAFileOpen() throws IOException, InterruptedException {
    try (Heap heap = spillingHeap()) {
      assertThat(heap.query(SORT).toList()).hasSize(6);
      assertThat(openScratchFiles()).as("after the last row").isZero();

      assertThat(Transcript.of(heap, "select (" + SORT + ").id")).contains("several rows");
      assertThat(openScratchFiles()).as("after an error").isZero();

      abandon(heap);
      while (openScratchFiles() > 0) {
        System.gc();
        Thread.sleep(10);
      }
    }
  }

  private void abandon(Heap heap) throws IOException {
    var rows = heap.newSession().query(SORT).iterator();
    rows.next();
    assertThat(openScratchFiles()).as("while rows are left").isPositive();
    rows.next();
  }

  private Heap spillingHeap() {
    return Heap.open(
        Fixtures.shop().writeTo(folder.resolve("shop.hprof")),
        HeapOptions.defaults().withQueryMemory(0).withCacheDirectory(folder.resolve("cache")));
  }

  private long openScratchFiles() throws IOException {
    try (Stream<Path> descriptors = Files.list(Path.of("/proc/self/fd"))) {
      return descriptors
          .map(PageLifetimeTest::targetOf)
          .filter(file -> file.startsWith(folder.toString()) && file.contains(".scratch"))
          .count();
    }
  }

  private static String targetOf(Path descriptor) {
    try {
      return Files.readSymbolicLink(descriptor).toString();
    } catch (IOException closedMeanwhile) {
      return "";
    }
  }
}
