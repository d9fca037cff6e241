package dev.heapql.android.leaks;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Why objects leak. Those with equal causes are fixed by one change.
 *
 * @param suspect the references to blame, without text from the heap, indexes or repeat counts
 * @param remedy the usual fix
 * @param knownLeak what Shark's catalogue says of it, if it is a fault of the framework or a
 *     library
 */
public record Cause(String pattern, String suspect, String remedy, @Nullable String knownLeak) {
  public boolean isKnown() {
    return knownLeak != null;
  }

  public String advice() {
    return knownLeak == null
        ? remedy
        : ("A known leak in Android or a library. " + knownLeak).strip();
  }

  // Written out, as linking the generated methods would add a tenth to a short run.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Cause that
        && pattern.equals(that.pattern)
        && suspect.equals(that.suspect)
        && remedy.equals(that.remedy)
        && Objects.equals(knownLeak, that.knownLeak);
  }

  @Override
  public int hashCode() {
    return suspect.hashCode();
  }
}
