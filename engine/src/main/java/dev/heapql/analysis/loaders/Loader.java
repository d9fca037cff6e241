package dev.heapql.analysis.loaders;

import java.util.List;
import java.util.function.Supplier;

/**
 * A class loader.
 *
 * @param classes the number that it defined, without those of arrays
 * @param duplicates the names of its classes that another loader has defined too
 * @param share takes a pass over the heap, the first time that any loader's is asked for
 */
public record Loader(
    int object, Status status, int classes, List<String> duplicates, Supplier<Share> share) {
  /**
   * A loader's part of the heap.
   *
   * @param instances of its classes and of arrays of them, as far as a root reaches them
   * @param bytes what it, its classes and their instances dominate, without what another loader has
   */
  public record Share(long instances, long bytes) {}

  public long instances() {
    return share.get().instances();
  }

  public long bytes() {
    return share.get().bytes();
  }

  /** Whether a loader has leaked, the most certain case first. */
  public enum Status {
    /**
     * Its rule for {@code destroyed} says that it was closed or stopped, and yet is strongly held.
     */
    CLOSED,
    /** Other loaders have defined most of its classes too, as they do after a reload. */
    DUPLICATE,
    /** Nothing suggests a leak. */
    ACTIVE,
    /** It is not strongly reachable, so it will be collected. */
    COLLECTABLE
  }
}
