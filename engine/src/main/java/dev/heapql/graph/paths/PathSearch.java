package dev.heapql.graph.paths;

import dev.heapql.graph.Bits;
import dev.heapql.graph.EdgeBatch;
import dev.heapql.graph.EdgeFilter;
import dev.heapql.graph.EdgeKind;
import dev.heapql.graph.Graph;
import dev.heapql.graph.NodeSet;
import dev.heapql.store.LongColumn;
import dev.heapql.store.LongStack;
import dev.heapql.store.Scratch;
import dev.heapql.store.Store;
import dev.heapql.work.Job;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds, for each target, the path with the fewest low-priority hops, and of those the shortest.
 *
 * <p>It is a breadth-first search in rounds. A low-priority hop is deferred to the next round,
 * which resumes it when it reaches that length. With a {@code via} rule each node has two
 * <i>states</i>, before and after passing.
 */
public final class PathSearch {
  private static final int ALL = Integer.MAX_VALUE;
  private static final int PASSED = 1 << EdgeKind.SHIFT;

  private final Graph graph;
  private final PathRules rules;
  private final EdgeFilter edges;
  private final PathRules.@Nullable Via via;
  private final Bits targets;
  private final Bits visited;
  private final Bits deferred;

  /** For each position, whether the path has passed; unused without a {@code via} rule. */
  private final Bits passed;

  private final LongStack entries;
  private final LongStack runs;

  /** Two elements for each deferred hop: the state and the position before it, then its length. */
  private final LongStack deferredHops;

  private final LevelExpander levels;

  private final IntArrayList found = new IntArrayList();
  private final int wanted;
  private int hopsTaken;
  private boolean followsImplied;

  /** Of the paths that the level being expanded leads to. */
  private int nextLength;

  /** The forest, and the positions in it of the targets that have a path, most direct first. */
  public record Result(PathForest forest, IntList targets) {}

  private PathSearch(
      Graph graph,
      PathRules rules,
      @Nullable NodeSet targets,
      int wanted,
      Scratch kept,
      Scratch scratch) {
    this.graph = graph;
    this.rules = rules;
    this.edges = rules.edges();
    this.via = rules.via();
    this.targets = targets == null ? new Bits(graph.nodeCount()) : targets.toBits();
    this.wanted = wanted;
    int states = graph.nodeCount() * (via == null ? 1 : 2);
    this.visited = new Bits(states);
    this.deferred = new Bits(states);
    int positions = states + (rules.avoided() == null ? 0 : rules.starts().size());
    this.passed = new Bits(via == null ? 0 : positions);
    this.entries = kept.stack(positions);
    this.runs = kept.stack(positions);
    this.deferredHops = scratch.stack((int) Math.min(Integer.MAX_VALUE, 2L * states));
    this.levels = new LevelExpander(HopReader::new, this::take);
  }

  /** Searches until all targets are found. An edge out of a target has low priority. */
  public static Result toTargets(Graph graph, PathRules rules, NodeSet targets, Store store) {
    try (Scratch kept = store.scratch();
        Scratch scratch = store.scratch()) {
      PathSearch search = new PathSearch(graph, rules, targets, targets.size(), kept, scratch);
      Result whole = new Result(search.run(), search.found);
      Optional<Result> pruned = whole.forest().prunedTo(whole.targets());
      if (pruned.isEmpty()) {
        kept.detach();
      }
      return pruned.orElse(whole);
    }
  }

  /** Finds a path to every node that has one. The forest lives as long as the scratch. */
  static PathForest toAll(Graph graph, PathRules rules, Scratch scratch) {
    return new PathSearch(graph, rules, null, ALL, scratch, scratch).run();
  }

  /** Finds a path to every state that has one. An edge out of a target has low priority. */
  static PathGuide toAllStates(Graph graph, PathRules rules, NodeSet targets, Store store) {
    try (Scratch kept = store.scratch();
        Scratch scratch = store.scratch()) {
      PathSearch search = new PathSearch(graph, rules, targets, ALL, kept, scratch);
      Bits passed = rules.via() == null ? null : search.passed;
      PathGuide guide = PathGuide.index(search.run(), passed, graph.nodeCount(), kept);
      kept.detach();
      return guide;
    }
  }

  private PathForest run() {
    offerStarts();
    followsImplied = graph.impliesEdgesTo(this::isWorthEntering);
    int roundStart = 0;
    int hopsOfRound = 0;
    while (!isDone() && (roundStart < entries.size() || hopsTaken < deferredHops.size())) {
      runRound(roundStart, hopsOfRound);
      roundStart = entries.size();
      hopsOfRound = deferredHops.size();
    }
    if (runs.isEmpty() && !entries.isEmpty()) {
      runs.push(LongColumn.pair(0, 0));
    }
    return new PathForest(
        PathForest.Pairs.of(entries::get, entries.size()),
        PathForest.Pairs.of(runs::get, runs.size()));
  }

  private void offerStarts() {
    List<PathRules.Start> starts = rules.starts();
    for (int i = 0; i < starts.size(); i++) {
      PathRules.Start start = starts.get(i);
      if (start.node() < 0) {
        continue;
      }
      int state = enter(start.node(), false);
      if (start.lowPriority()) {
        defer(state, ~i, 0);
      } else if (!visited.get(index(state))) {
        visit(state, ~i);
      }
    }
  }

  /**
   * Goes level by level from {@code roundStart}, resuming the hops deferred before {@code hopsEnd}.
   */
  private void runRound(int roundStart, int hopsEnd) {
    int levelStart = roundStart;
    int length = 0;
    while (levelStart < entries.size() || hopsTaken < hopsEnd) {
      if (levelStart == entries.size()) {
        length = (int) deferredHops.get(hopsTaken + 1);
      }
      resumeDeferred(length, hopsEnd);
      int levelEnd = entries.size();
      if (levelStart < levelEnd) {
        runs.push(LongColumn.pair(levelStart, length));
      }
      if (isDone()) {
        return;
      }
      nextLength = ++length;
      levels.expand(levelStart, levelEnd, this::isDone);
      levelStart = levelEnd;
    }
  }

  private void resumeDeferred(int length, int hopsEnd) {
    while (hopsTaken < hopsEnd && deferredHops.get(hopsTaken + 1) == length) {
      long hop = deferredHops.get(hopsTaken);
      hopsTaken += 2;
      int state = LongColumn.high(hop);
      // An avoided node may begin a path, even if a better path has already ended at it.
      if (!visited.get(index(state)) || (length == 0 && isAvoided(state & ~PASSED))) {
        visit(state, LongColumn.low(hop));
      }
    }
  }

  /** Takes a hop to a state, which is complemented if the hop has low priority. */
  private void take(int hop, int parent) {
    if (hop < 0) {
      if (!visited.get(index(~hop))) {
        defer(~hop, parent, nextLength);
      }
    } else if (!visited.get(index(hop))) {
      visit(hop, parent);
    }
  }

  private final class HopReader implements LevelExpander.Reader {
    private final EdgeBatch batch = new EdgeBatch(graph);
    private final LevelExpander.Hops hops;

    HopReader(LevelExpander.Hops hops) {
      this.hops = hops;
    }

    @Override
    public int read(int start, int end, int mostEdges) {
      int edgesLeft = mostEdges;
      for (int first = start; first < end && !isDone(); first += batch.size()) {
        fetch(first, end);
        for (int i = 0; i < batch.size(); i++) {
          edgesLeft -= batch.endEdge(i) - batch.firstEdge(i);
          if (edgesLeft < 0) {
            return first + i;
          }
          expand(i, first + i);
        }
      }
      return end;
    }

    private void fetch(int first, int end) {
      batch.clear();
      for (int position = first; position < end && !batch.isFull(); position++) {
        Job.checkpoint(position, graph.nodeCount());
        batch.add(LongColumn.high(entries.get(position)));
      }
      batch.fetch();
    }

    private void expand(int inBatch, int position) {
      int node = batch.node(inBatch);
      if (nextLength > 1 && isAvoided(node)) {
        return;
      }
      int end = batch.endEdge(inBatch);
      for (int edge = batch.firstEdge(inBatch); edge < end; edge++) {
        follow(node, edge, position);
      }
      if (followsImplied && graph.impliedEdge(node) != Graph.NONE) {
        follow(node, graph.impliedEdge(node), position);
      }
    }

    private void follow(int node, int edge, int position) {
      boolean hasPassed = via != null && (passed.get(position) || via.edges().contains(edge));
      int state = enter(graph.target(edge), hasPassed);
      if (!visited.get(index(state)) && edges.allows(node, edge)) {
        boolean isLowPriority = targets.get(node) || graph.kind(edge).isLowPriority();
        hops.add(isLowPriority ? ~state : state, position);
      }
    }
  }

  /** Not if it has its best path already, or is a dead end at which no path is wanted. */
  private boolean isWorthEntering(int node) {
    boolean isDeadEnd = isAvoided(node) && !targets.get(node) && wanted != ALL;
    return !isDeadEnd && (via != null || !visited.get(node));
  }

  private int enter(int node, boolean hasPassed) {
    return via != null && (hasPassed || via.nodes().contains(node)) ? node | PASSED : node;
  }

  private int index(int state) {
    return state < PASSED ? state : state - PASSED + graph.nodeCount();
  }

  private void visit(int state, int parent) {
    int node = state & ~PASSED;
    int position = entries.size();
    boolean first = visited.add(index(state));
    entries.push(LongColumn.pair(node, parent));
    if (state != node) {
      passed.set(position);
    }
    if (first && targets.get(node) && (via == null || state != node)) {
      found.add(position);
    }
  }

  /** Hops are deferred in order of cost, so only the first to a state matters. */
  private void defer(int state, int parent, int length) {
    if (deferred.add(index(state))) {
      deferredHops.push(LongColumn.pair(state, parent));
      deferredHops.push(length);
    }
  }

  private boolean isAvoided(int node) {
    NodeSet avoided = rules.avoided();
    return avoided != null && avoided.contains(node);
  }

  private boolean isDone() {
    return found.size() == wanted;
  }
}
