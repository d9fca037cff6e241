package dev.heapql.model.trace;

import static java.util.Objects.requireNonNull;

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

/**
 * Builds a {@link HolderIndex}. All passes go in the order of addresses, in which an object mostly
 * lies near the one that refers to it; the order of paths would miss the cache at every step.
 *
 * <p>A first round finds for each object the holder at which a search up its path ends. Where that
 * is not the application's, a second round puts the nearest holder in its place.
 *
 * <p>Holders are numbered as threads meet them, so the numbers may differ between two builds.
 *
 * <pre>
 * holders.numbers   packed[objects]   by object: its holder's number; 0 if it is unreachable
 * holders.examples  int[holders + 1]  by number: an object to which that holder refers directly; -1
 *                                     for number 0
 * </pre>
 */
final class HolderIndexWriter {
  /** The sources of so many objects are read at once, so that the cache misses overlap. */
  private static final int BATCH = 256;

  private final PathTree tree;
  private final Holders holders;
  private final int count;
  private final StageWriter stage;

  /** By object: its holder's number, or for now the complement of an object with that holder. */
  private final IntColumn numbers;

  private final Map<Holder, Integer> numberByHolder = new ConcurrentHashMap<>();
  private final IntArrayList examples = IntArrayList.of(HeapObjects.NONE);

  HolderIndexWriter(PathTree tree, Holders holders, int count, StageWriter stage) {
    this.tree = tree;
    this.holders = holders;
    this.count = count;
    this.stage = stage;
    this.numbers = stage.scratch().ints(count);
  }

  void write() {
    Job.phase(0.7);
    Parallel.forBlocks(count, this::findEndsOfSearches);
    Job.phase(0.8);
    Parallel.forBlocks(count, this::inheritAll);
    boolean[] ofLibrary = new boolean[examples.size()];
    numberByHolder.forEach((holder, number) -> ofLibrary[number] = !holder.isApplication());
    Job.phase(0.9);
    Parallel.forBlocks(count, (from, to) -> findNearest(from, to, ofLibrary));
    Job.phase(0.95);
    Parallel.forBlocks(count, this::inheritAll);
    stage.pack(HolderIndex.NUMBERS, count, numbers::copyTo);
 IntColumn column = stage.ints(HolderIndex.EXAMPLES, examples.size());
    for (int number = 0; number < examples.size(); number++) {
      column.set(number, examples.getInt(number));
    }
  }

  private void findEndsOfSearches(int from, int to) {
    int[] sources = new int[BATCH];
    for (int first = from; first < to; first += BATCH) {
      int size = Math.min(BATCH, to - first);
      tree.parentsOf(first, size, sources);
      for (int i = 0; i < size; i++) {
        findEndOfSearch(sources[i], first + i);
      }
    }
  }

  private void findEndOfSearch(int source, int id) {
    if (tree.positionOf(id) != PathForest.NONE) {
      Holder holder = holders.holderOf(source, id);
      boolean isEnd = holder != null && holders.endsSearch(source, holder);
      numbers.set(id, isEnd ? numberOf(requireNonNull(holder), id) : ~source);
    }
  }

  private void findNearest(int from, int to, boolean[] ofLibrary) {
    for (int id = from; id < to; id++) {
      if (ofLibrary[numbers.get(id)]) {
        int source = tree.parentOf(id);
        Holder holder = holders.holderOf(source, id);
        numbers.set(id, holder == null ? ~source : numberOf(holder, id));
      }
    }
  }

  private int numberOf(Holder holder, int example) {
    Integer known = numberByHolder.get(holder);
    return known != null ? known : numberByHolder.computeIfAbsent(holder, absent -> add(example));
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
