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

  private final EdgeBatch batch;
  private final IntArrayList found = new IntArrayList();
  private final int wanted;
  private int hopsTaken;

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
    this.batch = new EdgeBatch(graph);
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
    return new PathSearch(graph, rules, null, Integer.MAX_VALUE, scratch, scratch).run();
  }

  /** Finds a path to every state that has one. An edge out of a target has low priority. */
  static PathGuide toAllStates(Graph graph, PathRules rules, NodeSet targets, Store store) {
    try (Scratch kept = store.scratch();
        Scratch scratch = store.scratch()) {
      PathSearch search = new PathSearch(graph, rules, targets, Integer.MAX_VALUE, kept, scratch);
      Bits passed = rules.via() == null ? null : search.passed;
      PathGuide guide = PathGuide.index(search.run(), passed, graph.nodeCount(), kept);
      kept.detach();
      return guide;
    }
  }

  private PathForest run() {
    offerStarts();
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
    return new PathForest(entries::get, entries.size(), runs::get, runs.size());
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
      expandLevel(levelStart, levelEnd, ++length);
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

  private void expandLevel(int start, int end, int nextLength) {
    for (int first = start; first < end && !isDone(); first += batch.size()) {
      batch.clear();
      for (int position = first; position < end && !batch.isFull(); position++) {
        batch.add(LongColumn.high(entries.get(position)));
      }
      batch.fetch();
      for (int i = 0; i < batch.size(); i++) {
        Job.checkpoint(first + i, graph.nodeCount());
        expand(i, first + i, nextLength);
      }
    }
  }

  private void expand(int inBatch, int position, int nextLength) {
    int node = batch.node(inBatch);
    if (nextLength > 1 && isAvoided(node)) {
      return;
    }
    boolean hasPassed = via != null && passed.get(position);
    boolean leavesTarget = targets.get(node);
    for (int edge = batch.firstEdge(inBatch); edge < batch.endEdge(inBatch); edge++) {
      int state =
          enter(graph.target(edge), hasPassed || (via != null && via.edges().contains(edge)));
      if (!visited.get(index(state)) && edges.allows(node, edge)) {
        if (leavesTarget || graph.kind(edge).isLowPriority()) {
          defer(state, position, nextLength);
        } else {
          visit(state, position);
        }
      }
    }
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
