package dev.heapql.android.leaks;

/**
 * A change that would take a leak's path away.
 *
 * @param object the one that it concerns
 * @param hopsToTarget how far along the path that is from the leaked object
 */
record Fix(Kind kind, int object, int hopsToTarget) {
  enum Kind {
    /** Clears the path's reference to the object, or deletes the root that it is. */
    CLEAR_REFERENCE,
    /** Cancels the mechanism that the object is, or ends the thread. */
    END
  }
}
