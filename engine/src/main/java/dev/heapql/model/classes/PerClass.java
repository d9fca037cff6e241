package dev.heapql.model.classes;

import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A fact about each class, worked out once and then read at the cost of an array access. */
public final class PerClass<T> {
  private final AtomicReferenceArray<@Nullable T> known;
  private final Function<HeapClass, T> compute;

  PerClass(int classCount, Function<HeapClass, T> compute) {
    this.known = new AtomicReferenceArray<>(classCount);
    this.compute = compute;
  }

  public T of(HeapClass type) {
    T fact = known.getAcquire(type.index());
    return fact != null ? fact : computeOnce(type);
  }

  private T computeOnce(HeapClass type) {
    T fact = compute.apply(type);
    known.setRelease(type.index(), fact);
    return fact;
  }
}
