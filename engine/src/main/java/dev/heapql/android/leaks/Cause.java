package dev.heapql.android.leaks;

import org.jspecify.annotations.Nullable;

/**
 * Why objects leak. Those with equal causes are fixed by one change.
 *
 * @param suspect the references to blame, without text from the heap, indexes or repeat counts
 * @param knownLeak what Shark's catalogue says of it, if it is a fault of the framework or a
 *     library
 */
public record Cause(LeakPattern pattern, String suspect, @Nullable String knownLeak) {
  public boolean isKnown() {
    return knownLeak != null;
  }

  public String advice() {
    return knownLeak == null
        ? pattern.advice()
        : ("A known leak in Android or a library. " + knownLeak).strip();
  }
}
