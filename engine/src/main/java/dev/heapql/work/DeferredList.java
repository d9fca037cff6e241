package dev.heapql.work;

import java.util.AbstractList;
import java.util.List;
import java.util.RandomAccess;
import java.util.function.Supplier;

/** An unmodifiable list that is computed when it is first read. */
public final class DeferredList<T> extends AbstractList<T> implements RandomAccess {
  private final Lazy<List<T>> elements;

  public DeferredList(Supplier<List<T>> compute) {
    this.elements = new Lazy<>(() -> List.copyOf(compute.get()));
  }

  /** As {@link List#copyOf}, but one of these is left unread. */
  public static <T> List<T> copyOf(List<T> list) {
    return list instanceof DeferredList ? list : List.copyOf(list);
  }

  @Override
  public T get(int index) {
    return elements.get().get(index);
  }

  @Override
  public int size() {
    return elements.get().size();
  }
}
