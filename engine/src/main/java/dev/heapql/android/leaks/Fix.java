package dev.heapql.android.leaks;

import org.jspecify.annotations.Nullable;

/**
 * A change that would take a leak's path away.
 *
 * @param object the one that it concerns
 * @param hopsToTarget how far along the path that is from the leaked object
 * @param element if the change takes only one element out of the object, that one
 */
record Fix(Kind kind, int object, int hopsToTarget, @Nullable Element element) {
  Fix(Kind kind, int object, int hopsToTarget) {
    this(kind, object, hopsToTarget, null);
  }

  record Element(int object, int hopsToTarget) {}

  enum Kind {
    /** Clears the path's reference to the object, or deletes the root that it is. */
    CLEAR_REFERENCE,
    /** Takes the element out of the collection that the object is. */
    REMOVE_ELEMENT,
    /** Cancels the mechanism that the object is, or ends the thread. */
    END
  }
}
