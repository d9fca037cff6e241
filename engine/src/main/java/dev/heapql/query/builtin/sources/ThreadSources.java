package dev.heapql.query.builtin.sources;

import static dev.heapql.query.builtin.properties.AndroidProperties.retainedNative;
import static dev.heapql.query.types.RowType.RETAINED_NATIVE;

import dev.heapql.ErrorCode;
import dev.heapql.analysis.blame.ThreadUse;
import dev.heapql.graph.NodeSet;
import dev.heapql.model.RequiredField;
import dev.heapql.model.Snapshot;
import dev.heapql.model.application.ApplicationCode;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.Ref;
import dev.heapql.model.threads.StackGroup;
import dev.heapql.model.threads.Threads;
import dev.heapql.query.builtin.properties.ThreadProperties;
import dev.heapql.query.catalog.Arguments;
import dev.heapql.query.catalog.DefinedProperty;
import dev.heapql.query.catalog.Doc;
import dev.heapql.query.catalog.SourceDef;
import dev.heapql.query.context.Context;
import dev.heapql.query.ir.Operands;
import dev.heapql.query.ir.RowSource;
import dev.heapql.query.rows.Rows;
import dev.heapql.query.types.Candidates;
import dev.heapql.query.types.RowType;
import dev.heapql.query.types.Type;
import dev.heapql.query.types.Values;
import dev.heapql.work.Doubt;
import dev.heapql.work.QueryError;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The sources about threads. */
public final class ThreadSources {
  private static final Doubt UNKNOWN_THREADS =
      new Doubt(
          "the dump lists no threads, or lists an object that is no Thread as one",
          "'instances(java.lang.Thread)' has every Thread object, running or not.");
  private static final Doubt NO_NAME =
      new Doubt(
          "the dump lacks the names of threads",
          "Use a dump from which no strings or fields were removed.");
  private static final Doubt UNREADABLE_THREAD_LOCALS =
      new Doubt(
          "a thread keeps its thread locals in a map that cannot be read",
          "'dominated(thread)' shows what it keeps.");
  private static final List<RequiredField> REQUIRED_FOR_DAEMON =
      List.of(
          RequiredField.of("java.lang.Thread", "daemon", "holder"),
          RequiredField.of("java.lang.Thread$FieldHolder", "daemon"));

  private ThreadSources() {}

  public static List<SourceDef> all() {
    return List.of(
        SourceDef.of(
            new Doc(
                "threads()",
                "The live threads, virtual ones included. The rows are the Thread objects.",
                "threads() order by retained desc"),
            context -> threadRows(context, Candidates.ANY, rule -> thread -> null),
            arguments -> {
              Snapshot snapshot = arguments.snapshot();
              List<HeapClass> types = snapshot.classes().subclassesOf("java.lang.Thread").list();
              arguments.returns(
                  threadRows(
                      arguments.context(),
                      Candidates.of(types),
                      rule -> arguments.definedForColumn(rule).reader()));
              return operands -> allThreads(arguments.context());
            }),
        SourceDef.of(
            new Doc(
                "stacks([threads])",
                "The threads, or some of them, grouped by state and stack, the largest group first.",
                "select count, state, names, app_frame from stacks()"),
            ThreadSources::stackRows,
            ThreadSources::stacks),
        SourceDef.ofObjects(
            new Doc(
                "threads_using(set)",
                "The threads that, in a call of the application's, have a hold on any object of a set, or on a part of it.",
                "select name, app_frame from threads_using(instances(Activity))"),
            ThreadSources::users),
        SourceDef.of(
            new Doc(
                "frames(thread)",
                "A thread's stack, innermost first. `locals` is a list of objects.",
                "select t.name, f.method, f.locals from threads() t, frames(t) f"),
            ThreadSources::frameRows,
            arguments -> perThread(arguments, ThreadSources::frames)),
        SourceDef.of(
                new Doc(
                    "thread_locals([thread])",
                    "What each ThreadLocal holds in each thread, or in some.",
                    "select variable, count(*) from thread_locals() group by variable"),
                RowType.of(Threads.ThreadLocalValue.class)
                    .object("thread", Threads.ThreadLocalValue::thread)
                    .object("variable", Threads.ThreadLocalValue::variable)
                    .column("value", Type.ANY, Threads.ThreadLocalValue::value)
                    .build(),
                arguments -> perThread(arguments, ThreadSources::threadLocals))
            .requiring(Threads.REQUIRED_FOR_THREAD_LOCALS));
  }

  /** {@code rules} gives the reader of a property that is made by {@code define}. */
  private static RowType threadRows(
      Context context,
      Candidates candidates,
      Function<String, IntFunction<@Nullable Object>> rules) {
    Supplier<Threads> threads = () -> Threads.of(context.snapshot());
    ThreadProperties properties = new ThreadProperties(context);
    IntFunction<@Nullable Object> request = rules.apply(DefinedProperty.REQUEST);
    IntFunction<@Nullable Object> sql = rules.apply(DefinedProperty.SQL);
    return RowType.of(Ref.class)
        .column("address", Type.ADDRESS, thread -> context.objects().address(thread.id()))
        .column(
            "name",
            Type.TEXT,
            thread -> {
              context.values().doubtIfAbridged(thread.id());
              return orDoubt(threads.get().name(thread.id()), context, NO_NAME);
            })
        .column("state", ThreadProperties.STATE, thread -> properties.state(thread.id()))
        .column(
            "daemon",
            Type.BOOLEAN,
            thread -> {
              context.require(REQUIRED_FOR_DAEMON);
              return context.snapshot().isHeapGraph() ? null : threads.get().daemon(thread.id());
            })
        .column("virtual", Type.BOOLEAN, thread -> threads.get().isVirtual(thread.id()))
        .column("stack", Type.TEXT, thread -> properties.stack(thread.id()))
        .column("retained", Type.BYTES, thread -> context.snapshot().retained(thread.id()))
        .column("app_frame", Type.TEXT, thread -> properties.appFrame(thread.id()))
        .column("waits_for", Type.OBJECT, thread -> properties.waitsFor(thread.id()))
        .column("lock_owner", Type.object(candidates), thread -> properties.lockOwner(thread.id()))
        .column("request", Type.TEXT, thread -> context.values().text(request.apply(thread.id())))
        .column("sql", Type.TEXT, thread -> context.values().text(sql.apply(thread.id())))
        .hidden(RETAINED_NATIVE, Type.BYTES, retainedNative(context, Ref::id))
        .hidden("deadlocked", Type.BOOLEAN, thread -> properties.isDeadlocked(thread.id()))
        .buildOnObjects(candidates);
  }

  private static RowType frameRows(Context context) {
    return RowType.of(Threads.Frame.class)
        .column("method", Type.TEXT, Threads.Frame::method)
        .column("file", Type.TEXT, Threads.Frame::file)
        .column("line", Type.NUMBER, Threads.Frame::line)
        .column("locals", Type.LIST, Threads.Frame::locals)
        .hidden("depth", Type.NUMBER, Threads.Frame::depth)
        .hidden("thread", Type.OBJECT, frame -> new Ref(frame.thread()))
        .hidden(
            "in_app",
            Type.BOOLEAN,
            frame ->
                !frame.className().isEmpty()
                    && ApplicationCode.of(context.snapshot()).containsClassNamed(frame.className()))
        .build();
  }

  private static RowType stackRows(Context context) {
    ThreadProperties properties = new ThreadProperties(context);
    return RowType.of(StackGroup.class)
        .column("count", Type.NUMBER, group -> group.threads().size())
        .column("state", ThreadProperties.STATE, group -> properties.state(group.first()))
        .column("app_frame", Type.TEXT, group -> properties.appFrame(group.first()))
        .column(
            "names",
            Type.TEXT,
            group -> {
              group.threads().forEach(thread -> context.values().doubtIfAbridged(thread.id()));
              return orDoubt(group.names(Threads.of(context.snapshot())), context, NO_NAME);
            })
        .column("stack", Type.TEXT, group -> properties.stack(group.first()))
        .hidden("threads", Type.LIST, StackGroup::threads)
        .build();
  }

  private static RowSource stacks(Arguments arguments) {
    Context context = arguments.context();
    Function<Operands, Iterable<?>> chosen = chosenThreads(arguments);
    return operands -> {
      Set<Ref> threads = new LinkedHashSet<>();
      for (Object thread : chosen.apply(operands)) {
        if (thread != null) {
          threads.add(new Ref(requireThread(thread, arguments)));
        }
      }
      List<StackGroup> groups = StackGroup.group(Threads.of(context.snapshot()), threads);
      // The groups themselves rest on the stacks, whichever columns are read.
      groups.forEach(group -> withStack(context, group.first()));
      return groups;
    };
  }

  private static RowSource users(Arguments arguments) {
    Context context = arguments.context();
    Function<Operands, NodeSet> set = arguments.objects(0);
    return operands -> {
      allThreads(context).forEach(thread -> withStack(context, Values.id(thread)));
      return Rows.objects(ThreadUse.of(context.snapshot()).usersOf(set.apply(operands)));
    };
  }

  private static Function<Operands, Iterable<?>> chosenThreads(Arguments arguments) {
    return arguments.has(0) ? arguments.each(0) : operands -> allThreads(arguments.context());
  }

  private static RowSource perThread(
      Arguments arguments, BiFunction<Context, Integer, List<?>> rows) {
    Context context = arguments.context();
    Function<Operands, Iterable<?>> chosen = chosenThreads(arguments);
    return operands ->
        Rows.<Object, Object>flatMap(
            chosen.apply(operands),
            thread ->
                thread == null ? List.of() : rows.apply(context, requireThread(thread, arguments)));
  }

  private static Iterable<?> allThreads(Context context) {
    Threads threads = Threads.of(context.snapshot());
    if (!threads.areAllKnown()) {
      context.doubt(UNKNOWN_THREADS);
    }
    return Rows.objects(threads.all());
  }

  private static List<Threads.Frame> frames(Context context, int thread) {
    return withStack(context, thread).frames(thread);
  }

  private static List<Threads.ThreadLocalValue> threadLocals(Context context, int thread) {
    Threads threads = Threads.of(context.snapshot());
    if (!threads.hasReadableThreadLocals(thread)) {
      context.doubt(UNREADABLE_THREAD_LOCALS);
    }
    return threads.threadLocals(thread);
  }

  /** The threads, with a doubt if the dump lacks the stack of this one. */
  static Threads withStack(Context context, int thread) {
    return new ThreadProperties(context).withStack(thread);
  }

  private static @Nullable String orDoubt(@Nullable String value, Context context, Doubt doubt) {
    if (value == null) {
      context.doubt(doubt);
    }
    return value;
  }

  static int requireThread(Object value, Arguments arguments) {
    if (value instanceof Ref ref
        && arguments.context().objects().classOf(ref.id()).isA("java.lang.Thread")) {
      return ref.id();
    }
    throw new QueryError(
        ErrorCode.TYPE_MISMATCH,
        arguments.span(0),
        "a thread is needed here, and this is " + arguments.context().values().describeType(value));
  }
}
