package dev.heapql.query.builtin;

import dev.heapql.grammar.QueryError;
import dev.heapql.model.HeapClass;
import dev.heapql.model.Ref;
import dev.heapql.model.Snapshot;
import dev.heapql.model.threads.Threads;
import dev.heapql.query.plan.Candidates;
import dev.heapql.query.plan.Context;
import dev.heapql.query.plan.Frame;
import dev.heapql.query.plan.RowType;
import dev.heapql.query.plan.Rows;
import dev.heapql.query.plan.Type;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;

/** The sources about threads. */
final class ThreadSources {
  private ThreadSources() {}

  static List<SourceDef> all() {
    return List.of(
        SourceDef.of(
            new Doc(
                "threads()",
                "The live threads, virtual ones included. The rows are the Thread objects.",
                "threads() order by retained desc"),
            context -> threadRows(context, Candidates.ANY),
            arguments -> {
              Snapshot snapshot = arguments.snapshot();
              List<HeapClass> types = snapshot.classes().subclassesOf("java.lang.Thread").list();
              arguments.returns(threadRows(arguments.context(), Candidates.of(types)));
              return frame -> Rows.objects(Threads.of(snapshot).all());
            }),
        SourceDef.of(
            new Doc(
                "frames(thread)",
                "A thread's stack, innermost first. `locals` is a list of objects.",
                "select t.name, f.method, f.locals from threads() t, frames(t) f"),
            RowType.of(Threads.Frame.class)
                .column("method", Type.TEXT, Threads.Frame::method)
                .column("file", Type.TEXT, Threads.Frame::file)
                .column("line", Type.NUMBER, Threads.Frame::line)
                .column("locals", Type.LIST, Threads.Frame::locals)
                .hidden("depth", Type.NUMBER, Threads.Frame::depth)
                .hidden("thread", Type.OBJECT, frame -> new Ref(frame.thread()))
                .build(),
            arguments -> perThread(arguments, Threads::frames)),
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
            arguments -> perThread(arguments, Threads::threadLocals)));
  }

  private static RowType threadRows(Context context, Candidates candidates) {
    Supplier<Threads> threads = () -> Threads.of(context.snapshot());
    return RowType.of(Ref.class)
        .column("address", Type.ADDRESS, thread -> context.objects().address(thread.id()))
        .column("name", Type.TEXT, thread -> threads.get().name(thread.id()))
        .column(
            "state", Type.oneOf(Thread.State.values()), thread -> threads.get().state(thread.id()))
        .column("daemon", Type.BOOLEAN, thread -> threads.get().daemon(thread.id()))
        .column("virtual", Type.BOOLEAN, thread -> threads.get().isVirtual(thread.id()))
        .column("stack", Type.TEXT, thread -> threads.get().stack(thread.id()))
        .column("retained", Type.BYTES, thread -> context.snapshot().retained(thread.id()))
        .buildOnObjects(candidates);
  }

  private static Function<Frame, Iterable<?>> perThread(
      Arguments arguments, BiFunction<Threads, Integer, List<?>> rows) {
    Snapshot snapshot = arguments.snapshot();
    Function<Frame, Iterable<?>> chosen =
        arguments.has(0) ? arguments.each(0) : frame -> Rows.objects(Threads.of(snapshot).all());
    return frame ->
        Rows.<Object, Object>flatMap(
            chosen.apply(frame),
            thread ->
                thread == null
                    ? List.of()
                    : rows.apply(Threads.of(snapshot), requireThread(thread, arguments)));
  }

  private static int requireThread(Object value, Arguments arguments) {
    if (value instanceof Ref ref
        && arguments.context().objects().classOf(ref.id()).isA("java.lang.Thread")) {
      return ref.id();
    }
    throw new QueryError(
        arguments.span(0),
        "a thread is needed here, and this is " + arguments.context().values().describeType(value));
  }
}
