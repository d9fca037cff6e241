package dev.heapql.model;

import dev.heapql.graph.EdgeKind;
import dev.heapql.graph.Graph;
import dev.heapql.graph.ImpliedEdges;
import dev.heapql.graph.Strength;
import dev.heapql.hprof.AddressMap;
import dev.heapql.model.classes.Classes;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.references.References;
import dev.heapql.model.references.Root;
import dev.heapql.store.LongColumn;
import dev.heapql.store.Stage;
import dev.heapql.store.StageWriter;
import dev.heapql.work.Job;
import dev.heapql.work.Parallel;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;

/**
 * Turns the references and roots of a snapshot into a graph. An instance is one thread's part.
 *
 * <p>An object's edges are in the order of {@link References#forEach}: fields or elements, then
 * implicit references, and its class last. The super-root's lead to the GC roots that no thread
 * retains. Beside the graph's own columns it writes:
 *
 * <pre>
 * references.implied   long[classes]  the target of the implied edge of its instances, or -1
 * references.dangling  long[1]        the number of references to objects that the dump lacks
 * </pre>
 */
final class HeapGraphWriter implements Parallel.Block, References.AddressVisitor {
  private static final int PREFETCH_OBJECTS = 256;

  /** Addresses are looked up together, at most so many, so that their cache misses overlap. */
  private static final int BATCH = 1 << 13;

  private final AddressMap addressMap;
  private final HeapObjects objects;
  private final References references;
  private final List<Root> roots;
  private final Graph.EdgeSink sink;
  private final LongAdder dangling;

  // By reference of the batch.
  private final int[] sources = new int[BATCH];
  private final long[] addresses = new long[BATCH];
  private final byte[] kinds = new byte[BATCH];
  private final int[] targets = new int[BATCH];

  private final long[] room = new long[BATCH];
  private int size;
  private int source;

  private HeapGraphWriter(
      AddressMap addressMap,
      HeapObjects objects,
      References references,
      List<Root> roots,
      Graph.EdgeSink sink,
      LongAdder dangling) {
    this.addressMap = addressMap;
    this.objects = objects;
    this.references = references;
    this.roots = roots;
    this.sink = sink;
    this.dangling = dangling;
  }

  static void write(
      StageWriter stage,
      AddressMap addressMap,
      Classes classes,
      HeapObjects objects,
      References references,
      List<Root> roots) {
    LongAdder dangling = new LongAdder();
    Job.phase(0.95);
    Graph.write(
        stage,
        objects.count(),
        sink -> new HeapGraphWriter(addressMap, objects, references, roots, sink, dangling));
    long[] implied = new long[classes.count()];
    for (HeapClass type : classes.all()) {
      implied[type.index()] =
          objects.count(type) > 0 ? references.impliedTargetOf(type) : Graph.NONE;
    }
    stage.put("implied", implied);
    stage.put("dangling", dangling.sum());
  }

  static ImpliedEdges readImpliedEdges(Stage stage, HeapObjects objects) {
    LongColumn stored = stage.longs("implied");
    int[] byClass = new int[stored.length()];
    IntList targets = new IntArrayList();
    for (int type = 0; type < byClass.length; type++) {
      byClass[type] = (int) stored.get(type);
      if (byClass[type] != Graph.NONE) {
        targets.add(byClass[type]);
      }
    }
    return new ImpliedEdges(id -> byClass[objects.classIndex(id)], targets);
  }

  @Override
  public void run(int from, int to) {
    int end = Math.min(to, objects.count());
    for (int first = from; first < end; first += PREFETCH_OBJECTS) {
      addObjects(first, Math.min(end, first + PREFETCH_OBJECTS));
      flush();
    }
    if (to > end) {
      addRoots();
    }
  }

  private void addObjects(int from, int to) {
    objects.prefetcher().prefetchIfScattered(from, to);
    for (int id = from; id < to; id++) {
      source = id;
      references.forEachAddress(id, this);
    }
  }

  @Override
  public void visit(long address, EdgeKind kind, int slot) {
    sources[size] = source;
    addresses[size] = address;
    kinds[size] = kind.code();
    // A null is overwritten by the next, as no CPU could predict a branch on it.
    size += (int) ((address | -address) >>> (Long.SIZE - 1));
    if (size == BATCH) {
      flush();
    }
  }

  private void flush() {
    addressMap.idsOf(addresses, size, targets, room);
    addEdges();
    size = 0;
  }

  private void addEdges() {
    for (int i = 0; i < size; i++) {
      if (targets[i] == HeapObjects.NONE) {
        dangling.increment();
      } else {
        sink.add(sources[i], targets[i], EdgeKind.withCode(kinds[i]));
      }
    }
  }

  private void addRoots() {
    for (Root root : roots) {
      if (!root.heldByThread()) {
        EdgeKind strong = root.isLowPriority() ? EdgeKind.LOW_PRIORITY : EdgeKind.ORDINARY;
        EdgeKind kind = root.strength() == Strength.STRONG ? strong : EdgeKind.REFERENT;
        sink.add(objects.count(), root.object(), kind);
      }
    }
  }
}
