package dev.heapql.model.trace;

import dev.heapql.graph.paths.PathForest;
import dev.heapql.graph.paths.PathTree;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.store.IntColumn;
import dev.heapql.store.StageWriter;
import dev.heapql.work.Job;
import dev.heapql.work.Parallel;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Builds a {@link HolderIndex}. Both passes go in the order of addresses, in which an object mostly
 * lies near the one that refers to it; the order of paths would miss the cache at every step.
 *
 * <p>Holders are numbered as threads meet them, so the numbers may differ between two builds.
 *
 * <pre>
 * holders.numbers   int[objects]      by object: its holder's number; 0 if it is unreachable
 * holders.examples  int[holders + 1]  by number: an object to which that holder refers directly; -1
 *                                     for number 0
 * </pre>
 */
final class HolderIndexWriter {
  /** The sources of so many objects are read at once, so that the cache misses overlap. */
  private static final int BATCH = 256;

  private final PathTree tree;
  private final Blamer blamer;
  private final int count;
  private final StageWriter stage;

  /** By object: its holder's number, or for now the complement of an object with that holder. */
  private final IntColumn numbers;

  private final Map<String, Integer> numberByName = new ConcurrentHashMap<>();
  private final IntArrayList examples = IntArrayList.of(HeapObjects.NONE);

  /** Names the last hop of a path, if it is to blame. */
  interface Blamer {
    @Nullable String blame(int source, int target);
  }

  HolderIndexWriter(PathTree tree, Blamer blamer, int count, StageWriter stage) {
    this.tree = tree;
    this.blamer = blamer;
    this.count = count;
    this.stage = stage;
    this.numbers = stage.ints(HolderIndex.NUMBERS, count);
  }

  void write() {
    Job.phase(0.8);
    Parallel.forBlocks(count, this::blameLastHops);
    Job.phase(0.95);
    Parallel.forBlocks(count, this::inheritAll);
    IntColumn column = stage.ints(HolderIndex.EXAMPLES, examples.size());
    for (int number = 0; number < examples.size(); number++) {
      column.set(number, examples.getInt(number));
    }
  }

  private void blameLastHops(int from, int to) {
    int[] sources = new int[BATCH];
    for (int first = from; first < to; first += BATCH) {
      int size = Math.min(BATCH, to - first);
      tree.parentsOf(first, size, sources);
      for (int i = 0; i < size; i++) {
        blameLastHop(sources[i], first + i);
      }
    }
  }

  private void blameLastHop(int source, int id) {
    if (tree.positionOf(id) != PathForest.NONE) {
      String name = blamer.blame(source, id);
      numbers.set(id, name == null ? ~source : numberOf(name, id));
    }
  }

  private int numberOf(String name, int example) {
    Integer known = numberByName.get(name);
    return known != null ? known : numberByName.computeIfAbsent(name, absent -> add(example));
  }

  private synchronized int add(int example) {
    examples.add(example);
    return examples.size() - 1;
  }

  private void inheritAll(int from, int to) {
    for (int id = from; id < to; id++) {
      if (numbers.get(id) < 0) {
        inherit(id);
      }
    }
  }

  /** Finds the holder with path compression. Threads that meet on a path write the same numbers. */
  private void inherit(int id) {
    int number = numbers.get(id);
    for (int steps = 1; number < 0; steps++) {
      Job.checkpoint(steps);
      number = numbers.get(~number);
    }
    int at = id;
    for (int next = numbers.get(at); next < 0; next = numbers.get(at)) {
      numbers.set(at, number);
      at = ~next;
    }
  }
}
