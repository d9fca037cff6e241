package dev.heapql.model;

import dev.heapql.graph.EdgeKind;
import dev.heapql.graph.Graph;
import dev.heapql.graph.Strength;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.references.References;
import dev.heapql.model.references.Root;
import dev.heapql.store.StageWriter;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;

/**
 * Turns the references and roots of a snapshot into a graph.
 *
 * <p>An object's edges are in the order of {@link References#forEach}: fields or elements, then
 * implicit references, and its class last. The super-root's lead to the GC roots that no thread
 * retains. Beside the graph's own columns it writes:
 *
 * <pre>
 * references.dangling  long[1]  the number of references to objects that the dump lacks
 * </pre>
 */
final class HeapGraphWriter {
  private static final int PREFETCH_OBJECTS = 256;

  private HeapGraphWriter() {}

  static void write(
      StageWriter stage, HeapObjects objects, References references, List<Root> roots) {
    int objectCount = objects.count();
    LongAdder dangling = new LongAdder();
    Graph.write(
        stage,
        objectCount,
        sink -> {
          References.Visitor visitor = new Forwarder(sink, dangling);
          return node -> {
            if (node % PREFETCH_OBJECTS == 0) {
              objects.prefetch(node, node + PREFETCH_OBJECTS);
            }
            if (node < objectCount) {
              references.forEach(node, visitor);
            } else {
              addRoots(roots, sink);
            }
          };
        });
    stage.put("dangling", dangling.sum());
  }

  private static void addRoots(List<Root> roots, Graph.EdgeSink sink) {
    for (Root root : roots) {
      if (!root.heldByThread()) {
        EdgeKind strong = root.isLowPriority() ? EdgeKind.LOW_PRIORITY : EdgeKind.ORDINARY;
        sink.add(root.object(), root.strength() == Strength.STRONG ? strong : EdgeKind.REFERENT);
      }
    }
  }

  private record Forwarder(Graph.EdgeSink sink, LongAdder danglingCount)
      implements References.Visitor {
    @Override
    public void visit(int target, EdgeKind kind, int slot) {
      sink.add(target, kind);
    }

    @Override
    public void dangling() {
      danglingCount.increment();
    }
  }
}
