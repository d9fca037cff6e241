package dev.heapql.model.trace;

import dev.heapql.model.classes.HeapClass;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The beginning of a shape: an origin or a static field, and the hops after it that count. */
final class Stem {
  final int id;
  final @Nullable Stem parent;

  /** The hop that added the last word, or null for an origin. */
  final @Nullable Hop hop;

  final String word;

  /** The stem after each hop that has been met. */
  final Map<Hop, Stem> successors = new ConcurrentHashMap<>(2);

  /** The whole shape for each class of target that has been met. */
  final Map<HeapClass, String> shapes = new ConcurrentHashMap<>(2);

  Stem(int id, @Nullable Stem parent, @Nullable Hop hop, String word) {
    this.id = id;
    this.parent = parent;
    this.hop = hop;
    this.word = word;
  }
}
