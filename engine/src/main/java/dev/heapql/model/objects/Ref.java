package dev.heapql.model.objects;

import org.jspecify.annotations.Nullable;

/** An object of the dump, where a value of any type may stand. */
public record Ref(int id) {
  /** A reference to an object, or null for {@link HeapObjects#NONE}. */
  public static @Nullable Ref orNull(int id) {
    return id == HeapObjects.NONE ? null : new Ref(id);
  }

  // Written out, as linking the generated ones costs every run tens of milliseconds.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Ref ref && ref.id == id;
  }

  @Override
  public int hashCode() {
    return id;
  }
}
