package dev.heapql.android;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.Heap;
import dev.heapql.HeapOptions;
import dev.heapql.model.Snapshot;
import dev.heapql.testing.Corpus;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Dumps from real devices, whose answers are known from the programs that made them. */
@Tag("corpus")
class RealAndroidTest {
  @TempDir Path folder;

  @Test
  void theWatchedServiceIsHeldByItsBinder() {
    try (Heap heap = Heaps.open(Corpus.file("android/leak_service_binder.hprof"), folder)) {
      assertThat(Heaps.lines(heap, "select hex(address) from watched()"))
          .containsExactly("0xb0fa7cb0");
      assertThat(
              Heaps.lines(
                  heap,
                  "select root_kind, pattern, suspect from leaks() where target in (watched())"))
          .containsExactly("JNI_GLOBAL | BINDER_STUB | LeakyService$MyBinder.service");
      assertThat(Heaps.notes(heap, "leaks()")).noneMatch(note -> note.contains("Shark"));
    }
  }

  @Test
  void ahatsNativeSizesAndAllocationSitesHold() {
    HeapOptions mapped =
        HeapOptions.defaults().withMapping(Corpus.file("android/ahat-test-dump.map"));
    try (Heap heap = Heaps.open(Corpus.file("android/ahat-test-dump.hprof"), folder, mapped)) {
      heap.query("let s = Main.stuff");
      assertThat(
              Heaps.lines(
                  heap,
                  "select s.anObject.native, s.anObject.retained_native, s.anObject.retained = s.anObject.shallow, s.aCleanedObject.native"))
          .containsExactly("50000 | 50000 | true | 0");
      assertThat(
              Heaps.lines(heap, "select s.objectAllocatedAtKnownSite.allocated_at, s.basicString"))
          .containsExactly(
              "DumpedStuff.allocateObjectAtKnownSite(DumpedStuff.java:30) | hello, world");
    }
  }

  @Test
  void anExcerptGivesTheLabelsThatTheWholeDumpDoes() {
    Snapshot snapshot = Snapshot.openUncached(Corpus.file("android/leak_service_binder.hprof"));
    ExcerptTest.assertLabelsAgree(snapshot);
  }
}
