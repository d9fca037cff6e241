package dev.heapql.analysis.findings;

import dev.heapql.model.Conclusion;
import dev.heapql.model.Snapshot;
import dev.heapql.model.collections.Containers;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.Ref;
import dev.heapql.work.Job;
import dev.heapql.work.Lazy;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.StreamSupport;

/** How much of its heap a JVM was using. */
final class HeapUsage {
  /** Whether the limit of direct memory is that of the heap, which only system properties tell. */
  static final Conclusion TELLS_LIMIT =
      new Conclusion("tells-heap-limit", whole -> String.valueOf(of(whole).tellsLimit()));

  private static final double NEARLY_FULL = 0.8;
  private static final int MOST_FOOTPRINT_RATIO = 3;

  private static final List<String> VM_CLASSES = List.of("jdk.internal.misc.VM", "sun.misc.VM");
  private static final String DIRECT_LIMIT = "sun.nio.MaxDirectMemorySize";
  private static final String UNSET = "-1";

  /** From here on, G1 and ZGC may give an array regions of its own. */
  private static final long LARGE_ARRAY = 256 << 10;

  /** ZGC's smallest page, and the most that G1 wastes on an array of less than that. */
  private static final long REGION = 2 << 20;

  private final Snapshot snapshot;
  private final HeapObjects objects;
  private final Lazy<Long> footprint = new Lazy<>(this::measureFootprint);
  private final Lazy<OptionalLong> limit = new Lazy<>(this::readLimit);

  private HeapUsage(Snapshot snapshot) {
    this.snapshot = snapshot;
    this.objects = snapshot.objects();
  }

  static HeapUsage of(Snapshot snapshot) {
    return snapshot.withSecrets().part(HeapUsage.class, HeapUsage::new);
  }

  boolean isNearlyFull() {
    return isFilledTo(NEARLY_FULL);
  }

  /** False if the limit is not known. */
  boolean isFilledTo(double share) {
    double needed = share * limit().orElse(Long.MAX_VALUE);
    // The room behind an array is about its own size at most, so a low heap needs no scan for it.
    return live() >= needed
        || (MOST_FOOTPRINT_RATIO * live() >= needed && footprint.get() >= needed);
  }

  /** The bytes of all reachable objects. */
  long live() {
    return snapshot.dominators().total();
  }

  /**
   * The most that the heap may grow to. A dump does not record it, but unless direct memory has a
   * limit of its own, the JDK uses the heap's, and keeps it in a static field.
   */
  OptionalLong limit() {
    return limit.get();
  }

  private OptionalLong readLimit() {
    for (String vm : VM_CLASSES) {
      if (objects.staticValue(vm, "directMemory") instanceof Long bytes
          && Boolean.parseBoolean(TELLS_LIMIT.in(snapshot))
          && bytes >= live()) {
        return OptionalLong.of(bytes);
      }
    }
    return OptionalLong.empty();
  }

  private boolean tellsLimit() {
    return VM_CLASSES.stream()
        .anyMatch(
            vm ->
                objects.staticValue(vm, "savedProps") instanceof Ref properties
                    && !limitsDirectMemory(properties.id()));
  }

  /**
   * The live bytes, and the unusable room behind large arrays. With G1, a heap of 1 MB arrays is
   * full when half of it is live, as each takes two regions.
   */
  private long measureFootprint() {
    return live() + roomBehindLargeArrays(0, objects.count() - 1);
  }

  /** Bisects a range of objects, as long as their addresses are far enough apart to hold one. */
  private long roomBehindLargeArrays(int from, int to) {
    long span = from < to ? objects.address(to) - objects.address(from) : 0;
    if (Long.compareUnsigned(span, LARGE_ARRAY) <= 0) {
      return 0;
    }
    Job.checkpoint();
    if (to - from > 1) {
      int middle = (from + to) >>> 1;
      return roomBehindLargeArrays(from, middle) + roomBehindLargeArrays(middle, to);
    }
    long size = snapshot.sizes().shallow(from);
    long gap = span - size;
    return size >= LARGE_ARRAY && gap > 0 && gap <= Math.max(size, REGION) ? gap : 0;
  }

  /** Properties that cannot be read may set a limit too. */
  private boolean limitsDirectMemory(int properties) {
    Containers containers = Containers.of(snapshot);
    return !containers.isReadable(properties)
        || StreamSupport.stream(containers.entries(properties).spliterator(), false)
            .anyMatch(
                entry ->
                    entry.key() instanceof Ref key
                        && mayBe(key, DIRECT_LIMIT)
                        && entry.value() instanceof Ref value
                        && !UNSET.equals(snapshot.texts().string(value.id())));
  }

  private boolean mayBe(Ref string, String expected) {
    String text = snapshot.texts().string(string.id());
    return text == null || text.equals(expected);
  }
}
