package dev.heapql.model.classes;

import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A memoized function of the class, which costs one array access once it is computed. */
public final class PerClass<T> {
  private final AtomicReferenceArray<@Nullable T> memo;
  private final Function<HeapClass, T> compute;

  PerClass(int classCount, Function<HeapClass, T> compute) {
    this.memo = new AtomicReferenceArray<>(classCount);
    this.compute = compute;
  }

  public T of(HeapClass type) {
    T fact = memo.getAcquire(type.index());
    return fact != null ? fact : computeOnce(type);
  }

  private T computeOnce(HeapClass type) {
    T fact = compute.apply(type);
    memo.setRelease(type.index(), fact);
    return fact;
  }
}
