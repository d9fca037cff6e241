package dev.heapql.analysis.suspects;

import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.trace.Trace;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A leak suspect: a place where memory accumulates. No text in it comes from a String of the heap,
 * except for a thread's name in the culprit's.
 *
 * @param share of all that is reachable, in percent
 * @param bytes what it retains, without what is counted for another suspect
 * @param count 1, or the size of the group
 * @param isChain whether it is a list or tree of objects that hold others like themselves
 * @param inner the application's part in it, if the culprit is a library
 * @param object the object, or the largest of the group
 * @param point the accumulation point: the object, or the one through which most paths to the group
 *     run, if there is one
 * @param contents the classes that take most of the bytes
 */
public record Suspect(
    double share,
    long bytes,
    long nativeBytes,
    long count,
    HeapClass type,
    boolean isChain,
    Culprit culprit,
    @Nullable InnerBlame inner,
    int object,
    int point,
    String contents,
    String description,
    String advice,
    Supplier<Trace> path) {
  public String summary() {
    return description + advice;
  }

  public @Nullable String holder() {
    return culprit.name();
  }
}
