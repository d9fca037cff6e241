package dev.heapql.model.trace;

import dev.heapql.model.objects.HeapObjects;

/**
 * Something that can be blamed for an object: a field, a variable or a root.
 *
 * @param name as in {@code Session.user}, or the description of a root
 * @param stableName the name without what differs from one run of the program to the next
 * @param anonymousName a phrase for it that quotes nothing from the heap, such as a thread's name
 * @param isApplication whether it is in the application's own code
 * @param thread the thread that it belongs to, or {@link HeapObjects#NONE}
 */
public record Holder(
    Kind kind,
    String name,
    String stableName,
    String anonymousName,
    boolean isApplication,
    int thread) {
  /** What a holder is. */
  public enum Kind {
    FIELD,
    /** The field that has a ThreadLocal, for that variable's value in some thread. */
    THREAD_LOCAL,
    /** A root, which may be a local of the application's own method. */
    ROOT,
    /** A local of a library's method, which the application has called. */
    LIBRARY_LOCAL
  }

  static Holder ofField(String name, boolean isApplication) {
    return new Holder(
        Kind.FIELD, name, StableNames.ofCode(name), name, isApplication, HeapObjects.NONE);
  }

  public boolean isRoot() {
    return kind == Kind.ROOT || kind == Kind.LIBRARY_LOCAL;
  }

  Holder asThreadLocal() {
    return new Holder(Kind.THREAD_LOCAL, name, stableName, anonymousName, isApplication, thread);
  }

  /** The index looks up a holder for each object, and a String caches its hash. */
  @Override
  public int hashCode() {
    return name.hashCode();
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Holder holder
        && kind == holder.kind
        && isApplication == holder.isApplication
        && thread == holder.thread
        && name.equals(holder.name);
  }
}
