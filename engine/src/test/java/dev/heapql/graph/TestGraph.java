package dev.heapql.graph;

import dev.heapql.graph.dominators.Dominators;
import dev.heapql.graph.paths.PathRules;
import dev.heapql.graph.reachability.Reachability;
import dev.heapql.graph.reachability.StrongMarks;
import dev.heapql.store.Stage;
import dev.heapql.store.StageWriter;
import dev.heapql.store.Store;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.IntToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A graph that a test lists edge by edge, or draws at random, with the stages built on it. */
final class TestGraph {
  static final Store STORE = Store.temporary();

  /** One edge, of which the source may be the super-root. */
  record Edge(int source, int target, EdgeKind kind) {}

  final Graph graph;

  /** The stored ones, by index in the graph. */
  final List<Edge> edges;

  final int nodes;

  /** Takes the edges of one node. */
  interface NodeSink {
    void add(int target, EdgeKind kind);
  }

  TestGraph(int nodes, List<Edge> unsorted) {
    this(nodes, unsorted, ImpliedEdges.NONE);
  }

  private TestGraph(int nodes, List<Edge> unsorted, ImpliedEdges implied) {
    this.nodes = nodes;
    this.edges = unsorted.stream().sorted(Comparator.comparingInt(Edge::source)).toList();
    Map<Integer, List<Edge>> bySource = edges.stream().collect(Collectors.groupingBy(Edge::source));
    this.graph =
        write(
            nodes,
            implied,
            sink ->
                node ->
                    bySource
                        .getOrDefault(node, List.of())
                        .forEach(edge -> sink.add(edge.target(), edge.kind())));
  }

  /**
   * It has cycles, parallel edges, self edges, all kinds of edge, and nodes that nothing reaches.
   */
  static TestGraph random(Random random, int mostNodes) {
    int nodes = 1 + random.nextInt(mostNodes);
    List<Edge> edges = new ArrayList<>();
    for (int i = 1 + random.nextInt(3); i > 0; i--) {
      edges.add(new Edge(nodes, random.nextInt(nodes), randomKind(random)));
    }
    for (int i = nodes + random.nextInt(2 * nodes); i > 0; i--) {
      edges.add(new Edge(random.nextInt(nodes), random.nextInt(nodes), randomKind(random)));
    }
    return new TestGraph(nodes, edges, randomImpliedEdges(random, nodes, edges));
  }

  /** A third of the nodes get one, to a root that is held strongly. */
  private static ImpliedEdges randomImpliedEdges(Random random, int nodes, List<Edge> edges) {
    int[] roots =
        edges.stream()
            .filter(edge -> edge.source() == nodes && edge.kind() != EdgeKind.REFERENT)
            .mapToInt(Edge::target)
            .toArray();
    int[] targets = new int[nodes];
    Arrays.setAll(
        targets,
        node ->
            roots.length > 0 && random.nextInt(3) == 0
                ? roots[random.nextInt(roots.length)]
                : Graph.NONE);
    return new ImpliedEdges(node -> targets[node], IntList.of(roots));
  }

  private static EdgeKind randomKind(Random random) {
    return random.nextBoolean()
        ? EdgeKind.ORDINARY
        : List.of(EdgeKind.values()).get(random.nextInt(4));
  }

  static Graph write(int nodes, Function<NodeSink, IntConsumer> edgesOfNode) {
    return write(nodes, ImpliedEdges.NONE, edgesOfNode);
  }

  private static Graph write(
      int nodes, ImpliedEdges implied, Function<NodeSink, IntConsumer> edgesOfNode) {
    Graph.Edges edges =
        sink ->
            (from, to) ->
                IntStream.range(from, to)
                    .forEach(
                        node ->
                            edgesOfNode
                                .apply((target, kind) -> sink.add(node, target, kind))
                                .accept(node));
    return new Graph(
        stage(writer -> Graph.write(writer, nodes, edges)), implied, TestGraph::referentStrength);
  }

  static Stage stage(Consumer<StageWriter> build) {
    return STORE.stage("test", "", build);
  }

  static Reachability reachability(Graph graph) {
    return reachability(graph, null);
  }

  static Reachability reachability(Graph graph, StrongMarks searched) {
    return new Reachability(
        () -> graph, stage(writer -> Reachability.write(graph, searched, writer)));
  }

  static Inbound inbound(Graph graph) {
    return new Inbound(stage(writer -> Inbound.write(graph, writer)));
  }

  static Dominators dominators(Graph graph, IntToLongFunction shallow) {

    return new Dominators(
        stage(
            writer ->
                Dominators.write(graph, marks -> reachability(graph, marks), shallow, writer)));
  }

  private static Strength referentStrength(int node) {
    return Strength.OF_REFERENCES.get(1 + node % 4);
  }

  /** Rules with some of everything: low-priority, repeated and unused starts, avoiding and via. */
  PathRules randomRules(Random random) {
    List<PathRules.Start> starts = new ArrayList<>();
    for (int i = 1 + random.nextInt(4); i > 0; i--) {
      starts.add(
          random.nextInt(8) == 0
              ? PathRules.Start.NOWHERE
              : new PathRules.Start(random.nextInt(nodes), random.nextInt(3) == 0));
    }
    Strength through = Strength.OF_REFERENCES.get(random.nextInt(Strength.OF_REFERENCES.size()));
    return new PathRules(
        starts,
        (source, edge) -> graph.strength(source, edge).isAtLeast(through),
        random.nextBoolean() ? someOf(nodes, random, 4) : null,
        random.nextBoolean()
            ? new PathRules.Via(someOf(nodes, random, 6), someOf(graph.edgeCount(), random, 10))
            : null);
  }

  /** Each number below a bound, with a chance of one in {@code rarity}. */
  static NodeSet someOf(int bound, Random random, int rarity) {
    return NodeSet.of(
        bound, IntStream.range(0, bound).filter(i -> random.nextInt(rarity) == 0).toArray());
  }
}
