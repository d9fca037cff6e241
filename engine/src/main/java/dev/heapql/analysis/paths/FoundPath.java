package dev.heapql.analysis.paths;

import dev.heapql.model.references.Root;
import dev.heapql.model.trace.Trace;
import org.jspecify.annotations.Nullable;

/** A path to a target. Each part is computed lazily. */
public interface FoundPath {
  int target();

  /** The first object. */
  int start();

  /** The object so many references before the target, or {@code NONE} if the path is shorter. */
  int beforeTarget(int hops);

  /** The root that the first object is, if it is one. */
  @Nullable Root root();

  /** The number of references. */
  int length();

  String shape();

  Trace trace();

  /** Whether the target would survive without the set that the paths were to start from. */
  boolean alsoHeld();
}
