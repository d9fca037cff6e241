package dev.heapql.model.trace;

import dev.heapql.graph.Strength;
import dev.heapql.model.references.Link;
import dev.heapql.work.DeferredList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A path as it would read in source code. This is {@code dev.heapql.HeapPath} with ids for objects.
 *
 * @param origin where it starts, such as {@code JNI global}
 * @param steps from the root to the target. Never empty
 */
public record Trace(String origin, List<Step> steps) {
  public Trace {
    steps = DeferredList.copyOf(steps);
  }

  /**
   * An object on a path, and the reference that leads to it from the step before.
   *
   * @param link the first real reference that the step folds; null for the first step
   * @param nodes all the objects from the step before to this one, both included
   */
  public record Step(
      int object,
      @Nullable Link link,
      IntList nodes,
      String reference,
      String anonymousReference,
      int repeats,
      Strength strength,
      String remark,
      boolean suspect,
      List<String> labels) {
    public Step {
      labels = List.copyOf(labels);
    }

    /** This step with what an analysis has found out about it. */
    public Step judged(boolean suspect, List<String> labels) {
      return new Step(
          object,
          link,
          nodes,
          reference,
          anonymousReference,
          repeats,
          strength,
          remark,
          suspect,
          labels);
    }
  }

  public int target() {
    return steps.get(steps.size() - 1).object();
  }
}
