package dev.heapql.model.collections;

import static dev.heapql.model.objects.HeapObjects.NONE;

import dev.heapql.work.Job;
import java.util.function.IntSupplier;
import java.util.function.IntUnaryOperator;

/**
 * Supplies each node of a linked chain once, then {@code NONE}, even if the chain runs into itself.
 *
 * <p>A scout runs ahead at twice the speed. If there is a loop, the scout comes up from behind
 * before any node is supplied again (Floyd), so no set of visited nodes is needed.
 */
final class Chain implements IntSupplier {
  private final int first;
  private final IntUnaryOperator successor;
  private int next;
  private int scout;
  private int supplied;
  private int loopStart = NONE;
  private int beforeLoop;

  /** The successor of {@code NONE} must be {@code NONE}. */
  Chain(int first, IntUnaryOperator successor) {
    this.first = first;
    this.successor = successor;
    this.next = first;
    this.scout = first;
  }

  @Override
  public int getAsInt() {
    int node = next;
    if (node == NONE || (node == loopStart && supplied > beforeLoop)) {
      return NONE;
    }
    next = successor.applyAsInt(node);
    Job.checkpoint(++supplied);
    if (next != NONE && scout != NONE) {
      scout = successor.applyAsInt(successor.applyAsInt(scout));
      if (scout == next) {
        findLoopStart();
      }
    }
    return node;
  }

  int last() {
    int last = NONE;
    for (int node = getAsInt(); node != NONE; node = getAsInt()) {
      last = node;
    }
    return last;
  }

  private void findLoopStart() {
    loopStart = first;
    while (loopStart != scout) {
      loopStart = successor.applyAsInt(loopStart);
      scout = successor.applyAsInt(scout);
      Job.checkpoint(++beforeLoop);
    }
    scout = NONE;
  }
}
