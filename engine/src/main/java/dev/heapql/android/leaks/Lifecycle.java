package dev.heapql.android.leaks;

import dev.heapql.graph.NodeSet;
import org.jspecify.annotations.Nullable;

/** What the definitions of {@code destroyed} and {@code host_activity} say of each object. */
public interface Lifecycle {
  /** The destroyed objects that some root reaches. The others can be no leaks, decided or not. */
  NodeSet allDestroyed();

  /** Null if no rule tells. */
  @Nullable Boolean isDestroyed(int id);

  /** Whether a destroyed object may be kept, as it is small or can be used again. */
  boolean mayLinger(int id);

  /** Whether the object is to be a leak of its own even if it leaks only through another. */
  boolean isSought(int id);

  /** The Activity that a view, window or context belongs to, or {@link HeapObjects#NONE}. */
  int hostOf(int id);
}
