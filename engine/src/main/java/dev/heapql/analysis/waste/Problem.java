package dev.heapql.analysis.waste;

/** A way in which a collection takes more memory than its content needs. */
public enum Problem {
  EMPTY("Create it when it is first needed, or share one that is empty."),
  SPARSE("Give it a smaller initial capacity, or trim or copy it once it is filled."),
  BOXED("Use an array or a collection of primitives.");

  private final String advice;

  Problem(String advice) {
    this.advice = advice;
  }

  public String advice() {
    return advice;
  }
}
