package dev.heapql.model.threads;

import static dev.heapql.model.objects.HeapObjects.NONE;

import dev.heapql.hprof.DumpCatalog;
import dev.heapql.model.Snapshot;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.Ref;
import dev.heapql.work.Lazy;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What each thread waits for, and which thread it thereby waits on.
 *
 * <p>A parked thread names its blocker in a field. Monitors are not in the heap: only the locals of
 * {@code Object.wait} tell of one, and nothing tells which thread has entered it.
 */
public final class Waits {
  private static final String OBJECT_WAIT = "java.lang.Object.wait";
  private static final String NATIVE_WAIT = "java.lang.Object.wait0";
  private static final String THREAD_JOIN = "java.lang.Thread.join";
  private static final String FUTURE = "java.util.concurrent.CompletableFuture";

  /** Methods of the JDK that wait for one of their locals, and the class of that local. */
  private static final Map<String, String> AWAITED_LOCALS =
      Map.of(
          THREAD_JOIN,
          "java.lang.Thread",
          "java.lang.ref.ReferenceQueue.remove",
          "java.lang.ref.ReferenceQueue$Lock",
          "java.util.TimerThread.mainLoop",
          "java.util.TaskQueue",
          FUTURE + ".waitingGet",
          FUTURE,
          FUTURE + ".timedGet",
          FUTURE);

  /** What the dump does not tell of a wait. */
  public enum Unknown {
    /** Whether the thread waits at all. */
    STATE,
    /** The calls, which would show a wait on a monitor. */
    STACK,
    /** Which monitor it is, or which thread has entered it. */
    MONITOR,
    /** Who holds a lock that is shared, or that records no owner. */
    HOLDERS,
    /** The fields of a thread or a lock, which a tool has renamed or removed. */
    LAYOUT
  }

  /**
   * An object, or the reason why the dump does not tell it.
   *
   * @param id {@code NONE} if there is no such object, or if it is unknown
   */
  public record Answer(int id, @Nullable Unknown unknown) {
    static final Answer NOTHING = of(NONE);

    static Answer of(int id) {
      return new Answer(id, null);
    }

    static Answer unknown(Unknown why) {
      return new Answer(NONE, why);
    }
  }

  private final HeapObjects objects;
  private final Threads threads;
  private final Synchronizers synchronizers;
  private final Lazy<Deadlocks> deadlocks;

  private Waits(Snapshot snapshot) {
    this.objects = snapshot.objects();
    this.threads = Threads.of(snapshot);
    this.synchronizers = new Synchronizers(snapshot.withSecrets());
    this.deadlocks = new Lazy<>(() -> new Deadlocks(threads.all(), this::owner));
  }

  public static Waits of(Snapshot snapshot) {
    return snapshot.part(Waits.class, Waits::new);
  }

  /** The lock, condition, latch, future, monitor or thread that a thread waits for. */
  public Answer awaited(int thread) {
    if (!mayWait(thread)) {
      return Answer.NOTHING;
    }
    int blocker = blockerOf(thread);
    if (blocker != NONE) {
      return Answer.of(behindBlocker(thread, blocker));
    }
    Unknown unknown = whyUnreadable(thread);
    if (unknown != null) {
      return Answer.unknown(unknown);
    }
    if (isInObjectWait(thread)) {
      return monitorOfWait(thread);
    }
    return isBlocked(thread) ? Answer.unknown(Unknown.MONITOR) : Answer.NOTHING;
  }

  /** The thread that holds the lock, that runs the task, or that is being joined. */
  public Answer owner(int thread) {
    if (!mayWait(thread)) {
      return Answer.NOTHING;
    }
    if (isBlocked(thread)) {
      return Answer.unknown(Unknown.MONITOR);
    }
    int blocker = blockerOf(thread);
    if (blocker != NONE) {
      return synchronizers.ownerOf(blocker);
    }
    Unknown unknown = whyUnreadable(thread);
    if (unknown != null) {
      return Answer.unknown(unknown);
    }
    return isJoining(thread) ? monitorOfWait(thread) : Answer.NOTHING;
  }

  public Deadlocks deadlocks() {
    return deadlocks.get();
  }

  private boolean mayWait(int thread) {
    Thread.State state = threads.states().of(thread);
    return state != Thread.State.RUNNABLE
        && state != Thread.State.NEW
        && state != Thread.State.TERMINATED;
  }

  private boolean isBlocked(int thread) {
    return threads.states().of(thread) == Thread.State.BLOCKED;
  }

  private int blockerOf(int thread) {
    return !isBlocked(thread)
            && threads.states().value(thread, "parkBlocker") instanceof Ref blocker
        ? synchronizers.afterSignal(thread, blocker.id())
        : NONE;
  }

  /** What stands in the way of an answer, for a thread that names no blocker. */
  private @Nullable Unknown whyUnreadable(int thread) {
    if (threads.states().of(thread) == null) {
      return Unknown.STATE;
    }
    if (threads.lacksStack(thread)) {
      return Unknown.STACK;
    }
    return objects.field("parkBlocker").isIn(thread) ? null : Unknown.LAYOUT;
  }

  /** The object that the program knows, where the blocker is only a part or a waiter of it. */
  private int behindBlocker(int thread, int blocker) {
    if (!objects.classOf(blocker).isA(FUTURE + "$Signaller")) {
      return synchronizers.publicObjectOf(blocker);
    }
    return threads.frames(thread).stream()
        .filter(frame -> frame.className().equals(FUTURE))
        .limit(1)
        .mapToInt(this::awaitedLocal)
        .filter(future -> future != NONE)
        .findFirst()
        .orElse(blocker);
  }

  private boolean isInObjectWait(int thread) {
    List<DumpCatalog.Frame> calls = threads.callsOf(thread);
    return !calls.isEmpty() && isObjectWait(Threads.methodOf(calls.get(0)));
  }

  private boolean isJoining(int thread) {
    return isInObjectWait(thread)
        && threads.callsOf(thread).stream()
            .map(Threads::methodOf)
            .dropWhile(Waits::isObjectWait)
            .limit(1)
            .anyMatch(THREAD_JOIN::equals);
  }

  /** A native frame has no locals, and up to Java 18 a timed wait has no other frame of its own. */
  private Answer monitorOfWait(int thread) {
    boolean callsNativeWait = false;
    for (Threads.Frame frame : threads.frames(thread)) {
      if (!isObjectWait(frame.method())) {
        int awaited = awaitedLocal(frame);
        return awaited == NONE ? Answer.unknown(Unknown.MONITOR) : Answer.of(awaited);
      }
      for (Ref local : frame.locals()) {
        // From Java 24, the caller of wait0 also has the current thread in a local.
        if (!(callsNativeWait && local.id() == thread)) {
          return Answer.of(local.id());
        }
      }
      callsNativeWait = frame.method().equals(NATIVE_WAIT);
    }
    return Answer.unknown(Unknown.MONITOR);
  }

  private int awaitedLocal(Threads.Frame frame) {
    String className = AWAITED_LOCALS.get(frame.method());
    return frame.locals().stream()
        .mapToInt(Ref::id)
        .filter(local -> className != null && objects.classOf(local).isA(className))
        .findFirst()
        .orElse(NONE);
  }

  private static boolean isObjectWait(String method) {
    return method.equals(OBJECT_WAIT) || method.equals(NATIVE_WAIT);
  }
}
