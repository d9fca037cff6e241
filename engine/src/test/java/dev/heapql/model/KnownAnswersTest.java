package dev.heapql.model;

import static dev.heapql.graph.Strength.PHANTOM;
import static dev.heapql.graph.Strength.SOFT;
import static dev.heapql.graph.Strength.STRONG;
import static dev.heapql.graph.Strength.WEAK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.graph.Strength;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.NamedField;
import dev.heapql.model.objects.Ref;
import dev.heapql.testing.Corpus;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is known of dumps from the tests of LeakCanary, ahat and MAT. */
@Tag("corpus")
class KnownAnswersTest {
  @Test
  void dalvikDumpHasItsObjectsAndRoots() {
    Snapshot snapshot = Snapshot.openUncached(Corpus.file("android/leak_service_binder.hprof"));

    assertThat(Snapshots.facts(snapshot))
        .containsEntry("vm", "DALVIK")
        .containsEntry("android_api", 19L)
        .containsEntry("objects", 44_418L)
        .containsEntry("roots_interned_string", 7_388L)
        .containsEntry("roots_sticky_class", 3_645L)
        .containsEntry("roots_jni_global", 268L)
        .containsEntry("roots_java_frame", 100L)
        .containsEntry("roots_thread_object", 12L)
        .containsEntry("roots_jni_local", 7L)
        .containsEntry("roots_debugger", 3L)
        .containsEntry("roots_finalizing", 1L)
        .containsEntry("damage", null);
    assertThat(snapshot.objects().describe(snapshot.objects().idOf(0xb0fa7cb0L)))
        .contains("LeakyService@");
  }

  @Test
  void artStringsAndArraysHaveTheirContents() throws IOException {
    Snapshot snapshot = ahatDump();
    int bigArray = stuff(snapshot, "bigArray");

    assertThat(snapshot.texts().string(stuff(snapshot, "basicString"))).isEqualTo("hello, world");
    assertThat(snapshot.texts().string(stuff(snapshot, "nonAscii")))
        .isEqualTo("Sigma (Ʃ) is not ASCII");
    assertThat(snapshot.texts().string(stuff(snapshot, "embeddedZero"))).hasSize(12).contains("\0");
    assertThat(snapshot.sizes().shallow(bigArray)).isEqualTo(1_000_016);
    byte[] squares = new byte[1_000_000];
    IntStream.range(0, squares.length).forEach(i -> squares[i] = (byte) (i * i));
    assertThat(snapshot.objects().elementBytes(bigArray, 0, snapshot.objects().length(bigArray)))
        .isEqualTo(squares);
    assertThat(snapshot.retained(stuff(snapshot, "anObject"))).isEqualTo(8);
    int site = snapshot.objects().allocationTrace(stuff(snapshot, "objectAllocatedAtKnownSite"));
    assertThat(snapshot.catalog().stackTrace(site).get(0).className()).isEqualTo("DumpedStuff");
  }

  @Test
  void artReferenceChainWeakensStepByStep() throws IOException {
    Snapshot snapshot = ahatDump();
    NamedField referent = snapshot.objects().field("referent", obfuscated("referent"));

    Stream<Strength> chain =
        IntStream.iterate(stuff(snapshot, "reachabilityReferenceChain"), referent::reference)
            .limit(7)
            .mapToObj(snapshot.reachability()::of);

    assertThat(chain).containsExactly(STRONG, STRONG, SOFT, SOFT, WEAK, WEAK, PHANTOM);
  }

  /** A size that is too large shows as an overlap, and one too small as a hole. */
  @ParameterizedTest
  @CsvSource({
    "android/ahat-test-dump.hprof, , 4, 0.95",
    "android/leak_service_binder.hprof, , 4, 0.3",
    "jvm/openjdk_jdk11_04_x64.hprof.gz, 11.0.4, 4, 1",
    "jvm/oracle_jdk8_05_x64.hprof, 1.8.0_05, 4, 1",
    "jvm/sun_jdk6_30_x64_nocompressedOops.hprof, 1.6.0_30, 8, 0.9"
  })
  void objectsFillTheRoomBeforeTheirNeighbours(
      String name, String version, long referenceBytes, double flush) {
    Snapshot snapshot = Snapshot.openUncached(Corpus.file(name));
    HeapObjects objects = snapshot.objects();
    int[] real =
        IntStream.range(0, objects.count())
            .filter(id -> snapshot.sizes().shallow(id) > 0)
            .toArray();
    Map<String, Long> leastSpare = new TreeMap<>();
    for (int i = 0; i + 1 < real.length; i++) {
      long room = objects.address(real[i + 1]) - objects.address(real[i]);
      if (objects.asClass(real[i]) == null) {
        leastSpare.merge(
            objects.classOf(real[i]).name(), room - snapshot.sizes().shallow(real[i]), Math::min);
      }
    }

    assertThat(leastSpare).allSatisfy((type, spare) -> assertThat(spare).as(type).isNotNegative());
    assertThat((double) Collections.frequency(leastSpare.values(), 0L) / leastSpare.size())
        .isGreaterThanOrEqualTo(flush);
    assertThat(Snapshots.facts(snapshot))
        .containsEntry("java_version", version)
        .containsEntry("reference_bytes", referenceBytes);
  }

  private static Snapshot ahatDump() {
    return Snapshot.openUncached(Corpus.file("android/ahat-test-dump.hprof"));
  }

  private static int stuff(Snapshot snapshot, String field) throws IOException {
    Ref stuff = (Ref) snapshot.objects().staticValue("Main", obfuscated("stuff"));
    return snapshot.objects().field(obfuscated(field)).reference(stuff.id());
  }

  private static String obfuscated(String field) throws IOException {
    String mapping = Files.readString(Corpus.file("android/ahat-test-dump.map"));
    return Pattern.compile(" " + field + " -> (\\w+)")
        .matcher(mapping)
        .results()
        .findFirst()
        .orElseThrow()
        .group(1);
  }
}
