package dev.heapql.model.trace;

import dev.heapql.model.classes.HeapClass;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A prefix of a shape, and a state of {@link ShapeAutomaton}: an origin or a static field, and the
 * hops after it that count.
 */
final class ShapePrefix {
  final int id;
  final @Nullable ShapePrefix parent;

  /** The hop that added the last word, or null for an origin. */
  final @Nullable Hop hop;

  final String word;

  /** The prefix after each hop that has been met. */
  final Map<Hop, ShapePrefix> successors = new ConcurrentHashMap<>(2);

  /** The whole shape for each class of target that has been met. */
  final Map<HeapClass, String> shapes = new ConcurrentHashMap<>(2);

  ShapePrefix(int id, @Nullable ShapePrefix parent, @Nullable Hop hop, String word) {
    this.id = id;
    this.parent = parent;
    this.hop = hop;
    this.word = word;
  }
}
