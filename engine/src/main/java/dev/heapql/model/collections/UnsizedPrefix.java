package dev.heapql.model.collections;

import dev.heapql.model.collections.Containers.Entry;
import dev.heapql.model.objects.HeapObjects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A list at the start of an array, in a heap graph, which lacks its size. Every slot up to the last
 * in use is an element. But a null after that may be an element too, or spare room.
 */
record UnsizedPrefix(InternalsReader reader, int array, int length) implements Content {
  static Content of(InternalsReader reader, int array) {
    Content whole = ArrayLayouts.ofArray(reader, array);
    int length = reader.tableLength(array);
    if (whole.size() != length) {
      return UNKNOWN;
    }
    UnsizedPrefix prefix = new UnsizedPrefix(reader, array, length);
    return length == 0 || prefix.isUsed(length - 1) ? whole : prefix;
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
    int used = length;
    while (used > 0 && !isUsed(used - 1)) {
      used--;
    }
    return new ArrayLayouts.Run(reader, array, 0, used, length).cursor();
  }

  @Override
  public long size() {
    return -1;
  }

  @Override
  public long capacity() {
    return length;
  }

  @Override
  public @Nullable Entry at(long index) {
    return index < length && isUsed((int) index)
        ? InternalsReader.element(reader.objects.element(array, (int) index))
        : null;
  }

  @Override
  public long indexOfSlot(int slot) {
    return slot;
  }

  private boolean isUsed(int slot) {
    return reader.objects.referenceAt(array, slot) != HeapObjects.NONE;
  }
}
