package dev.heapql.android.inspection;

import dev.heapql.model.Link;
import dev.heapql.model.Root;
import java.util.Optional;

/** Outside knowledge of the objects and references on a path. Any number of threads may use it. */
public interface Inspection {
  /** Knows nothing. */
  Inspection NONE = new Inspection() {};

  default Findings inspect(int object) {
    return Findings.NONE;
  }

  /** What is known of a leak in the framework or a library that runs through this reference. */
  default Optional<String> knownLeak(Link link) {
    return Optional.empty();
  }

  /** The same for one that starts at this root. */
  default Optional<String> knownLeak(Root root) {
    return Optional.empty();
  }
}
