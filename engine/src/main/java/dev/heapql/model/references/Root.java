package dev.heapql.model.references;

import dev.heapql.graph.Strength;
import dev.heapql.hprof.RootKind;
import dev.heapql.model.objects.HeapObjects;

/**
 * A GC root.
 *
 * @param thread the thread whose stack holds it, or that it is; else {@link HeapObjects#NONE}
 * @param frame the depth of the frame in that thread's stack, or -1
 * @param recorded false for one that the dump only implies, such as a class with no loader
 * @param heldByThread whether it is the thread that retains the object, and not the VM
 */
public record Root(
    RootKind kind, int object, int thread, int frame, boolean recorded, boolean heldByThread) {
  public Strength strength() {
    return kind == RootKind.FINALIZING || kind == RootKind.REFERENCE_CLEANUP
        ? Strength.FINALIZER
        : Strength.STRONG;
  }

  public boolean isStickyClass() {
    return kind == RootKind.STICKY_CLASS;
  }

  /** Whether a path should start here only if it can start nowhere better. */
  public boolean isLowPriority() {
    return kind.isLocal()
        || kind == RootKind.INTERNED_STRING
        || kind == RootKind.DEBUGGER
        || kind == RootKind.VM_INTERNAL
        || kind == RootKind.MONITOR_USED
        || kind == RootKind.JNI_MONITOR;
  }
}
