package dev.heapql.analysis.findings;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** What a JVM has run out of. */
enum Shortage {
  HEAP("Java heap space", "GC overhead limit", "Failed to allocate"),
  /** The heap had room, but not for one array of that size. */
  ONE_ALLOCATION("Requested array size", "Required array length", "Required length exceeds"),
  METASPACE("Metaspace", "Compressed class space"),
  DIRECT_MEMORY("direct buffer memory", "Direct buffer memory", "of direct memory"),
  THREADS("native thread", "pthread_create");

  @SuppressWarnings("ImmutableEnumChecker") // It is from List.of.
  private final List<String> phrases;

  Shortage(String... phrases) {
    this.phrases = List.of(phrases);
  }

  /** By the message of an OutOfMemoryError. */
  static Optional<Shortage> ofMessage(String message) {
    return Arrays.stream(values())
        .filter(shortage -> shortage.phrases.stream().anyMatch(message::contains))
        .findFirst();
  }
}
