package dev.heapql.benchmarks;

import dev.heapql.Cancellation;
import dev.heapql.Heap;
import dev.heapql.HeapOptions;

/** Builds a dump's index, and reports how many objects it has. */
public final class IndexRun {
  private IndexRun() {}

  /** Takes a dump, a cache folder, and whether to build the whole index or only to count. */
  public static void main(String[] arguments) {
    try (Heap heap = LibraryRun.open(arguments, HeapOptions.defaults())) {
      if (Boolean.parseBoolean(arguments[2])) {
        heap.buildIndex(new Cancellation());
      }
      long objects = heap.instanceCounts().values().stream().mapToLong(Long::longValue).sum();
      System.err.println("objects: " + objects);
    }
  }
}
