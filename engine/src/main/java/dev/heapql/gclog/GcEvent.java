package dev.heapql.gclog;

import org.jspecify.annotations.Nullable;

/**
 * One collection. Sizes are bytes and times are milliseconds; what the log does not say is null.
 *
 * @param place where it is first reported
 * @param run which run of its process it belongs to, from 1
 * @param time the JVM's uptime or, in a log with only a clock, the time since its first collection
 * @param timestamp the date and time of day, as the log spells them
 * @param collector ART's own words; for HotSpot, the collector if the log names it and the kind of
 *     collection, as in {@code G1 young}
 * @param freed for HotSpot, the fall in memory used: 0 if the program allocated more meanwhile
 * @param losFreed freed in ART's large object space, on top of {@code freed}
 * @param used memory in use after the collection
 * @param live what marking found alive, which only ZGC tells. {@code used} also has what the
 *     program allocated during the cycle
 * @param pause the sum of the times for which the program was stopped
 * @param duration the whole collection, concurrent work included
 */
public record GcEvent(
    Place place,
    int run,
    Coverage coverage,
    @Nullable Double time,
    @Nullable String timestamp,
    @Nullable Long pid,
    GcRuntime runtime,
    @Nullable String cause,
    @Nullable String collector,
    @Nullable Long freed,
    @Nullable Long freedObjects,
    @Nullable Long losFreed,
    @Nullable Long used,
    @Nullable Long live,
    @Nullable Long total,
    @Nullable Long freePercent,
    @Nullable Double pause,
    @Nullable Double duration) {
  private static final double ART_LONG_PAUSE = 5;
  private static final double ART_LONG_COLLECTION = 100;

  /**
   * Whether it is a whole young, mixed or full collection, and no phase of a concurrent cycle. Such
   * a collection always changes the memory in use, and has an id of its own.
   */
  public boolean isWholeCollection() {
    return coverage == Coverage.WHOLE_HEAP
        || (collector != null && (collector.endsWith("young") || collector.endsWith("mixed")));
  }

  /**
   * Whether its runtime logs every collection. ART logs only those that are explicit or slow,
   * unless it has been told otherwise, which a quick one in its log gives away.
   */
  public boolean showsThatAllAreLogged() {
    if (runtime != GcRuntime.ART) {
      return true;
    }
    // A thread that waits for the collection in order to allocate is paused for all of it.
    double longCollection = "Alloc".equals(cause) ? ART_LONG_PAUSE : ART_LONG_COLLECTION;
    return !"Explicit".equals(cause)
        && pause != null
        && pause < ART_LONG_PAUSE
        && duration != null
        && duration < longCollection;
  }
}
