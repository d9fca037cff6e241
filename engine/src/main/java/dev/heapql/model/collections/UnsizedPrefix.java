package dev.heapql.model.collections;

import dev.heapql.model.collections.Containers.Entry;
import dev.heapql.model.objects.HeapObjects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A list at the start of an array, in a heap graph, which lacks its size. Every slot up to the last
 * in use is an element. But a null after that may be an element too, or spare room.
 */
record UnsizedPrefix(ArrayLayouts.Run known) implements Content {
  static Content of(InternalsReader reader, int array) {
    int capacity = reader.tableLength(array);
    if (capacity != ArrayLayouts.ofArray(reader, array).size()) {
      return UNKNOWN;
    }
    int used = capacity;
    while (used > 0 && reader.objects.referenceAt(array, used - 1) == HeapObjects.NONE) {
      used--;
    }
    ArrayLayouts.Run known = new ArrayLayouts.Run(reader, array, 0, used, capacity);
    return used == capacity ? known : new UnsizedPrefix(known);
  }

  @Override
  public boolean isListable() {
    return false;
  }

  @Override
  public boolean seemsListable() {
    return true;
  }

  @Override
  public boolean hasPositions() {
    return true;
  }

  @Override
  public Optional<Unreadable> whyUnreadable() {
    return Optional.of(Unreadable.UNSIZED);
  }

  @Override
  public EntryCursor checked(Runnable onMisfit) {
    onMisfit.run();
    return cursor();
  }

  @Override
  public EntryCursor cursor() {
    return known.cursor();
  }

  @Override
  public long size() {
    return -1;
  }

  @Override
  public long capacity() {
    return known.capacity();
  }

  @Override
  public @Nullable Entry at(long index) {
    return known.at(index);
  }

  @Override
  public long indexOfSlot(int slot) {
    return slot;
  }
}
