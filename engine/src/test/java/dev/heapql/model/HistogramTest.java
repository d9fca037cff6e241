package dev.heapql.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.heapql.model.classes.HeapClass;
import dev.heapql.testing.Jdks;
import dev.heapql.testing.LiveDump;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Shallow sizes, against the class histogram of the JVM that wrote the dump. */
class HistogramTest {
  private static final String CHUNK = "jdk.internal.vm.StackChunk";

  static final class Shapes {
    static class Small {
      byte a;
    }

    static class Wide extends Small {
      long b;
      Object c;
    }

    static final class Wider extends Wide {
      short d;
      int e;
    }

    static final class Worker extends Thread {
      int f;
    }

    static final List<Object> kept = new ArrayList<>();

    public static void main(String[] arguments) throws Exception {
      for (int length = 0; length < 20; length++) {
        Collections.addAll(
            kept, new Small(), new Wide(), new Wider(), new Worker(), new Small[length]);
        Collections.addAll(
            kept, new boolean[length], new short[length], new float[length], new double[length]);
      }
      LiveDump.Child.histogram();
      if (Runtime.version().feature() >= 21) {
        parkVirtualThreads();
      }
    }

    private static void parkVirtualThreads() throws Exception {
      for (int i = 0; i < 5; i++) {
        int depth = 7 * i;
        Runnable task = () -> parkAt(depth);
        Thread thread =
            (Thread)
                Thread.class.getMethod("startVirtualThread", Runnable.class).invoke(null, task);
        kept.add(thread);
        while (thread.getState() != Thread.State.WAITING) {
          Thread.sleep(1);
        }
      }
    }

    private static void parkAt(int depth) {
      if (depth > 0) {
        parkAt(depth - 1);
      }
      while (!kept.isEmpty()) {
        LockSupport.park();
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "17, -XX:+UseG1GC, 12, 4, 8",
    "17, -XX:-UseCompressedOops, 12, 8, 8",
    "17, -XX:-UseCompressedOops -XX:-UseCompressedClassPointers, 16, 8, 8",
    "17, -XX:ObjectAlignmentInBytes=16, 12, 4, 16",
    "17, -XX:+UseZGC, 12, 8, 8",
    "25, -XX:+UseG1GC, 12, 4, 8",
    "25, -XX:-UseCompressedOops, 12, 8, 8",
    "25, -XX:-UseCompressedClassPointers, 16, 4, 8",
    "25, -XX:+UseCompactObjectHeaders, 8, 4, 8",
    "25, -XX:ObjectAlignmentInBytes=16, 12, 4, 16",
    "25, -XX:+UseZGC -XX:+UseCompactObjectHeaders, 8, 8, 8"
  })
  void sizesAreTheJvms(int feature, String options, long header, long reference, long alignment) {
    // Without sharing, every class object in the histogram is in the dump.
    String[] all = ("-Xmx128m -Xshare:off -XX:TieredStopAtLevel=1 " + options).split(" ");
    LiveDump dump = LiveDump.of(Shapes.class).on(Jdks.require(feature)).withOptions(all);
    Snapshot snapshot = Snapshot.openUncached(dump.file());
    Map<String, LiveDump.Tally> jvm = dump.histogram();
    Map<String, LiveDump.Tally> ours = histogram(snapshot);

    assertThat(Snapshots.facts(snapshot))
        .containsEntry("header_bytes", header)
        .containsEntry("reference_bytes", reference)
        .containsEntry("alignment_bytes", alignment)
        .containsEntry("layout", "inferred")
        .containsEntry("damage", null)
        .hasEntrySatisfying(
            "java_version", version -> assertThat((String) version).startsWith("" + feature));
    assertThat(ours).containsKey(Shapes.Wider.class.getName());
    ours.forEach(
        (name, tally) -> {
          if (name.equals("java.lang.Class")) {
            assertThat(mean(tally)).isCloseTo(mean(jvm.get(name)), withinPercentage(0.2));
          } else if (options.contains("ZGC") && isMeasured(snapshot, name)) {
            assertThat(mean(tally)).as(name).isGreaterThanOrEqualTo(mean(jvm.get(name)));
          } else if (jvm.containsKey(name) && !name.endsWith("[]")) {
            assertThat(mean(tally)).as(name).isEqualTo(mean(jvm.get(name)));
          }
        });
    String small = Shapes.Small.class.getName() + "[]";
    for (String name : List.of("boolean[]", "short[]", "float[]", "double[]", small, CHUNK)) {
      assertThat(ours.get(name)).as(name).isEqualTo(jvm.get(name));
    }
  }

  /** The VM pads these, so that only a neighbour tells their size, and ZGC leaves holes. */
  private static boolean isMeasured(Snapshot snapshot, String name) {
    HeapClass type = snapshot.classes().named(name).get(0);
    return !name.contains("Shapes")
        && Stream.of("Thread", "ClassLoader", "InternalError")
            .anyMatch(base -> type.isA("java.lang." + base));
  }

  private static double mean(LiveDump.Tally tally) {
    return (double) tally.bytes() / tally.instances();
  }

  private static Map<String, LiveDump.Tally> histogram(Snapshot snapshot) {
    Map<String, LiveDump.Tally> tallies = new TreeMap<>();
    for (int id = 0; id < snapshot.objects().count(); id++) {
      tallies.merge(
          snapshot.objects().classOf(id).name(),
          new LiveDump.Tally(1, snapshot.sizes().shallow(id)),
          (a, b) -> new LiveDump.Tally(a.instances() + b.instances(), a.bytes() + b.bytes()));
    }
    return tallies;
  }
}
