package dev.heapql.benchmarks.workload;

import com.sun.management.HotSpotDiagnosticMXBean;
import dev.heapql.benchmarks.art.ArtEncoder;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The benchmark dumps. Each is written by a JVM of its own, and holds exactly one {@link Needle}.
 */
public enum Workload {
  ORDERS(OrderService::new, 1200, "-XX:+UseG1GC"),
  LISTS(DeepLists::new, 1000, "-XX:+UseG1GC"),
  JAVAC(AttributedSources::new, 2500, "-XX:+UseG1GC"),
  ARRAYS(HugeArrays::new, 1800, "-XX:+UseG1GC"),
  ZGC(PluginHost::new, 2000, "-XX:+UseZGC"),
  TANGLES(Tangles::new, 1000, "-XX:+UseG1GC"),
  SPRING(SpringShop::new, 2000, "-XX:+UseG1GC"),
  ART(AndroidOrders::new, 2000, "-XX:+UseG1GC");

  private static final int SPARE_MEGABYTES = 256;

  /** Keeps the workload alive, as a program's own static field would. */
  @SuppressWarnings("UnusedVariable") // Read only in the dump.
  private static @Nullable Object application;

  @SuppressWarnings("ImmutableEnumChecker") // A constructor reference has no state.
  private final Function<Scale, Object> builder;

  private final int megabytesPerScale;
  private final String collector;

  Workload(Function<Scale, Object> builder, int megabytesPerScale, String collector) {
    this.builder = builder;
    this.megabytesPerScale = megabytesPerScale;
    this.collector = collector;
  }

  /** The workload's name on a command line and in a file name. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The options of the JVM that runs {@link #main} at this scale. */
  public List<String> jvmOptions(double scale) {
    long megabytes = SPARE_MEGABYTES + (long) (megabytesPerScale * scale);
    return List.of(collector, "-Xms" + megabytes + "m", "-Xmx" + megabytes + "m");
  }

  /** Takes a workload's name, a scale (1 is the standard size) and the file to write. */
  public static void main(String[] arguments) throws IOException {
    build(arguments[0], arguments[1]).dumpTo(Path.of(arguments[2]));
    System.exit(0);
  }

  /** A workload may start a server, whose threads keep the JVM running until it is told to exit. */
  static Workload build(String name, String scale) {
    Thread.setDefaultUncaughtExceptionHandler(
        (thread, failure) -> {
          failure.printStackTrace();
          System.exit(1);
        });
    Workload workload = valueOf(name.toUpperCase(Locale.ROOT));
    application = workload.builder.apply(new Scale(Double.parseDouble(scale)));
    return workload;
  }

  /** The file appears only when whole, so that an interrupted run leaves nothing to be timed. */
  private void dumpTo(Path file) throws IOException {
    Path partial = file.resolveSibling("partial-" + file.getFileName());
    Files.deleteIfExists(partial);
    ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
        .dumpHeap(partial.toString(), /* live= */ true);
    Files.move(this == ART ? reEncoded(partial) : partial, file, StandardCopyOption.ATOMIC_MOVE);
  }

  private static Path reEncoded(Path dump) throws IOException {
    // The encoder needs the memory.
    application = null;
    Path encoded = dump.resolveSibling(dump.getFileName() + ".art");
    ArtEncoder.encode(dump, encoded);
    Files.delete(dump);
    return encoded;
  }
}
