package dev.heapql.query.plan;

import java.util.Arrays;

/** The frames of one operator, kept slot by slot so that they take little room. */
final class FrameList {
  /** Gives the others their size, and the call that they share. */
  private Frame first = Frame.EMPTY;

  private ValueList[] slots = new ValueList[0];
  private int size;

  int size() {
    return size;
  }

  /** Keeps what the frame holds now. */
  void add(Frame frame) {
    if (size++ == 0) {
      first = frame.copy();
      slots = new ValueList[frame.size()];
      Arrays.setAll(slots, slot -> new ValueList());
    }
    for (int slot = 0; slot < slots.length; slot++) {
      slots[slot].add(frame.get(slot));
    }
  }

  /** A new frame, with room for at least so many slots. */
  Frame get(int index, int leastSlots) {
    Frame frame = first.copy(leastSlots);
    for (int slot = 0; slot < slots.length; slot++) {
      frame.set(slot, slots[slot].get(index));
    }
    return frame;
  }

  Frame get(int index) {
    return get(index, 0);
  }
}
