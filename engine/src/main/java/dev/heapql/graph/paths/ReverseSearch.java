package dev.heapql.graph.paths;

import dev.heapql.graph.EdgeLookup;
import dev.heapql.graph.Graph;
import dev.heapql.graph.Inbound;
import dev.heapql.graph.NodeSet;
import dev.heapql.work.Job;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Walks the graph backwards: the predecessors that some rules allow among the states of a {@link
 * PathGuide}.
 */
public final class ReverseSearch {
  private final Graph graph;
  private final Inbound inbound;
  private final EdgeLookup lookup;
  private final PathRules rules;
  private final PathRules.@Nullable Via via;
  private final PathGuide guide;
  private final NodeSet targets;

  /** By state: the first of its starts that has low priority, and the first that does not. */
  private final Int2ObjectMap<IntList> starts = new Int2ObjectOpenHashMap<>();

  /** The guide must follow the rules. An edge out of a target has low priority. */
  public ReverseSearch(
      Graph graph,
      Inbound inbound,
      EdgeLookup lookup,
      PathRules rules,
      PathGuide guide,
      NodeSet targets) {
    this.graph = graph;
    this.inbound = inbound;
    this.lookup = lookup;
    this.rules = rules;
    this.via = rules.via();
    this.guide = guide;
    this.targets = targets;
    for (int index = 0; index < rules.starts().size(); index++) {
      Job.checkpoint(index);
      PathRules.Start start = rules.starts().get(index);
      if (start.node() >= 0) {
        IntList known =
            starts.computeIfAbsent(enter(start.node(), false), state -> new IntArrayList(1));
        if (known.intStream().mapToObj(rules.starts()::get).noneMatch(start::equals)) {
          known.add(index);
        }
      }
    }
  }

  public Graph graph() {
    return graph;
  }

  public PathGuide guide() {
    return guide;
  }

  public boolean hasVia() {
    return via != null;
  }

  public int targetCount() {
    return targets.size();
  }

  public int stateCount() {
    return graph.nodeCount() * (hasVia() ? 2 : 1);
  }

  /** The state in which a path may end at a node. */
  public int finalState(int node) {
    return enter(node, true);
  }

  public int nodeOf(int state) {
    return hasPassed(state) ? state - graph.nodeCount() : state;
  }

  public boolean hasPassed(int state) {
    return state >= graph.nodeCount();
  }

  public IntList startsAt(int state) {
    return starts.getOrDefault(state, IntList.of());
  }

  public boolean isAvoided(int state) {
    NodeSet avoided = rules.avoided();
    return avoided != null && avoided.contains(nodeOf(state));
  }

  /** Whether the guide's path to a state comes through a target. */
  public boolean liesBehindTarget(int state) {
    return guide.passesAny(state, targets);
  }

  public int predecessorCount(int state) {
    return inbound.end(nodeOf(state)) - inbound.first(nodeOf(state));
  }

  /** Visits the states that are reached, and whose nodes have an edge to this one's. */
  public void forEachPredecessor(int state, IntConsumer action) {
    inbound.forEachDistinct(
        nodeOf(state),
        node -> {
          if (node != graph.superRoot() && guide.reaches(node)) {
            action.accept(node);
          }
          if (node != graph.superRoot() && hasPassed(state) && guide.reaches(finalState(node))) {
            action.accept(finalState(node));
          }
        });
  }

  /** The edges that lead from one state to another. */
  public IntList edges(int predecessor, int state) {
    int source = nodeOf(predecessor);
    int target = nodeOf(state);
    IntList edges = new IntArrayList(1);
    for (int edge = lookup.first(source, target);
        edge != EdgeLookup.NONE;
        edge = lookup.next(source, edge)) {
      boolean passes = hasPassed(predecessor) || (via != null && via.edges().contains(edge));
      if (enter(target, passes) == state && rules.edges().allows(source, edge)) {
        edges.add(edge);
      }
    }
    return edges;
  }

  public boolean isLowPriority(int source, int edge) {
    return targets.contains(source) || graph.kind(edge).isLowPriority();
  }

  public boolean isLowPriorityStart(int startIndex) {
    return rules.starts().get(startIndex).lowPriority();
  }

  public int lowPriorityHops(Route route) {
    int count = isLowPriorityStart(route.startIndex()) ? 1 : 0;
    for (int hop = 0; hop < route.edges().length; hop++) {
      count += isLowPriority(route.nodes()[hop], route.edges()[hop]) ? 1 : 0;
    }
    return count;
  }

  /** The guide's path to a state. */
  public Route bestRoute(int state) {
    IntArrayList backwards = new IntArrayList();
    int at = state;
    for (int predecessor = guide.parent(at);
        predecessor != PathGuide.NONE;
        predecessor = guide.parent(at)) {
      IntList edges = edges(predecessor, at);
      backwards.add(
          edges
              .intStream()
              .filter(edge -> !graph.kind(edge).isLowPriority())
              .findFirst()
              .orElse(edges.getInt(0)));
      at = predecessor;
    }
    return route(guide.startIndex(at), IntArrays.reverse(backwards.toIntArray()));
  }

  public Route route(int startIndex, int[] edges) {
    IntStream start = IntStream.of(rules.starts().get(startIndex).node());
    return new Route(
        startIndex,
        IntStream.concat(start, Arrays.stream(edges).map(graph::target)).toArray(),
        edges);
  }

  private int enter(int node, boolean hasPassed) {
    return via != null && (hasPassed || via.nodes().contains(node))
        ? node + graph.nodeCount()
        : node;
  }
}
