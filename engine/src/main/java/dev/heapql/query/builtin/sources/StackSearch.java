package dev.heapql.query.builtin.sources;

import dev.heapql.model.classes.ClassSet;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.Ref;
import dev.heapql.model.threads.Threads;
import dev.heapql.query.catalog.Arguments;
import dev.heapql.query.catalog.DefinedProperty;
import dev.heapql.query.catalog.Doc;
import dev.heapql.query.catalog.FunctionDef;
import dev.heapql.query.context.Context;
import dev.heapql.query.ir.Term;
import dev.heapql.query.types.Type;
import dev.heapql.work.Doubt;
import it.unimi.dsi.fastutil.ints.IntLinkedOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds what a thread is working on, by asking its stack locals for a defined property. */
public final class StackSearch {
  private final Context context;
  private final String name;
  private final DefinedProperty property;

  /**
   * The classes that have a rule. A thread is a local of its own stack, so threads are left out.
   */
  private final ClassSet classes;

  private final Set<String> classNames;

  /** A rule may lead back to the thread whose stack is being searched. */
  @SuppressWarnings("ThreadLocalUsage") // Each search has its own, and leaves it empty.
  private final ThreadLocal<IntSet> inProgress = ThreadLocal.withInitial(IntOpenHashSet::new);

  private StackSearch(Arguments arguments) {
    this.context = arguments.context();
    this.name = arguments.constantText(1);
    this.property = arguments.defined(name);
    this.classes =
        context
            .snapshot()
            .classes()
            .where(type -> property.isDefinedFor().test(type) && !type.isA("java.lang.Thread"));
    this.classNames = classes.list().stream().map(HeapClass::name).collect(Collectors.toSet());
  }

  public static List<FunctionDef> functions() {
    return List.of(
        new FunctionDef(
            new Doc(
                "on_stack(thread, property)",
                "The first value that a defined property has for the stack locals of a thread, innermost first.",
                "select name, on_stack(t, \"host_activity\") from threads() t"),
            StackSearch::bind));
  }

  private static Term bind(Arguments arguments) {
    Term thread = arguments.value(0);
    StackSearch search = new StackSearch(arguments);
    return thread.map(
        Type.ANY,
        value -> value == null ? null : search.of(ThreadSources.requireThread(value, arguments)));
  }

  private @Nullable Object of(int thread) {
    if (classNames.isEmpty() || !inProgress.get().add(thread)) {
      return null;
    }
    try {
      return search(ThreadSources.withStack(context, thread).frames(thread));
    } finally {
      inProgress.get().remove(thread);
    }
  }

  private @Nullable Object search(List<Threads.Frame> frames) {
    int[] locals = localsWithRule(frames);
    for (int local : locals) {
      Object value = property.reader().apply(local);
      if (value != null) {
        return value;
      }
    }
    if (locals.length == 0) {
      doubtIfOptimizedAway(frames);
    }
    return null;
  }

  /** Within a frame, the last local was declared last, as in the innermost of nested loops. */
  private int[] localsWithRule(List<Threads.Frame> frames) {
    IntSet found = new IntLinkedOpenHashSet();
    for (Threads.Frame frame : frames) {
      for (int slot = frame.locals().size() - 1; slot >= 0; slot--) {
        Ref local = frame.locals().get(slot);
        if (classes.contains(context.objects().classIndex(local.id()))) {
          found.add(local.id());
        }
      }
    }
    return found.toIntArray();
  }

  /** Compiled code keeps no local that it has finished with, not even {@code this}. */
  private void doubtIfOptimizedAway(List<Threads.Frame> frames) {
    frames.stream()
        .map(Threads.Frame::className)
        .filter(classNames::contains)
        .findFirst()
        .ifPresent(
            className ->
                context.doubt(
                    new Doubt(
                        "'%s' is unknown for a thread in a method of %s, as no such object is among its locals"
                            .formatted(name, className),
                        "The JIT compiler may have dropped it; look at 'instances(%s)'."
                            .formatted(className))));
  }
}
