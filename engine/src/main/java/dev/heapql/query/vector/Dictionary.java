package dev.heapql.query.vector;

import dev.heapql.model.objects.Ref;
import org.jspecify.annotations.Nullable;

/** Gives the codes of a {@link CodedVector} their values. Any number of threads may use it. */
public interface Dictionary {
  /** Objects of the dump, by their ids. */
  Dictionary OBJECTS = Ref::new;

  @Nullable Object valueOf(int code);

  /**
   * Whether values are computed on demand from the state of a running operator. They must be
   * {@linkplain Vector#materialized materialized} before they leave its plan.
   */
  default boolean isDeferred() {
    return false;
  }

  /** The dictionary of what the values are sorted by, if that is not the values themselves. */
  default Dictionary plain() {
    return this;
  }
}
