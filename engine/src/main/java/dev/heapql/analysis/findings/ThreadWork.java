package dev.heapql.analysis.findings;

import org.jspecify.annotations.Nullable;

/** What rules tell of threads. */
public interface ThreadWork {
  /** What a thread is working on, such as its request; empty if that is not known. */
  String describe(int thread);

  /** The application's method that a framework is calling on this thread, or is about to. */
  @Nullable String handlerOf(int thread);
}
