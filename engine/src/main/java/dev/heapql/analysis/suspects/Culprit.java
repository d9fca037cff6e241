package dev.heapql.analysis.suspects;

import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.trace.Holder;
import org.jspecify.annotations.Nullable;

/**
 * Who is to blame for a suspect.
 *
 * @param name a holder, or a thread at work; null if the members of a group have no one holder
 * @param isApplication whether the name leads to the application's own code
 * @param user the thread that is to blame, if none of the application's fields is; or else NONE
 */
public record Culprit(@Nullable String name, boolean isApplication, int user) {
  static Culprit of(Holder holder) {
    return new Culprit(holder.name(), holder.isApplication(), HeapObjects.NONE);
  }
}
