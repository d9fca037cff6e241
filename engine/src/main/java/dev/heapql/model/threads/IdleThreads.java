package dev.heapql.model.threads;

import dev.heapql.hprof.RootKind;
import dev.heapql.model.classes.Vm;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.Ref;
import dev.heapql.model.references.Root;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A thread that waits still has what its earlier tasks left in its ThreadLocals. */
public final class IdleThreads {
  private IdleThreads() {}

  /** The threads that wait, and their maps of ThreadLocals. */
  public static IntSet withTheirMaps(HeapObjects objects, Vm vm, List<Root> roots) {
    ThreadStates states = new ThreadStates(objects, vm);
    IntSet found = new IntOpenHashSet();
    for (Root root : roots) {
      if (root.kind() == RootKind.THREAD_OBJECT
          && states.value(root.object(), "threadLocals") instanceof Ref map
          && waits(states.of(root.object()))) {
        found.add(root.object());
        found.add(map.id());
      }
    }
    return found;
  }

  private static boolean waits(Thread.@Nullable State state) {
    return state == Thread.State.WAITING || state == Thread.State.TIMED_WAITING;
  }
}
