package dev.heapql.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.Heap;
import dev.heapql.HeapOptions;
import dev.heapql.testing.Corpus;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Asks real dumps from other projects for the paths that those projects' own tests know. */
@Tag("corpus")
class KnownPathsTest {
  private static final String WATCHED_SERVICE = "object(0xb0fa7cb0)";

  @Test
  void aJniGlobalHoldsTheLeakedServiceThroughItsBinder() {
    try (Heap heap = Heap.open(Corpus.file("android/leak_service_binder.hprof"))) {
      assertThat(rows(heap, "select count(LeakyService)")).containsExactly("3");
      assertThat(
              rows(
                  heap,
                  "select steps, also_held from paths from roots(JNI_GLOBAL) to "
                      + WATCHED_SERVICE))
          .containsExactly("JNI global → LeakyService$MyBinder.service | true");
      assertThat(rows(heap, "select shape from all paths to " + WATCHED_SERVICE))
          .satisfiesExactly(
              first -> assertThat(first).startsWith("JNI global → LeakyService$MyBinder.service"),
              second -> assertThat(second).startsWith("static LeakyService.leakAllTheBinders[]"));
      assertThat(rows(heap, "select count(*) from roots() group by kind order by 1 desc"))
          .containsExactly("7388", "3645", "268", "100", "12", "7", "3", "1");
    }
  }

  @Test
  void nativeCodeIsToBlameForTwoOfTheThreeServices() {
    try (Heap heap = Heap.open(Corpus.file("android/leak_service_binder.hprof"))) {
      assertThat(rows(heap, "select steps from paths from roots(JNI_GLOBAL) to LeakyService"))
          .containsExactly(
              "JNI global → LeakyService$MyBinder.service",
              "JNI global → LeakyService$MyBinder.service");
      assertThat(rows(heap, "select shape from paths from roots(STICKY_CLASS) to LeakyService"))
          .hasSize(3)
          .allMatch(shape -> shape.startsWith("static LeakyService.leakAllTheBinders[]"));
      assertThat(rows(heap, "paths from roots(THREAD_OBJECT) to LeakyService")).isEmpty();
    }
  }

  @Test
  void onArtAStaticLeakBelongsToItsClass() {
    String to = " to Main.stuff.anObject";
    try (Heap heap = ahat()) {
      assertThat(rows(heap, "paths from roots(JNI_GLOBAL)" + to)).isEmpty();
      assertThat(rows(heap, "select root, length from paths from roots(STICKY_CLASS)" + to))
          .containsExactly("Main | 2");
    }
  }

  @Test
  void theSampleObjectIsReportedByItsLongStrongPath() {
    String target = "Main.stuff.aLongStrongPathToSamplePathObject.referent.referent.referent";
    try (Heap heap = ahat()) {
      assertThat(rows(heap, "select steps from paths to " + target))
          .singleElement()
          .asString()
          .contains("aLongStrongPathToSamplePathObject");
      assertThat(
              rows(heap, "select distinct s.strength from (paths to " + target + ") p, steps(p) s"))
          .containsExactly("STRONG");
    }
  }

  @Test
  void aChainIsAsStrongAsItsWeakestReferenceSoFar() {
    try (Heap heap = ahat()) {
      Stream<String> strengths =
          IntStream.range(0, 7)
              .mapToObj(
                  hops ->
                      "select Main.stuff.reachabilityReferenceChain"
                          + ".referent".repeat(hops)
                          + ".@reachability")
              .flatMap(query -> rows(heap, query).stream());

      assertThat(strengths)
          .containsExactly("STRONG", "STRONG", "SOFT", "SOFT", "WEAK", "WEAK", "PHANTOM");
      assertThat(
              rows(
                  heap,
                  "select s.nonAscii, s.embeddedZero.length, s.bigArray[999] & 0xff from Main.stuff s"))
          .containsExactly("Sigma (Ʃ) is not ASCII | 12 | " + 999 * 999 % 256);
    }
  }

  private static Heap ahat() {
    return Heap.open(
        Corpus.file("android/ahat-test-dump.hprof"),
        HeapOptions.defaults().withMapping(Corpus.file("android/ahat-test-dump.map")));
  }

  private static List<String> rows(Heap heap, String query) {
    return Transcript.rows(heap.query(query));
  }
}
