package dev.heapql.model.collections;

import dev.heapql.model.collections.Containers.Entry;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What one collection holds. */
interface Content {
  /** Stands for what is no collection, or cannot be read. */
  Content UNKNOWN = sizeOnly(-1);

  /** A collection whose elements are not in the dump, as when it makes them on demand. */
  static Content sizeOnly(long size) {
    return unlisted(size, Optional.empty());
  }

  static Content unreadable(Unreadable reason) {
    return unlisted(-1, Optional.of(reason));
  }

  private static Content unlisted(long size, Optional<Unreadable> reason) {
    return new Content() {
      @Override
      public Optional<Unreadable> whyUnreadable() {
        return reason;
      }

      @Override
      public boolean isListable() {
        return false;
      }

      @Override
      public EntryCursor cursor() {
        return EntryCursor.EMPTY;
      }

      @Override
      public long size() {
        return size;
      }
    };
  }

  /** Whether {@link #cursor} gives the entries. */
  default boolean isListable() {
    return true;
  }

  /** As {@link #isListable}, where a pass over all the entries may be left to {@link #checked}. */
  default boolean seemsListable() {
    return isListable();
  }

  /** Whether an element that it is known to have can be given its index or key. */
  default boolean hasPositions() {
    return isListable();
  }

  /** A cursor that tells if it has to end early, as the content is not listable after all. */
  default EntryCursor checked(Runnable onMisfit) {
    return cursor();
  }

  /** Why it is not listable, if a rule tells. */
  default Optional<Unreadable> whyUnreadable() {
    return Optional.empty();
  }

  /** Whether {@link #at} takes no longer for a later index. */
  default boolean hasRandomAccess() {
    return false;
  }

  EntryCursor cursor();

  default long size() {
    return cursor().count();
  }

  default long capacity() {
    return -1;
  }

  /** The entry at an index that is not negative, if there is one. */
  default @Nullable Entry at(long index) {
    return cursor().skip(index).next();
  }

  /** The index that a slot of the backing array would have, or -1. */
  default long indexOfSlot(int slot) {
    return -1;
  }

  /** The entry that has its key or value in a slot of the backing array. */
  default @Nullable Entry inSlot(int slot) {
    return null;
  }

  /** For a multimap, the map from each key to the collection of its values. */
  default Optional<Content> groups() {
    return Optional.empty();
  }

  default Optional<Supplier<EntryCursor>> bucket(int hashCode) {
    return Optional.empty();
  }

  /** Lists the objects that a map has for its entries, as elements, if it has any. */
  default Optional<Supplier<EntryCursor>> nodes() {
    return Optional.empty();
  }
}
