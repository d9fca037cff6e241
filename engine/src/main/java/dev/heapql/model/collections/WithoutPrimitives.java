package dev.heapql.model.collections;

import dev.heapql.model.collections.Containers.Entry;
import dev.heapql.model.objects.Ref;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A collection as the view without secrets or a redacted copy has it: with its size and the objects
 * that it holds, but with null for each primitive key and element. It has no buckets, which would
 * tell of hash codes.
 */
record WithoutPrimitives(Content whole) implements Content {
  @Override
  public boolean isListable() {
    return whole.isListable();
  }

  @Override
  public boolean hasPositions() {
    return whole.hasPositions();
  }

  static @Nullable Entry hide(@Nullable Entry entry) {
    return entry == null
        ? null
        : new Entry(
            entry.key() instanceof Ref ? entry.key() : null,
            entry.value() instanceof Ref ? entry.value() : null);
  }

  @Override
  public EntryCursor cursor() {
    return whole.cursor().map(WithoutPrimitives::hide);
  }

  @Override
  public boolean seemsListable() {
    return whole.seemsListable();
  }

  @Override
  public EntryCursor checked(Runnable onMisfit) {
    return whole.checked(onMisfit).map(WithoutPrimitives::hide);
  }

  @Override
  public long size() {
    return whole.size();
  }

  @Override
  public Optional<Content> groups() {
    return whole.groups().map(WithoutPrimitives::new);
  }

  @Override
  public long capacity() {
    return whole.capacity();
  }

  @Override
  public @Nullable Entry at(long index) {
    return hide(whole.at(index));
  }

  @Override
  public long indexOfSlot(int slot) {
    return whole.indexOfSlot(slot);
  }

  @Override
  public @Nullable Entry inSlot(int slot) {
    return hide(whole.inSlot(slot));
  }
}
