package dev.heapql;

import java.nio.file.Path;

/** The engine behind the API is not written yet. */
final class OpenHeap {
  private OpenHeap() {}

  static Heap of(Path dump, HeapOptions options) {
    return pending();
  }

  static Heap withoutDump() {
    return pending();
  }

  static <T> T pending() {
    throw new UnsupportedOperationException("the engine is not written yet");
  }
}
