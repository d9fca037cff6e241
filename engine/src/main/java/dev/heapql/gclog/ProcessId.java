package dev.heapql.gclog;

import org.jspecify.annotations.Nullable;

/** What tells one process of a log from another. */
public record ProcessId(GcRuntime runtime, @Nullable Long pid) {}
