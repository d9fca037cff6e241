package dev.heapql.benchmarks;

import dev.heapql.Cancellation;
import dev.heapql.Heap;

/** Builds a dump's whole index, and reports how many objects it has. */
public final class IndexRun {
  private IndexRun() {}

  /** Takes a dump and a cache folder. */
  public static void main(String[] arguments) {
    try (Heap heap = LibraryRun.open(arguments)) {
      heap.buildIndex(new Cancellation());
      long objects = heap.instanceCounts().values().stream().mapToLong(Long::longValue).sum();
      System.err.println("objects: " + objects);
    }
  }
}
