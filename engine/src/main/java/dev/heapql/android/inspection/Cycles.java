package dev.heapql.android.inspection;

import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.ClassSet;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.NamedField;
import dev.heapql.work.Job;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.function.IntPredicate;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import shark.HeapGraph;
import shark.HeapObject;

/**
 * Finds the cycles that Shark would follow for ever. It has no way of being stopped, so it must not
 * be given a graph that has one.
 */
final class Cycles {
  static final String VIEW = "android.view.View";

  private static final long END = HeapObjects.NONE;

  private Cycles() {}

  /** Asks Shark's own graph, since such cycles are cut in ours. */
  static void refuseAmongSuperclasses(HeapGraph graph) {
    LongStream.Builder classes = LongStream.builder();
    graph.getClasses().iterator().forEachRemaining(type -> classes.add(type.getObjectId()));
    if (hasCycle(classes.build(), type -> superclassOf(type, graph))) {
      throw SharkGraphs.unreadable("a class is its own superclass");
    }
  }

  /** Looks at the parents of these objects, which need not all be views. */
  static void refuseAmongViews(Snapshot snapshot, IntStream objects) {
    NamedField parent = snapshot.objects().field("mParent");
    ClassSet views = snapshot.classes().subclassesOf(VIEW);
    IntPredicate isView =
        id -> id != HeapObjects.NONE && views.contains(snapshot.objects().classIndex(id));
    LongUnaryOperator next = id -> isView.test((int) id) ? parent.reference((int) id) : END;
    if (hasCycle(objects.filter(isView).asLongStream(), next)) {
      throw SharkGraphs.unreadable("a View is its own parent");
    }
  }

  private static long superclassOf(long type, HeapGraph graph) {
    try {
      HeapObject.HeapClass parent = graph.findObjectById(type).getAsClass().getSuperclass();
      return parent == null ? END : parent.getObjectId();
    } catch (RuntimeException missingOrNoClass) {
      return END;
    }
  }

  /** Takes linear time: a walk ends where an earlier one has been. */
  private static boolean hasCycle(LongStream starts, LongUnaryOperator next) {
    Long2LongOpenHashMap reachedFrom = new Long2LongOpenHashMap();
    return starts.anyMatch(
        start -> {
          if (reachedFrom.containsKey(start)) {
            return false;
          }
          long node = start;
          while (node != END && !reachedFrom.containsKey(node)) {
            reachedFrom.put(node, start);
            Job.checkpoint(reachedFrom.size());
            node = next.applyAsLong(node);
          }
          return node != END && reachedFrom.get(node) == start;
        });
  }
}
