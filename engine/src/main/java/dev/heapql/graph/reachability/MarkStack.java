package dev.heapql.graph.reachability;

import dev.heapql.graph.Bits;
import dev.heapql.graph.EdgeBatch;

/**
 * The marked nodes whose edges are yet to be scanned, in a cache-friendly order.
 *
 * <p>A stack keeps an object together with what it holds. What overflows the stack, such as the
 * entries of a big hash table, goes to an overflow bitmap, which is swept in address order.
 */
final class MarkStack {
  /** The stack must fill between two sweeps over the bits, so there are at most so many. */
  private static final int MOST_SWEEPS = 512;

  private final int[] stack;
  private int height;

  private final Bits overflow;
  private int overflowCount;
  private int sweptTo;

  MarkStack(int nodeCount) {
    this.stack = new int[nodeCount / MOST_SWEEPS + 1];
    this.overflow = new Bits(nodeCount);
  }

  boolean isEmpty() {
    return height == 0 && overflowCount == 0;
  }

  /** Adds a node that is not here yet. */
  void add(int node) {
    if (height < stack.length) {
      stack[height++] = node;
    } else {
      overflow.set(node);
      overflowCount++;
    }
  }

  /** Moves some nodes, at least one, into an empty batch. */
  void takeInto(EdgeBatch batch) {
    if (height == 0) {
      sweepInto(batch);
    }
    while (height > 0 && !batch.isFull()) {
      batch.add(stack[--height]);
    }
  }

  private void sweepInto(EdgeBatch batch) {
    while (overflowCount > 0 && !batch.isFull()) {
      int next = overflow.next(sweptTo);
      sweptTo = next >= 0 ? next : overflow.next(0);
      overflow.clear(sweptTo);
      overflowCount--;
      batch.add(sweptTo);
    }
  }
}
