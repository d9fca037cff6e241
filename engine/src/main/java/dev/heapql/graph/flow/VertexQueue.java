package dev.heapql.graph.flow;

import dev.heapql.store.IntColumn;
import dev.heapql.store.Scratch;

/** A first-in, first-out queue that holds each vertex at most once. */
final class VertexQueue {
  private final IntColumn ring;
  private final IntColumn queued;
  private final int capacity;
  private int front;
  private int size;

  VertexQueue(int vertices, Scratch scratch) {
    this.capacity = vertices;
    this.ring = scratch.ints(vertices);
    this.queued = scratch.ints(vertices);
  }

  boolean isEmpty() {
    return size == 0;
  }

  void offer(int vertex) {
    if (queued.get(vertex) == 0) {
      queued.set(vertex, 1);
      ring.set(wrap(size++), vertex);
    }
  }

  int poll() {
    int vertex = ring.get(front);
    queued.set(vertex, 0);
    front = wrap(1);
    size--;
    return vertex;
  }

  void clear() {
    while (!isEmpty()) {
      poll();
    }
  }

  private int wrap(int offset) {
    return offset < capacity - front ? front + offset : offset - (capacity - front);
  }
}
