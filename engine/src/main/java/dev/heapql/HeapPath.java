package dev.heapql;

import java.util.List;
import java.util.Locale;

/**
 * A chain of references that keeps an object alive, as it would read in source code.
 *
 * @param origin where it starts: {@code JNI global}, {@code thread "main"}
 * @param steps the objects from the root to the target, with the insides of collections and long
 *     chains folded away. Never empty
 */
public record HeapPath(String origin, List<Step> steps) {
  /** Copies the steps. */
  public HeapPath {
    steps = List.copyOf(steps);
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
   * @param labels what is known of the object, such as whether it should be gone. May quote the
   *     heap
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
      return repeats == 1 ? reference : String.format(Locale.ROOT, "%s ×%,d", reference, repeats);
    }
  }

  /** The object that is kept alive. */
  public HeapObject target() {
    return steps.get(steps.size() - 1).object();
  }

  /** The path as a plain leak trace of several lines. */
  @Override
  public String toString() {
    StringBuilder trace = new StringBuilder("┬ ").append(origin);
    for (int i = 0; i < steps.size(); i++) {
      boolean last = i == steps.size() - 1;
      Step step = steps.get(i);
      if (i > 0) {
        appendReference(trace, step);
      }
      trace.append(last ? "\n╰→ " : "\n├─ ").append(describe(step.object()));
      for (String label : step.labels()) {
        trace.append(last ? "\n     " : "\n│    ").append(label);
      }
    }
    return trace.toString();
  }

  private static void appendReference(StringBuilder trace, Step step) {
    String reference = step.foldedReference();
    trace.append("\n│    ↓ ").append(reference);
    if (!step.remark().isEmpty()) {
      trace.append(" (").append(step.remark()).append(')');
    }
    if (step.suspect()) {
      trace.append("\n│      ").append("~".repeat(reference.length()));
    }
  }

  private static String describe(HeapObject object) {
    boolean namedClass = object.className().equals("java.lang.Class") && object.value() != null;
    return namedClass
        ? "class " + object.value()
        : object.className() + "@0x" + Long.toHexString(object.address());
  }
}
