package dev.heapql.analysis.paths;

import dev.heapql.graph.EdgeKind;
import dev.heapql.graph.Graph;
import dev.heapql.graph.Inbound;
import dev.heapql.graph.NodeSet;
import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.references.Link;
import dev.heapql.store.LongColumn;
import dev.heapql.work.Job;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The inbound and outbound references of objects. An object's reference to its own class is left
 * out: nearly every object has one, and through classes and loaders everything leads to everything.
 */
public final class Neighbours {
  /** An object with more references than this is indexed before one of them is looked for. */
  private static final int WIDE = 256;

  /** An index takes up to 32 bytes for each reference while it grows: a quarter of the heap. */
  private static final long WIDEST_INDEXED = Runtime.getRuntime().maxMemory() / 128;

  private static final int INDEXES_KEPT = 8;

  private final Snapshot snapshot;

  /** A query may ask for the reference to each element of one huge array in turn. */
  private final Map<Integer, WideObject> indexes = new ConcurrentHashMap<>();

  /** The slot of each edge, and the pairs of a target and an edge's offset, sorted. */
  private record WideObject(IntArrayList slots, LongArrayList byTarget) {}

  private Neighbours(Snapshot snapshot) {
    this.snapshot = snapshot;
  }

  /** Makes one, to be used for the length of a statement. */
  public static Neighbours of(Snapshot snapshot) {
    return new Neighbours(snapshot);
  }

  public NodeSet referrers(NodeSet targets) {
    Graph graph = snapshot.graph();
    Inbound inbound = snapshot.inbound();
    NodeSet sources = new NodeSet(graph.nodeCount());
    for (int target : targets.toArray()) {
      HeapClass represented = snapshot.objects().asClass(target);
      int previous = HeapObjects.NONE;
      for (int i = inbound.first(target); i < inbound.end(target); i++) {
        Job.checkpoint(i);
        int source = inbound.source(i);
        // An instance is listed once for its class edge, and again if a field refers to the class.
        boolean classEdge =
            represented != null
                && source != previous
                && source != graph.superRoot()
                && snapshot.objects().classOf(source).equals(represented);
        if (source != graph.superRoot() && !classEdge) {
          sources.add(source);
        }
        previous = source;
      }
    }
    return sources;
  }

  public NodeSet referents(NodeSet sources) {
    Graph graph = snapshot.graph();
    NodeSet targets = new NodeSet(graph.nodeCount());
    for (int source : sources.toArray()) {
      for (int edge = graph.firstEdge(source); edge < graph.endEdge(source); edge++) {
        Job.checkpoint(edge);
        if (graph.kind(edge) != EdgeKind.CLASS) {
          targets.add(graph.target(edge));
        }
      }
    }
    return targets;
  }

  /** The set, and all that ordinary strong references lead to from it. */
  public NodeSet reachable(NodeSet starts) {
    Graph graph = snapshot.graph();
    NodeSet reached = new NodeSet(graph.nodeCount());
    reached.addAll(starts);
    IntArrayList pending = IntArrayList.wrap(starts.toArray());
    for (long steps = 1; !pending.isEmpty(); steps++) {
      Job.checkpoint(steps);
      int node = pending.popInt();
      if (snapshot.objects().asClass(node) != null && !starts.contains(node)) {
        continue;
      }
      for (int edge = graph.firstEdge(node); edge < graph.endEdge(node); edge++) {
        Job.checkpoint(edge);
        if (graph.kind(edge) == EdgeKind.ORDINARY && reached.add(graph.target(edge))) {
          pending.push(graph.target(edge));
        }
      }
    }
    return reached;
  }

  /** The references of an object: all, or those to some targets. */
  public List<Link> links(int source, @Nullable NodeSet targets) {
    Graph graph = snapshot.graph();
    if (targets != null && looksUp(source, targets)) {
      return lookUp(source, targets);
    }
    return snapshot
        .links()
        .of(
            source,
            edge ->
                graph.kind(edge) != EdgeKind.CLASS
                    && (targets == null || targets.contains(graph.target(edge))));
  }

  /** Whether {@link #links} finds those to these targets without reading all of the object. */
  public boolean looksUp(int source, NodeSet targets) {
    int degree = snapshot.graph().endEdge(source) - snapshot.graph().firstEdge(source);
    return degree > WIDE && degree <= WIDEST_INDEXED && targets.size() < degree / WIDE;
  }

  private List<Link> lookUp(int source, NodeSet targets) {
    if (indexes.size() >= INDEXES_KEPT && !indexes.containsKey(source)) {
      indexes.clear();
    }
    WideObject index = indexes.computeIfAbsent(source, this::index);
    LongArrayList pairs = index.byTarget();
    List<Link> links = new ArrayList<>();
    for (int target : targets.toArray()) {
      int found =
          Arrays.binarySearch(pairs.elements(), 0, pairs.size(), LongColumn.pair(target, 0));
      for (int i = found < 0 ? ~found : found;
          i < pairs.size() && LongColumn.high(pairs.getLong(i)) == target;
          i++) {
        int offset = LongColumn.low(pairs.getLong(i));
        links.add(
            snapshot
                .links()
                .link(
                    source,
                    index.slots().getInt(offset),
                    snapshot.graph().firstEdge(source) + offset));
      }
    }
    return links;
  }

  private WideObject index(int source) {
    WideObject index = new WideObject(new IntArrayList(), new LongArrayList());
    snapshot
        .references()
        .forEach(
            source,
            (target, kind, slot) -> {
              if (kind != EdgeKind.CLASS) {
                index.byTarget().add(LongColumn.pair(target, index.slots().size()));
              }
              index.slots().add(slot);
            });
    Arrays.sort(index.byTarget().elements(), 0, index.byTarget().size());
    return index;
  }
}
