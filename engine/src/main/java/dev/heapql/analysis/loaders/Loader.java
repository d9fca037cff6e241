package dev.heapql.analysis.loaders;

import java.util.List;

/**
 * A class loader.
 *
 * @param classes the number that it defined, without those of arrays
 * @param instances of those classes and of arrays of them, as far as a root reaches them
 * @param duplicates the names of its classes that another loader has defined too
 * @param bytes what it, its classes and their instances dominate, without what another loader has
 */
public record Loader(
    int object, Status status, int classes, long instances, List<String> duplicates, long bytes) {
  /** Whether a loader has leaked, the most certain case first. */
  public enum Status {
    /** It says itself that it was closed or stopped, and yet is strongly held. */
    CLOSED,
    /** Other loaders have defined most of its classes too, as they do after a reload. */
    DUPLICATE,
    /** Nothing suggests a leak. */
    ACTIVE,
    /** It is not strongly reachable, so it will be collected. */
    COLLECTABLE
  }
}
