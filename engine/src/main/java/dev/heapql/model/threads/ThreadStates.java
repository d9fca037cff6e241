package dev.heapql.model.threads;

import static java.lang.Thread.State.BLOCKED;
import static java.lang.Thread.State.NEW;
import static java.lang.Thread.State.RUNNABLE;
import static java.lang.Thread.State.TERMINATED;
import static java.lang.Thread.State.TIMED_WAITING;
import static java.lang.Thread.State.WAITING;

import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.Vm;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.Ref;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds a thread's state where each VM keeps it. */
final class ThreadStates {
  private static final String THREAD = "java.lang.Thread";
  private static final String VIRTUAL_THREAD = "java.lang.VirtualThread";

  /** By Dalvik's native status. */
  private static final List<Thread.State> DALVIK =
      List.of(
          TERMINATED,
          RUNNABLE,
          TIMED_WAITING,
          BLOCKED,
          WAITING,
          NEW,
          NEW,
          RUNNABLE,
          WAITING,
          RUNNABLE);

  // The bits of HotSpot's status, which are JVMTI's.
  private static final int ALIVE_BIT = 0x1;
  private static final int TERMINATED_BIT = 0x2;
  private static final int WAITING_BIT = 0x10;
  private static final int TIMED_WAITING_BIT = 0x20;
  private static final int BLOCKED_BIT = 0x400;

  /** By the names of VirtualThread's constants, whose numbers change between releases. */
  private static final Map<String, Thread.State> VIRTUAL =
      Map.of(
          "NEW", NEW,
          "PARKED", WAITING,
          "PINNED", WAITING,
          "WAIT", WAITING,
          "TIMED_PARKED", TIMED_WAITING,
          "TIMED_PINNED", TIMED_WAITING,
          "TIMED_WAIT", TIMED_WAITING,
          "BLOCKING", BLOCKED,
          "BLOCKED", BLOCKED,
          "TERMINATED", TERMINATED);

  private final HeapObjects objects;
  private final Vm vm;
  private final Map<Long, Thread.State> virtualStates = new HashMap<>();
  private final long suspendedBit;

  ThreadStates(HeapObjects objects, Vm vm) {
    this.objects = objects;
    this.vm = vm;
    this.suspendedBit =
        objects.staticValue(VIRTUAL_THREAD, "SUSPENDED") instanceof Long bit ? bit : 0;
    VIRTUAL.forEach(
        (name, state) -> {
          if (objects.staticValue(VIRTUAL_THREAD, name) instanceof Long number) {
            virtualStates.put(number, state);
          }
        });
  }

  Thread.@Nullable State of(int thread) {
    if (declared(thread, VIRTUAL_THREAD, "state") instanceof Long state) {
      return ofVirtual(thread, state);
    }
    if (objects.classOf(thread).isA(VIRTUAL_THREAD)) {
      return null;
    }
    return switch (vm) {
      case HOTSPOT -> ofPlatform(thread);
      case DALVIK -> ofDalvik(thread);
      case ART -> ofArt(thread);
    };
  }

  /** A field of Thread itself, or of the holder to which Java 19 moved some. */
  @Nullable Object value(int thread, String name) {
    Object own = declared(thread, THREAD, name);
    return own == null && declared(thread, THREAD, "holder") instanceof Ref holder
        ? objects.field(name).value(holder.id())
        : own;
  }

  /** While a virtual thread is mounted and running, its carrier knows what it waits for. */
  private Thread.@Nullable State ofVirtual(int thread, long number) {
    Thread.State state = virtualStates.get(number & ~suspendedBit);
    if (state != null) {
      return state;
    }
    if (virtualStates.isEmpty()) {
      return null;
    }
    return declared(thread, VIRTUAL_THREAD, "carrierThread") instanceof Ref carrier
        ? ofPlatform(carrier.id())
        : RUNNABLE;
  }

  private Thread.@Nullable State ofPlatform(int thread) {
    if (!(value(thread, "threadStatus") instanceof Long status)) {
      return null;
    }
    if ((status & BLOCKED_BIT) != 0) {
      return BLOCKED;
    }
    if ((status & WAITING_BIT) != 0) {
      return WAITING;
    }
    if ((status & TIMED_WAITING_BIT) != 0) {
      return TIMED_WAITING;
    }
    if ((status & TERMINATED_BIT) != 0) {
      return TERMINATED;
    }
    return (status & ALIVE_BIT) == 0 ? NEW : RUNNABLE;
  }

  private Thread.@Nullable State ofDalvik(int thread) {
    if (!(value(thread, "vmThread") instanceof Ref peer)) {
      return withoutPeer(thread);
    }
    long status = objects.field("status", "threadStatus").number(peer.id(), -1);
    return status >= 0 && status < DALVIK.size() ? DALVIK.get((int) status) : null;
  }

  /** ART keeps a live thread's state in native memory: its {@code threadStatus} is always 0. */
  private Thread.@Nullable State ofArt(int thread) {
    return value(thread, "nativePeer") instanceof Long peer && peer == 0
        ? withoutPeer(thread)
        : null;
  }

  private Thread.@Nullable State withoutPeer(int thread) {
    for (String field : List.of("started", "hasBeenStarted")) {
      if (value(thread, field) instanceof Boolean started) {
        return started ? TERMINATED : NEW;
      }
    }
    return null;
  }

  /** Subclasses of Thread often have a {@code state} or a {@code daemon} of their own. */
  private @Nullable Object declared(int thread, String owner, String name) {
    if (!objects.hasInstanceFields(thread)) {
      return null;
    }
    for (Field field : objects.classOf(thread).fields()) {
      if (field.name().equals(name) && field.owner().name().equals(owner)) {
        return objects.value(thread, field);
      }
    }
    return null;
  }
}
