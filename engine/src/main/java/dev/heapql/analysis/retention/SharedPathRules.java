package dev.heapql.analysis.retention;

import dev.heapql.graph.EdgeKind;
import dev.heapql.graph.EdgeLookup;
import dev.heapql.graph.Graph;
import dev.heapql.graph.NodeSet;
import dev.heapql.graph.flow.IndependentPaths;
import dev.heapql.hprof.RootKind;
import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.ClassSet;
import dev.heapql.model.classes.Field;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.references.Link;
import dev.heapql.model.references.Links;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.Arrays;
import java.util.Collections;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Which parts of a heap independent paths may share, since they explain nothing. */
final class SharedPathRules implements IndependentPaths.SharingRules {
  /** How many of the objects nearest to a target are searched for one that may be a part of it. */
  private static final int NEIGHBOURHOOD = 1000;

  private final Graph graph;
  private final HeapObjects objects;
  private final Links links;
  private final EdgeLookup lookup;
  private final NodeSet permanent;
  private final ClassSet views;
  private final ClassSet contexts;

  private SharedPathRules(Snapshot snapshot) {
    this.graph = snapshot.graph();
    this.objects = snapshot.objects();
    this.links = snapshot.links();
    this.lookup = snapshot.edgeLookup();
    this.views = snapshot.classes().subclassesOf("android.view.View");
    this.contexts = snapshot.classes().subclassesOf("android.content.Context");
    this.permanent = new NodeSet(graph.nodeCount());
    snapshot.classes().recorded().forEach(type -> permanent.add(type.objectId()));
    snapshot.roots().all().stream()
        .filter(root -> root.kind() == RootKind.THREAD_OBJECT)
        .forEach(root -> permanent.add(root.object()));
    Arrays.stream(objects.instancesOf("android.os.MessageQueue")).forEach(permanent::add);
    Arrays.stream(objects.instancesOf("android.app.Application")).forEach(permanent::add);
  }

  static SharedPathRules of(Snapshot snapshot) {
    return snapshot.part(SharedPathRules.class, SharedPathRules::new);
  }

  /**
   * Classes; running threads and their message queues, to which every Handler points; and the
   * Application, to which every Activity does.
   */
  NodeSet permanent() {
    return permanent;
  }

  @Override
  public boolean isPermanent(int node) {
    return permanent.contains(node);
  }

  /**
   * A view is a part of its context. So is anything built the same way: the target holds it, and it
   * holds the target by a field that a neighbour of it holds the target by too.
   */
  @Override
  public boolean isPartOf(int node, int target) {
    if (views.contains(objects.classOf(node)) && contexts.contains(objects.classOf(target))) {
      return true;
    }
    return objects.hasInstanceFields(node)
        && sharesOwnerField(node, target)
        && isNear(target, node);
  }

  private boolean sharesOwnerField(int node, int owner) {
    Set<String> ownerFields = fieldsTo(node, owner);
    return !ownerFields.isEmpty()
        && IntStream.range(graph.firstEdge(node), graph.endEdge(node))
            .map(graph::target)
            .anyMatch(
                neighbour ->
                    neighbour != node
                        && !Collections.disjoint(ownerFields, fieldsTo(neighbour, owner)));
  }

  private Set<String> fieldsTo(int source, int target) {
    if (objects.classOf(source).isArray() || lookup.first(source, target) == EdgeLookup.NONE) {
      return Set.of();
    }
    return links.of(source, edge -> graph.target(edge) == target).stream()
        .map(Link::field)
        .filter(Objects::nonNull)
        .map(Field::qualifiedName)
        .collect(Collectors.toSet());
  }

  private boolean isNear(int from, int to) {
    IntArrayList found = IntArrayList.of(from);
    IntSet seen = new IntOpenHashSet(found);
    for (int i = 0; i < found.size(); i++) {
      int node = found.getInt(i);
      int end = Math.min(graph.endEdge(node), graph.firstEdge(node) + NEIGHBOURHOOD);
      for (int edge = graph.firstEdge(node); edge < end && seen.size() < NEIGHBOURHOOD; edge++) {
        if (graph.kind(edge) == EdgeKind.ORDINARY && seen.add(graph.target(edge))) {
          found.add(graph.target(edge));
        }
      }
    }
    return seen.contains(to);
  }
}
