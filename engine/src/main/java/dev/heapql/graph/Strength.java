package dev.heapql.graph;

import java.util.List;

/** The strength of a reference, or the reachability of an object, strongest first. */
public enum Strength {
  STRONG,
  SOFT,
  WEAK,
  FINALIZER,
  PHANTOM,
  UNREACHABLE;

  /** The strengths that a reference can have, strongest first. */
  public static final List<Strength> OF_REFERENCES =
      List.of(STRONG, SOFT, WEAK, FINALIZER, PHANTOM);

  public boolean isAtLeast(Strength other) {
    return compareTo(other) <= 0;
  }

  public Strength weakest(Strength other) {
    return isAtLeast(other) ? other : this;
  }
}
