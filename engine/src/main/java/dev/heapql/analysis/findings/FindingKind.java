package dev.heapql.analysis.findings;

/**
 * The kinds of finding that HeapQL comes with, which a query may name on any dump. Users' rules add
 * their own.
 */
public enum FindingKind {
  OUT_OF_MEMORY,
  SUSPECT,
  LEAK,
  CLASS_LOADER,
  GROWTH,
  STEADY_GROWTH,

  // Rule files find these.
  DIRECT_MEMORY,
  NATIVE_MEMORY,
  EXECUTOR_BACKLOG,
  HTTP_SESSIONS,
  METER_CARDINALITY,
  WEAK_MAP,
  FINALIZER_BACKLOG,
  CONNECTION_POOL,
  CACHE,
  DEADLOCK,
  BLOCKED_THREADS,
  THREAD_LEAK
}
