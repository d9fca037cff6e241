package dev.heapql.gclog;

import org.jspecify.annotations.Nullable;

/**
 * One collection. Sizes are bytes and times are milliseconds; what the log does not say is null.
 *
 * @param line the line of the log on which it is first reported, from 1
 * @param time the JVM's uptime or, in a log with only a clock, the time since its first collection
 * @param timestamp the date and time of day, as the log spells them
 * @param collector ART's own words; for HotSpot, the collector if the log names it and the kind of
 *     collection, as in {@code G1 young}
 * @param freed for HotSpot, the fall in memory used: 0 if the program allocated more meanwhile
 * @param losFreed freed in ART's large object space, on top of {@code freed}
 * @param used memory in use after the collection
 * @param pause the sum of the times for which the program was stopped
 * @param duration the whole collection, concurrent work included
 */
public record GcEvent(
    long line,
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
    @Nullable Long total,
    @Nullable Long freePercent,
    @Nullable Double pause,
    @Nullable Double duration) {}
