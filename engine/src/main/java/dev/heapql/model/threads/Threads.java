package dev.heapql.model.threads;

import static dev.heapql.model.objects.HeapObjects.NONE;

import dev.heapql.hprof.DumpCatalog;
import dev.heapql.hprof.RootKind;
import dev.heapql.model.RequiredField;
import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.PerClass;
import dev.heapql.model.collections.Containers;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.Ref;
import dev.heapql.model.references.Root;
import dev.heapql.work.Lazy;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The threads of a snapshot. A thread is the id of its Thread object. */
public final class Threads {
  private static final String THREAD = "java.lang.Thread";

  /** The method of the frame that holds the locals for which the dump names none. */
  public static final String UNKNOWN_METHOD = "<unknown>";

  public static final List<RequiredField> REQUIRED_FOR_THREAD_LOCALS =
      List.of(
          RequiredField.of(THREAD, "threadLocals", "localValues"),
          RequiredField.of(THREAD, "inheritableThreadLocals", "inheritableValues")
              .onlyFor("java.lang.InheritableThreadLocal"));

  private final Snapshot snapshot;
  private final HeapObjects objects;
  private final ThreadStates states;
  private final CallStacks stacks;
  private final PerClass<Boolean> virtual;
  private final Lazy<int[]> all = new Lazy<>(this::findAll);
  private final Lazy<Int2ObjectMap<List<Root>>> locals = new Lazy<>(this::groupLocals);
  private final Lazy<Boolean> hasAnyStack =
      new Lazy<>(() -> threadRoots().anyMatch(thread -> !callsOf(thread).isEmpty()));

  /**
   * One call on a stack.
   *
   * @param depth 0 for the innermost
   * @param method as in {@code java.lang.Thread.run}
   */
  public record Frame(
      int thread,
      int depth,
      String method,
      @Nullable String file,
      @Nullable Long line,
      List<Ref> locals) {
    /** The class that declares the method. It is empty for {@link #UNKNOWN_METHOD}. */
    public String className() {
      return method.substring(0, Math.max(0, method.lastIndexOf('.')));
    }
  }

  /**
   * A call in the application's own code.
   *
   * @param depth 0 for the innermost of the stack
   * @param method as in {@code com.acme.App.run}
   * @param place as in {@code com.acme.App.run(App.java:7)}
   */
  public record Call(int depth, String method, String place) {}

  /** A value of a ThreadLocal. The variable is {@code NONE} if it has been collected. */
  public record ThreadLocalValue(int thread, int variable, @Nullable Object value) {}

  private Threads(Snapshot snapshot) {
    this.snapshot = snapshot;
    this.objects = snapshot.objects();
    this.states = new ThreadStates(snapshot.withSecrets().objects(), snapshot.vm());
    this.stacks = new CallStacks(snapshot);
    this.virtual = snapshot.classes().table(type -> type.isA("java.lang.BaseVirtualThread"));
  }

  public static Threads of(Snapshot snapshot) {
    return snapshot.part(Threads.class, Threads::new);
  }

  /** The threads that have started and not ended, in the order of the dump. */
  public int[] all() {
    return all.get().clone();
  }

  /** Whether an object is a thread that has started and not ended. */
  public boolean isRunning(int id) {
    return id != NONE && isThread(id) && isAlive(id);
  }

  public @Nullable String name(int thread) {
    return snapshot.texts().text(thread);
  }

  /** The name of a {@link Thread.State}, or null if the dump does not tell. */
  public @Nullable String state(int thread) {
    Thread.State state = states.of(thread);
    return state == null ? null : state.name();
  }

  public @Nullable Boolean daemon(int thread) {
    if (isVirtual(thread)) {
      return true;
    }
    return states.value(thread, "daemon") instanceof Boolean daemon ? daemon : null;
  }

  public boolean isVirtual(int thread) {
    return virtual.of(objects.classOf(thread));
  }

  /** Innermost first. Locals of no known frame come last, in a frame of {@link #UNKNOWN_METHOD}. */
  public List<Frame> frames(int thread) {
    List<DumpCatalog.Frame> stack = callsOf(thread);
    Map<Integer, Set<Ref>> byDepth = localsByDepth(thread);
    List<Frame> frames = new ArrayList<>();
    for (DumpCatalog.Frame call : stack) {
      int depth = frames.size();
      frames.add(
          new Frame(
              thread,
              depth,
              methodOf(call),
              call.file().isEmpty() ? null : call.file(),
              call.line() > 0 ? Long.valueOf(call.line()) : null,
              List.copyOf(byDepth.getOrDefault(depth, Set.of()))));
    }
    Set<Ref> withoutFrame = byDepth.get(stack.size());
    if (withoutFrame != null) {
      frames.add(
          new Frame(thread, stack.size(), UNKNOWN_METHOD, null, null, List.copyOf(withoutFrame)));
    }
    return frames;
  }

  private Map<Integer, Set<Ref>> localsByDepth(int thread) {
    CallStacks.Segment segment = stacks.segmentOf(thread);
    int recorded = stacks.recordedFor(segment.recordedUnder()).calls().size();
    Map<Integer, Set<Ref>> byDepth = new HashMap<>();
    for (Root root : locals.get().getOrDefault(segment.recordedUnder(), List.of())) {
      boolean hasFrame = root.frame() >= 0 && root.frame() < recorded;
      if (hasFrame ? segment.contains(root.frame()) : root.thread() == thread) {
        int depth = hasFrame ? root.frame() - segment.start() : segment.stack().calls().size();
        byDepth.computeIfAbsent(depth, absent -> new LinkedHashSet<>()).add(new Ref(root.object()));
      }
    }
    return byDepth;
  }

  /** A line for each recorded frame, as in a Java stack trace. */
  public String stack(int thread) {
    return stackOf(thread).text();
  }

  /** The methods of so many calls, as in {@code java.lang.Thread.run}, innermost first. */
  public List<String> innermostMethods(int thread, int most) {
    return callsOf(thread).stream().limit(most).map(Threads::methodOf).toList();
  }

  /** The innermost call in the application's own code. */
  public @Nullable Call applicationCall(int thread) {
    return stackOf(thread).applicationCall();
  }

  /** The call that has a local, if it is the application's; or else the nearest such caller. */
  public @Nullable Call applicationCallOver(Root root) {
    return frameOf(root) == null
        ? null
        : stacks.recordedFor(root.thread()).applicationCallFrom(root.frame());
  }

  CallStack stackOf(int thread) {
    return stacks.segmentOf(thread).stack();
  }

  List<DumpCatalog.Frame> callsOf(int thread) {
    return stackOf(thread).calls();
  }

  ThreadStates states() {
    return states;
  }

  /** The values of a thread's variables, inheritable ones too. */
  public List<ThreadLocalValue> threadLocals(int thread) {
    List<ThreadLocalValue> values = new ArrayList<>();
    for (int map : threadLocalMaps(thread).toArray()) {
      for (Containers.Entry entry : Containers.of(snapshot).entries(map)) {
        int variable = entry.key() instanceof Ref key ? key.id() : NONE;
        values.add(new ThreadLocalValue(thread, variable, entry.value()));
      }
    }
    return values;
  }

  /** Whether {@link #threadLocals} gives all that the thread has. */
  public boolean hasReadableThreadLocals(int thread) {
    Containers containers = Containers.of(snapshot);
    return threadLocalMaps(thread)
        .allMatch(
            map ->
                containers.kindOf(objects.classOf(map)) == Containers.Kind.MAP
                    && containers.isReadable(map));
  }

  private IntStream threadLocalMaps(int thread) {
    return Stream.of(
            "threadLocals",
            "inheritableThreadLocals",
            "terminatingThreadLocals",
            "localValues",
            "inheritableValues")
        .map(field -> states.value(thread, field))
        .filter(Ref.class::isInstance)
        .mapToInt(map -> ((Ref) map).id());
  }

  /** Whether the dump omits the calls of a thread. One of the VM's own may just be in no method. */
  public boolean lacksStack(int thread) {
    boolean isWhole = hasAnyStack.get() && hasRecordedLocals(thread) && stackOf(thread).isWhole();
    return isAlive(thread) && !isWhole;
  }

  /** Whether the dump has the thread as a root, or else the carrier that it is mounted on. */
  boolean hasRecordedLocals(int thread) {
    return stacks.isRooted(thread) || stacks.isRooted(stacks.segmentOf(thread).recordedUnder());
  }

  /** Whether {@link #all} has every thread: a VM has at least one, and each is a Thread. */
  public boolean areAllKnown() {
    return all.get().length > 0 && threadRoots().allMatch(this::isThread);
  }

  /**
   * As in {@code JNI global}, or {@code local variable of thread "main" at App.run(App.java:7)}.
   */
  public String describe(Root root) {
    String kind = root.kind().description();
    if (root.thread() == NONE) {
      return kind;
    }
    String thread = describe(root.thread());
    if (root.kind() == RootKind.THREAD_OBJECT) {
      return thread;
    }
    DumpCatalog.Frame call = frameOf(root);
    return kind + " of " + thread + (call == null ? "" : " at " + format(call));
  }

  /** As in {@code thread "main"}. */
  public String describe(int thread) {
    String name = name(thread);
    return name == null || name.isEmpty()
        ? "thread 0x" + Long.toHexString(objects.address(thread))
        : "thread \"" + name + '"';
  }

  /** As in {@code thread "main" at App.run(App.java:7)}, with the application's innermost call. */
  public String describeAtWork(int thread) {
    Call call = applicationCall(thread);
    return describe(thread) + (call == null ? "" : " at " + call.place());
  }

  /** The method whose frame holds a root, if the dump names one. */
  public @Nullable String methodOf(Root root) {
    DumpCatalog.Frame call = frameOf(root);
    return call == null ? null : methodOf(call);
  }

  static String methodOf(DumpCatalog.Frame call) {
    return call.className() + "." + call.method();
  }

  private DumpCatalog.@Nullable Frame frameOf(Root root) {
    if (root.thread() == NONE || root.frame() < 0) {
      return null;
    }
    List<DumpCatalog.Frame> stack = stacks.recordedFor(root.thread()).calls();
    return root.frame() < stack.size() ? stack.get(root.frame()) : null;
  }

  static String format(DumpCatalog.Frame call) {
    int nativeMethod = -3;
    String file = call.file().isEmpty() ? "Unknown Source" : call.file();
    String place = call.line() > 0 ? file + ":" + call.line() : file;
    return methodOf(call) + "(" + (call.line() == nativeMethod ? "Native Method" : place) + ")";
  }

  DumpCatalog.Frame asInSource(DumpCatalog.Frame dumped) {
    return stacks.asInSource(dumped);
  }

  /** Some VMs record no root for a virtual thread, and a cut dump may have none at all. */
  private int[] findAll() {
    IntStream rooted = threadRoots().filter(this::isThread);
    String unrooted = snapshot.roots().areLost() ? THREAD : "java.lang.BaseVirtualThread";
    IntStream running = Arrays.stream(objects.instancesOf(unrooted)).filter(this::isAlive);
    return IntStream.concat(rooted, running).distinct().toArray();
  }

  private IntStream threadRoots() {
    return snapshot.roots().all().stream()
        .filter(root -> root.kind() == RootKind.THREAD_OBJECT)
        .mapToInt(Root::object);
  }

  private boolean isThread(int id) {
    return objects.classOf(id).isA(THREAD);
  }

  private boolean isAlive(int thread) {
    Thread.State state = states.of(thread);
    return state != Thread.State.NEW && state != Thread.State.TERMINATED;
  }

  private Int2ObjectMap<List<Root>> groupLocals() {
    Int2ObjectMap<List<Root>> byThread = new Int2ObjectOpenHashMap<>();
    for (Root root : snapshot.roots().all()) {
      if (root.kind().isLocal() && root.thread() != NONE) {
        byThread.computeIfAbsent(root.thread(), thread -> new ArrayList<>()).add(root);
      }
    }
    return byThread;
  }
}
