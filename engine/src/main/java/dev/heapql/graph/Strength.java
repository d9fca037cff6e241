package dev.heapql.graph;

import java.util.List;

/** How firmly a reference holds, or an object is held, from the firmest down. */
public enum Strength {
  STRONG,
  SOFT,
  WEAK,
  FINALIZER,
  PHANTOM,
  UNREACHABLE;

  /** The strengths that a reference can have, from the firmest down. */
  public static final List<Strength> OF_REFERENCES =
      List.of(STRONG, SOFT, WEAK, FINALIZER, PHANTOM);

  public boolean isAtLeast(Strength other) {
    return compareTo(other) <= 0;
  }

  public Strength weakest(Strength other) {
    return isAtLeast(other) ? other : this;
  }
}
