package dev.heapql.model.threads;

import static dev.heapql.model.objects.HeapObjects.NONE;

import dev.heapql.hprof.DumpCatalog;
import dev.heapql.hprof.RootRecord;
import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.ClassNames;
import dev.heapql.model.objects.HeapObjects;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Finds the stack of each thread.
 *
 * <p>Java 21 records the calls of a mounted virtual thread on top of those of its carrier. They are
 * divided here as later releases divide them in the dump.
 */
final class CallStacks {
  private static final String MOUNTING_CLASS = "jdk.internal.vm.Continuation";
  private static final String MOUNTING_METHOD = "enterSpecial";

  private final Snapshot snapshot;
  private final HeapObjects objects;
  private final Map<Integer, CallStack> byThread = new ConcurrentHashMap<>();
  private final Map<List<DumpCatalog.Frame>, CallStack> byCalls = new ConcurrentHashMap<>();
  private final Map<DumpCatalog.Frame, DumpCatalog.Frame> inSource = new ConcurrentHashMap<>();

  /**
   * The calls of one thread, as a part of a recorded stack.
   *
   * @param recordedUnder the thread whose recorded stack and locals have them
   * @param start the depth in that stack of the innermost
   */
  record Segment(int recordedUnder, int start, CallStack stack) {
    boolean contains(int recordedDepth) {
      return recordedDepth >= start && recordedDepth < start + stack.calls().size();
    }
  }

  CallStacks(Snapshot snapshot) {
    this.snapshot = snapshot;
    this.objects = snapshot.objects();
  }

  boolean isRooted(int thread) {
    return snapshot.roots().stackTraceOf(thread) != RootRecord.NONE;
  }

  /** The stack as the dump has it, to which the depths of roots refer. */
  CallStack recordedFor(int thread) {
    return byThread.computeIfAbsent(thread, this::read);
  }

  Segment segmentOf(int thread) {
    int carrier = isRooted(thread) ? thread : objects.field("carrierThread").reference(thread);
    int mountDepth = carrier == NONE ? -1 : depthOfMount(carrier);
    if (mountDepth < 0) {
      return new Segment(thread, 0, recordedFor(thread));
    }
    List<DumpCatalog.Frame> calls = recordedFor(carrier).calls();
    return thread == carrier
        ? new Segment(carrier, mountDepth, shared(calls.subList(mountDepth, calls.size())))
        : new Segment(carrier, 0, shared(calls.subList(0, mountDepth)));
  }

  DumpCatalog.Frame asInSource(DumpCatalog.Frame dumped) {
    return inSource.computeIfAbsent(dumped, this::withSourceNames);
  }

  /** Where a carrier's own calls start, or -1 if its stack has no calls of a virtual thread. */
  private int depthOfMount(int carrier) {
    int continuation = objects.field("cont").reference(carrier);
    if (continuation == NONE
        || objects.classOf(carrier).isA("java.lang.VirtualThread")
        || !objects.classOf(continuation).isA("java.lang.VirtualThread$VThreadContinuation")) {
      return -1;
    }
    List<DumpCatalog.Frame> calls = recordedFor(carrier).calls();
    for (int depth = calls.size() - 1; depth > 0; depth--) {
      DumpCatalog.Frame call = calls.get(depth);
      if (call.method().equals(MOUNTING_METHOD) && call.className().equals(MOUNTING_CLASS)) {
        return depth;
      }
    }
    return -1;
  }

  private CallStack read(int thread) {
    int serial = snapshot.roots().stackTraceOf(thread);
    return shared(
        serial == RootRecord.NONE
            ? List.of()
            : snapshot.catalog().stackTrace(serial).stream().map(this::asInSource).toList());
  }

  private CallStack shared(List<DumpCatalog.Frame> calls) {
    return byCalls.computeIfAbsent(calls, absent -> new CallStack(snapshot, calls));
  }

  private DumpCatalog.Frame withSourceNames(DumpCatalog.Frame dumped) {
    String className = ClassNames.toSource(dumped.className());
    return snapshot
        .options()
        .names()
        .frame(new DumpCatalog.Frame(className, dumped.method(), dumped.file(), dumped.line()));
  }
}
