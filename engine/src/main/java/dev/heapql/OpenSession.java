package dev.heapql;

import dev.heapql.grammar.Syntax;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.Ref;
import dev.heapql.model.trace.Trace;
import dev.heapql.model.values.Composite;
import dev.heapql.query.Interpreter;
import dev.heapql.query.bind.definitions.Definitions;
import dev.heapql.query.catalog.Catalog;
import dev.heapql.query.context.Notes;
import dev.heapql.query.rows.Rows;
import dev.heapql.query.types.PlainValues;
import dev.heapql.query.types.Times;
import dev.heapql.query.types.Values;
import dev.heapql.work.DeferredList;
import dev.heapql.work.Job;
import java.math.BigDecimal;
import java.net.URI;
import java.nio.file.Path;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A session on an open heap. It is also where values cross between the API and the engine. */
final class OpenSession implements Session {
  final OpenHeap heap;
  final Interpreter interpreter;

  /** Takes the notes of each statement that the session runs. */
  final Consumer<Notes> notesListener;

  OpenSession(OpenHeap heap, Definitions definitions, Consumer<Notes> notesListener) {
    this.notesListener = notesListener;
    this.heap = heap;
    this.interpreter = new Interpreter(heap.dataset(), definitions);
  }

  Catalog catalog() {
    return interpreter.definitions().catalog();
  }

  @Override
  public Query prepare(String text) {
    return new PreparedQuery(this, text, heap.run(() -> Syntax.parse(text)), Map.of(), null);
  }

  @Override
  public void set(String name, @Nullable Object value) {
    heap.requireOpen();
    interpreter.set(name, toEngine(value));
  }

  @Override
  public Set<String> variables() {
    heap.requireOpen();
    Set<String> names = interpreter.definitions().variableNames();
    names.removeIf(name -> name.startsWith("#"));
    return names;
  }

  @Override
  public void define(String name, Function<List<@Nullable Object>, @Nullable Object> function) {
    heap.requireOpen();
    if (catalog().isCallable(name)) {
      throw Failures.wrongCall(
          ErrorCode.DUPLICATE_NAME, name + "() is built in, and cannot be defined again", "");
    }
    Definitions.HostFunction host =
        context -> {
          OpenHeap seen = heap.asSeenBy(context);
          OpenSession owner = seen.equals(heap) ? this : seen.newSession(notes -> {});
          return arguments -> owner.call(function, arguments);
        };
    interpreter.definitions().put(name, host);
  }

  private @Nullable Object call(
      Function<List<@Nullable Object>, @Nullable Object> function,
      List<@Nullable Object> arguments) {
    Job job = Job.current();
    try {
      return toEngine(
          function.apply(arguments.stream().map(argument -> toApi(argument, job)).toList()));
    } catch (Throwable e) {
      throw Failures.ofFunction(null, e);
    }
  }

  @Override
  public List<Builtin> builtins() {
    return Builtin.in(catalog());
  }

  @Override
  public Set<String> functions() {
    heap.requireOpen();
    return interpreter.definitions().functionNames();
  }

  @Override
  public List<Result.Doubt> propertyDoubts() {
    return StreamedResult.published(heap.run(interpreter.readerNotes()::doubts));
  }

  @Override
  public List<String> namesIn(String sources, String owner) {
    return heap.run(() -> interpreter.namesIn(sources, owner));
  }

  @Override
  public List<String> wordsOf(String sources, String value) {
    return heap.run(() -> interpreter.wordsOf(sources, value));
  }

  @Nullable Object toEngine(@Nullable Object value) {
    if (value instanceof DumpedObject object) {
      return object.refIn(heap);
    }
    if (value instanceof Iterable<?> items && !(value instanceof Path)) {
      List<@Nullable Object> list = new ArrayList<>();
      items.forEach(item -> list.add(toEngine(item instanceof Row row ? subjectOf(row) : item)));
      return list;
    }
    boolean isText = value instanceof CharSequence || value instanceof Path || value instanceof URI;
    Object plain =
        value == null ? null : Values.fromJava(isText ? value.toString() : PlainValues.of(value));
    if (plain == null
        || plain instanceof Boolean
        || plain instanceof Number
        || plain instanceof String
        || plain instanceof UUID
        || Times.isTime(plain)) {
      return plain;
    }
    throw Failures.wrongCall(
        ErrorCode.INVALID_CALL,
        "a query cannot use a " + plain.getClass().getName(),
        "Give null, a number, a boolean, a string, a time, a UUID, a HeapObject, or an iterable of these.");
  }

  /** Objects keep the job of their query, so that cancelling it stops what they start too. */
  @Nullable Object toApi(@Nullable Object value, Job job) {
    // Most values are these, and a test for an interface such as List is slow to fail.
    if (value == null || value instanceof String || value instanceof Long) {
      return value;
    }
    if (value instanceof Ref ref) {
      return new DumpedObject(this, ref.id(), job);
    }
    if (value instanceof HeapClass type) {
      return type.name();
    }
    if (value instanceof List<?> list) {
      return listToApi(list, job);
    }
    if (value instanceof Trace trace) {
      Supplier<List<HeapPath.Step>> steps =
          () -> trace.steps().stream().map(step -> toApi(step, job)).toList();
      return new HeapPath(
          trace.origin(),
          trace.steps() instanceof DeferredList
              ? new DeferredList<>(() -> heap.runAfter(job, steps))
              : steps.get());
    }
    if (value instanceof Composite) {
      return value.toString();
    }
    return value instanceof BigDecimal ? value : Values.fromJava(value);
  }

  /** The engine's own kinds of list may read the dump, and so need the heap to be open. */
  private List<@Nullable Object> listToApi(List<?> list, Job job) {
    boolean isInMemory = list instanceof ArrayList || !(list instanceof AbstractList);
    return isInMemory
        ? Rows.view(list.size(), index -> toApi(list.get(index), job))
        : Rows.view(
            heap.runAfter(job, list::size),
            index -> toApi(heap.runAfter(job, () -> list.get(index)), job));
  }

  private HeapPath.Step toApi(Trace.Step step, Job job) {
    return new HeapPath.Step(
        new DumpedObject(this, step.object(), job),
        step.reference(),
        step.anonymousReference(),
        step.repeats(),
        step.strength().name(),
        step.remark(),
        step.suspect(),
        step.labels());
  }

  private static @Nullable Object subjectOf(Row row) {
    return row.object().isPresent() ? row.object().get() : row.get(0);
  }
}
