package dev.heapql.gclog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.microsoft.gctoolkit.parser.UnifiedGenerationalParser;
import dev.heapql.gclog.parser.GcLog;
import dev.heapql.gclog.summary.GcSummary;
import dev.heapql.testing.Jdks;
import java.io.IOException;
import java.io.Writer;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Logs written by real JVMs, against what those JVMs say of themselves. */
class RealGcLogTest {
  private static final long MEGABYTE = 1 << 20;
  private static final int KEPT_MEGABYTES = 20;

  @TempDir Path folder;

  /** Keeps some memory, collects, and prints its pid and its own count of collections. */
  static final class Churn {
    static final List<byte[]> KEPT = new ArrayList<>();
    static byte[] garbage;

    public static void main(String[] arguments) {
      for (int i = 0; i < KEPT_MEGABYTES * 1024 * 8; i++) {
        garbage = new byte[1000];
        if (i % 8 == 0) {
          KEPT.add(garbage);
        }
      }
      System.gc();
      long collections =
          ManagementFactory.getGarbageCollectorMXBeans().stream()
              .filter(bean -> !bean.getName().matches(".*Pauses|G1 Concurrent GC"))
              .mapToLong(GarbageCollectorMXBean::getCollectionCount)
              .sum();
      System.out.println(ProcessHandle.current().pid() + " " + collections);
    }
  }

  /** Summarizes a log, to be run with less memory than the log's size. */
  static final class Summarize {
    public static void main(String[] arguments) {
      GcLog log = new GcLog(Path.of(arguments[0]), () -> {});
      System.out.print(GcSummary.of(log.iterator()).get(0).collections());
    }
  }

  @ParameterizedTest
  @CsvSource({
    "17, Serial", "17, Parallel", "17, G1", "17, Z", "17, Shenandoah",
    "25, Serial", "25, Parallel", "25, G1", "25, Z", "25, Shenandoah"
  })
  void everyLevelOfDetailAndDecoratorGivesTheSameCollections(int feature, String collector) {
    String everyDecorator =
        "time,utctime,uptime,timemillis,uptimemillis,timenanos,uptimenanos,hostname,pid,tid,level,tags";
    String output =
        Jdks.require(feature)
            .run(
                List.of(
                    "-Xmx128m",
                    "-XX:+Use" + collector + "GC",
                    log("gc", "plain", "uptime,level,tags"),
                    log("gc", "bare", "none"),
                    log("gc", "thread", "time,tid"),
                    log("gc", "process", "pid"),
                    log("gc*", "detailed", everyDecorator)),
                Churn.class);
    String[] reported = output.strip().split(" ", -1);
    long pid = Long.parseLong(reported[0]);
    List<GcEvent> plain = read("plain");

    assertThat(
            plain.stream()
                .filter(event -> !event.collector().matches("G1 (remark|cleanup)"))
                .count())
        .isCloseTo(
            Long.parseLong(reported[1]), within(collector.matches("Z|Shenandoah") ? 2L : 0L));
    assertThat(plain)
        .allMatch(event -> event.collector().startsWith(collector) && event.time() > 0);
    assertThat(plain)
        .filteredOn(event -> "System.gc()".equals(event.cause()))
        .last()
        .satisfies(
            event ->
                assertThat(event.used() / MEGABYTE)
                    .isBetween(KEPT_MEGABYTES - 1L, 2L * KEPT_MEGABYTES));
    for (String name : List.of("bare", "thread", "process", "detailed")) {
      assertThat(read(name))
          .as(name)
          // Only a detailed log shows a cycle that the JVM's exit cut off.
          .filteredOn(event -> !event.collector().equals("ZGC unfinished"))
          .usingRecursiveFieldByFieldElementComparatorOnFields(
              "cause", "collector", "freed", "used", "duration")
          .containsExactlyElementsOf(plain);
    }
    assertThat(read("thread")).allMatch(event -> event.pid() == null && event.time() != null);
    assertThat(read("process")).allMatch(event -> event.pid() == pid);
    assertThat(read("detailed")).allMatch(event -> event.pid() == pid && event.timestamp() != null);
    assertThat(read("detailed"))
        .last()
        .matches(event -> event.pause() > 0 && event.time() < 120_000);
    if (collector.equals("Z")) {
      assertThat(read("detailed"))
          .filteredOn(event -> "System.gc()".equals(event.cause()))
          .singleElement()
          .satisfies(
              event -> assertThat(event.live() / MEGABYTE).isCloseTo(KEPT_MEGABYTES, within(3L)));
    }
  }

  /** GCToolKit 3.5 finds nothing under plain {@code -Xlog:gc}, and misses some of G1's pauses. */
  @ParameterizedTest
  @CsvSource({"17, Serial", "17, Parallel", "25, Serial", "25, Parallel"})
  void gcToolKitFindsTheSamePauses(int feature, String collector) throws IOException {
    Jdks.require(feature)
        .run(
            List.of(
                "-Xmx64m",
                "-XX:+Use" + collector + "GC",
                log("gc*", "gc.log", "uptime,level,tags")),
            Churn.class);

    assertThat(read("gc.log"))
        .map(GcEvent::pause)
        .hasSizeGreaterThan(5)
        .containsExactlyInAnyOrderElementsOf(
            GcToolKit.pauses(folder.resolve("gc.log"), new UnifiedGenerationalParser()));
  }

  @Test
  void aLogFarLargerThanTheHeapStreams() throws IOException {
    Path log = folder.resolve("large.log");
    int collections = 400_000;
    try (Writer out = Files.newBufferedWriter(log)) {
      for (int i = 0; i < collections; i++) {
        out.write(
            "[" + i + ".0s] GC(" + i + ") Pause Young (Cause " + i + ") 9M->1M(64M) " + i + "ms\n");
      }
      out.write("x".repeat(20_000_000));
    }

    assertThat(Jdks.current().run(List.of("-Xmx8m"), Summarize.class, log.toString()))
        .isEqualTo(String.valueOf(collections));
  }

  private String log(String tags, String name, String decorators) {
    return "-Xlog:%s:file=\"%s\":%s".formatted(tags, folder.resolve(name), decorators);
  }

  private List<GcEvent> read(String name) {
    return Logs.readWithoutDoubt(folder.resolve(name));
  }
}
