package dev.heapql;

import dev.heapql.work.DeferredList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A chain of references that keeps an object alive, as it would read in source code.
 *
 * @param origin where it starts: {@code JNI global}, {@code thread "main"}
 * @param steps the objects from the root to the target, with the internals of collections and long
 *     chains folded away. Never empty
 */
public record HeapPath(String origin, List<Step> steps) {
  /** Copies the steps. */
  public HeapPath {
    steps = DeferredList.copyOf(steps);
  }

  /**
   * An object on a path, and the reference that leads to it from the step before.
   *
   * @param object the object
   * @param reference such as {@code static App.CACHE["key"]} or {@code Node.next}; empty for the
   *     first step
   * @param anonymousReference the reference without a map key or other text from the heap
   * @param repeats how many times in a row the reference is followed; 1 unless a chain was folded
   * @param strength {@code STRONG}, {@code SOFT}, {@code WEAK}, {@code FINALIZER} or {@code
   *     PHANTOM}
   * @param remark what kind of reference it is, such as {@code outer instance}; often empty
   * @param suspect whether {@code leaks()} blames this reference
   * @param labels what is known of the object, such as whether it is leaking. May quote the heap
   */
  public record Step(
      HeapObject object,
      String reference,
      String anonymousReference,
      int repeats,
      String strength,
      String remark,
      boolean suspect,
      List<String> labels) {
    /** Copies the labels. */
    public Step {
      labels = List.copyOf(labels);
    }

    /** The reference with its repeat count, as in {@code Node.next ×49,998}. */
    public String foldedReference() {
      return repeats == 1 ? reference : reference + " ×" + NumberFormats.count(repeats);
    }
  }

  /** The object that is kept alive. */
  public HeapObject target() {
    return steps.get(steps.size() - 1).object();
  }

  /** The path as a plain leak trace. {@link TraceLine#of} gives its lines one by one. */
  @Override
  public String toString() {
    return TraceLine.of(this, String::length).stream()
        .map(TraceLine::toString)
        .collect(Collectors.joining("\n"));
  }
}
