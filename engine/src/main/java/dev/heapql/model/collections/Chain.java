package dev.heapql.model.collections;

import static dev.heapql.model.objects.HeapObjects.NONE;

import dev.heapql.work.Job;
import java.util.function.IntSupplier;
import java.util.function.IntUnaryOperator;

/**
 * Supplies each node of a linked chain once, then {@code NONE}, even if the chain has a cycle.
 *
 * <p>This is Floyd's cycle detection: the hare runs at twice the speed, and catches up before any
 * node is supplied again, so no set of visited nodes is needed.
 */
final class Chain implements IntSupplier {
  private final int first;
  private final IntUnaryOperator successor;
  private int next;
  private int hare;
  private int supplied;
  private int loopStart = NONE;
  private int beforeLoop;

  /** The successor of {@code NONE} must be {@code NONE}. */
  Chain(int first, IntUnaryOperator successor) {
    this.first = first;
    this.successor = successor;
    this.next = first;
    this.hare = first;
  }

  @Override
  public int getAsInt() {
    int node = next;
    if (node == NONE || (node == loopStart && supplied > beforeLoop)) {
      return NONE;
    }
    next = successor.applyAsInt(node);
    Job.checkpoint(++supplied);
    if (next != NONE && hare != NONE) {
      hare = successor.applyAsInt(successor.applyAsInt(hare));
      if (hare == next) {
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
    while (loopStart != hare) {
      loopStart = successor.applyAsInt(loopStart);
      hare = successor.applyAsInt(hare);
      Job.checkpoint(++beforeLoop);
    }
    hare = NONE;
  }
}
