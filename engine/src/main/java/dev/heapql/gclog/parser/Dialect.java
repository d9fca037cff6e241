package dev.heapql.gclog.parser;

import dev.heapql.gclog.Place;
import org.jspecify.annotations.Nullable;

/**
 * The parser of one log format. It sees the lines in order, and reports each collection once
 * complete.
 */
interface Dialect {
  /** Returns whether the line told something about a collection. */
  boolean read(String line, Place place);

  /** Reports any collection that was waiting for more lines. */
  default void finish() {}

  /** What a dialect reports to. */
  interface Listener {
    void collection(GcEventBuilder event);

    /** A collection starts at this place, but its figures cannot be read. */
    void unreadable(Place place);

    /** A JVM has started, so later collections belong to a new run. */
    void jvmStarted(@Nullable Long pid);

    /** The log shows that it lacks some collections just before or after this place. */
    void gap(Place place);

    /** The log starts in the middle of a run, at the collection with this id. */
    void startsLate(long id);
  }
}
