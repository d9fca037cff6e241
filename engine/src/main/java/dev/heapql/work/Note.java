package dev.heapql.work;

import dev.heapql.NoteCode;
import org.jspecify.annotations.Nullable;

/** Information that comes with an answer. Unlike a {@link Doubt}, it lets an assertion pass. */
public record Note(NoteCode code, String text) {
  // Written out, as linking the generated methods would add a tenth to a short run.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Note that && code == that.code && text.equals(that.text);
  }

  @Override
  public int hashCode() {
    return text.hashCode();
  }
}
