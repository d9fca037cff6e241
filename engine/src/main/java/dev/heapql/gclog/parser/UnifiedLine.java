package dev.heapql.gclog.parser;

import dev.heapql.gclog.GcRuntime;
import dev.heapql.gclog.Place;
import org.jspecify.annotations.Nullable;

/**
 * A unified log's line about one collection.
 *
 * @param start where {@code GC(id)} is, after the decorators
 * @param message where the words after it start
 */
record UnifiedLine(
    String text, Place place, Decorators decorators, int start, long id, int message) {
  boolean says(String words) {
    return text.startsWith(words, message);
  }

  /** Where the arrow of a change in memory is, or -1. */
  int arrow() {
    return text.indexOf("->", message);
  }

  @Nullable Double trailingMillis() {
    return new LineScanner(text, text.lastIndexOf(' ') + 1).millis();
  }

  /** A collection with this line's place, time and process. */
  GcEventBuilder draft() {
    GcEventBuilder event = new GcEventBuilder(place, GcRuntime.HOTSPOT);
    event.id = id;
    decorators.stamp(event, text, start);
    return event;
  }
}
