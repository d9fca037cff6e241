package dev.heapql.query.builtin.properties;

import dev.heapql.model.objects.Ref;
import dev.heapql.model.threads.Deadlocks;
import dev.heapql.model.threads.Threads;
import dev.heapql.model.threads.Waits;
import dev.heapql.query.catalog.Doc;
import dev.heapql.query.catalog.PropertyDef;
import dev.heapql.query.context.Context;
import dev.heapql.query.types.Type;
import dev.heapql.work.Doubt;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Reads the properties of threads, and raises a doubt for what the dump does not tell. */
public final class ThreadProperties {
  public static final Type STATE = Type.oneOf(Thread.State.values());

  private static final Doubt NO_STACK =
      new Doubt(
          "the dump lacks the stacks of threads",
          "Android records none, and Java 21 none of unmounted virtual threads; take a thread dump for them.");
  private static final Doubt NO_STATE =
      new Doubt(
          "the dump lacks the states of threads",
          "Android keeps them outside the heap; take a thread dump for them.");
  private static final Doubt NO_MONITOR =
      new Doubt(
          "a thread is blocked or waiting on a monitor, and a heap dump does not record which, or who has entered it",
          "The monitor is usually among the 'locals' of the thread's innermost 'frames'; a thread dump names it and its owner.");
  private static final Doubt NO_HOLDERS =
      new Doubt(
          "a thread waits for a StampedLock, or for a lock that readers share, and those do not record who holds them",
          "Look in 'stacks()' for the threads that are in the code that the lock guards.");
  private static final Doubt UNKNOWN_LAYOUT =
      new Doubt(
          "a thread or a lock lacks the fields that tell what it waits for",
          "Use a dump in which no fields were renamed or removed.");

  private final Context context;

  public ThreadProperties(Context context) {
    this.context = context;
  }

  public static List<PropertyDef> all() {
    return List.of(
        property(
            new Doc(
                "stack",
                "Of a thread: a line for each call, innermost first.",
                "select name, stack from instances(java.lang.Thread)"),
            Type.TEXT,
            ThreadProperties::stack),
        property(
            new Doc(
                "app_frame",
                "Of a thread: its innermost call in the application's own code.",
                "threads() group by app_frame"),
            Type.TEXT,
            ThreadProperties::appFrame),
        property(
            new Doc(
                "waits_for",
                "Of a thread: the lock, condition, latch, semaphore, future, monitor or thread that it waits for.",
                "threads() group by waits_for"),
            Type.OBJECT,
            ThreadProperties::waitsFor),
        property(
            new Doc(
                "lock_owner",
                "Of a thread: the thread that holds the lock that it waits for, that runs the task, or that it joins.",
                "select name, lock_owner.name from threads()"),
            Type.OBJECT,
            ThreadProperties::lockOwner),
        property(
            new Doc(
                "deadlocked",
                "Of a thread: whether following `lock_owner` leads back to it.",
                "threads() where deadlocked"),
            Type.BOOLEAN,
            ThreadProperties::isDeadlocked));
  }

  private static PropertyDef property(
      Doc doc, Type type, BiFunction<ThreadProperties, Integer, @Nullable Object> read) {
    return PropertyDef.of(
            doc,
            type,
            context -> {
              ThreadProperties properties = new ThreadProperties(context);
              return thread -> read.apply(properties, thread);
            })
        .onlyFor((snapshot, owner) -> owner.isA("java.lang.Thread"));
  }

  /** The threads, with a doubt if the dump lacks the stack of this one. */
  public Threads withStack(int thread) {
    Threads threads = Threads.of(context.snapshot());
    if (threads.lacksStack(thread)) {
      context.doubt(NO_STACK);
    }
    return threads;
  }

  public @Nullable String state(int thread) {
    String state = Threads.of(context.snapshot()).state(thread);
    if (state == null) {
      context.doubt(NO_STATE);
    }
    return state;
  }

  public String stack(int thread) {
    return withStack(thread).stack(thread);
  }

  public @Nullable String appFrame(int thread) {
    Threads.Call call = withStack(thread).applicationCall(thread);
    return call == null ? null : call.place();
  }

  public @Nullable Ref waitsFor(int thread) {
    return orDoubt(Waits.of(context.snapshot()).awaited(thread));
  }

  public @Nullable Ref lockOwner(int thread) {
    return orDoubt(Waits.of(context.snapshot()).owner(thread));
  }

  public @Nullable Boolean isDeadlocked(int thread) {
    Deadlocks deadlocks = Waits.of(context.snapshot()).deadlocks();
    Waits.Unknown unknown = deadlocks.whyUndecided(thread);
    if (unknown != null) {
      context.doubt(doubtAbout(unknown));
      return null;
    }
    return deadlocks.includes(thread);
  }

  private @Nullable Ref orDoubt(Waits.Answer answer) {
    if (answer.unknown() != null) {
      context.doubt(doubtAbout(answer.unknown()));
    }
    return Ref.orNull(answer.id());
  }

  private static Doubt doubtAbout(Waits.Unknown unknown) {
    return switch (unknown) {
      case STATE -> NO_STATE;
      case STACK -> NO_STACK;
      case MONITOR -> NO_MONITOR;
      case HOLDERS -> NO_HOLDERS;
      case LAYOUT -> UNKNOWN_LAYOUT;
    };
  }
}
