package dev.heapql.testing;

import com.sun.management.HotSpotDiagnosticMXBean;
import dev.heapql.testing.Jdks.Jdk;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.constant.ClassDesc;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.management.JMException;
import javax.management.ObjectName;

/**
 * A dump of a real JVM that has run a fixture's {@code main}. The heap is dumped when {@code main}
 * returns, so the fixture keeps its objects in static fields or in threads that it has started.
 *
 * <pre>{@code
 * Path dump = LiveDump.of(Carts.class).on(Jdks.require(25)).withOptions("-XX:+UseZGC").file();
 * }</pre>
 *
 * <p>Equal descriptions share one dump for the whole test run: do not change or delete the file.
 */
public record LiveDump(
    Class<?> fixture, Jdk jdk, List<String> options, List<String> arguments, boolean garbage) {

  /** A row of the JVM's class histogram. */
  public record Tally(long instances, long bytes) {}

  private static final String DUMP = "heap.hprof";
  private static final String HISTOGRAM = "histogram.txt";
  private static final Pattern HISTOGRAM_ROW =
      Pattern.compile("(?m)^ *\\d+: +(\\d+) +(\\d+) +(\\S+)");
  private static final Map<LiveDump, Path> FOLDERS = new ConcurrentHashMap<>();

  /** The fixture on the running JDK, with default options and no arguments. */
  public static LiveDump of(Class<?> fixture) {
    return new LiveDump(fixture, Jdks.current(), List.of(), List.of(), false);
  }

  public LiveDump on(Jdk other) {
    return new LiveDump(fixture, other, options, arguments, garbage);
  }

  public LiveDump withOptions(String... jvmOptions) {
    return new LiveDump(fixture, jdk, List.of(jvmOptions), arguments, garbage);
  }

  public LiveDump withArguments(String... mainArguments) {
    return new LiveDump(fixture, jdk, options, List.of(mainArguments), garbage);
  }

  /** Dumps without collecting first, as a JVM that is out of memory does. */
  public LiveDump withGarbage() {
    return new LiveDump(fixture, jdk, options, arguments, true);
  }

  /** The dump, taken on first use. */
  public Path file() {
    return folder().resolve(DUMP);
  }

  /**
   * The JVM's own histogram of live objects, by names such as {@code java.util.HashMap$Node[]}. It
   * is taken just after the dump: counts of the JDK's classes may differ a little, sizes do not.
   */
  public Map<String, Tally> histogram() {
    try {
      return HISTOGRAM_ROW
          .matcher(Files.readString(folder().resolve(HISTOGRAM)))
          .results()
          .collect(
              Collectors.toMap(
                  row -> sourceName(row.group(3)),
                  row -> new Tally(Long.parseLong(row.group(1)), Long.parseLong(row.group(2))),
                  (a, b) -> new Tally(a.instances() + b.instances(), a.bytes() + b.bytes())));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String sourceName(String name) {
    int dimensions = name.lastIndexOf('[') + 1;
    if (dimensions == 0) {
      return name;
    }
    String element =
        name.endsWith(";")
            ? name.substring(dimensions + 1, name.length() - 1)
            : ClassDesc.ofDescriptor(name.substring(dimensions)).displayName();
    return element + "[]".repeat(dimensions);
  }

  private Path folder() {
    return FOLDERS.computeIfAbsent(this, LiveDump::take);
  }

  private Path take() {
    try {
      Path folder = Files.createTempDirectory("heapql-live");
      // Deleted in the reverse of this order.
      Stream.of(folder, folder.resolve(DUMP), folder.resolve(HISTOGRAM))
          .forEach(path -> path.toFile().deleteOnExit());
      Stream<String> own = Stream.of(fixture.getName(), folder.toString(), String.valueOf(garbage));
      jdk.run(options, Child.class, Stream.concat(own, arguments.stream()).toArray(String[]::new));
      return folder;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** What runs in the other JVM. */
  public static final class Child {
    private Child() {}

    public static void main(String[] arguments) {
      int status = 1;
      try {
        Method main = Class.forName(arguments[0]).getDeclaredMethod("main", String[].class);
        main.setAccessible(true);
        main.invoke(null, (Object) Arrays.copyOfRange(arguments, 3, arguments.length));
        dumpTo(Path.of(arguments[1]), Boolean.parseBoolean(arguments[2]));
        status = 0;
      } catch (ReflectiveOperationException | IOException | JMException e) {
        e.printStackTrace(System.err);
      } finally {
        // The fixture's threads may never end.
        Runtime.getRuntime().halt(status);
      }
    }

    private static void dumpTo(Path folder, boolean garbage) throws IOException, JMException {
      ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
          .dumpHeap(folder.resolve(DUMP).toString(), !garbage);
      Files.writeString(folder.resolve(HISTOGRAM), histogram());
    }

    /** A fixture that calls this has loaded, before the dump, all that the histogram needs. */
    public static String histogram() throws JMException {
      return (String)
          ManagementFactory.getPlatformMBeanServer()
              .invoke(
                  new ObjectName("com.sun.management:type=DiagnosticCommand"),
                  "gcClassHistogram",
                  new Object[] {new String[0]},
                  new String[] {String[].class.getName()});
    }
  }
}
