package dev.heapql.model.trace;

import dev.heapql.graph.EdgeKind;
import dev.heapql.graph.Graph;
import dev.heapql.graph.paths.PathForest;
import dev.heapql.graph.paths.PathTree;
import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.ClassSet;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.references.References;
import dev.heapql.store.IntColumn;
import dev.heapql.store.StageWriter;
import dev.heapql.work.Job;
import dev.heapql.work.Parallel;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Builds a {@link HolderIndex}. It notes the source of each object's last hop, and then goes in the
 * order of addresses, in which an object mostly lies near its source.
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
  /** So many objects go through each step together, so that their cache misses overlap. */
  private static final int BATCH = 512;

  private static final int UNKNOWN = 0;
  private static final int[] NO_FIELDS = {};

  private final HeapObjects objects;
  private final Graph graph;
  private final References references;
  private final PathTree tree;
  private final Holders holders;
  private final StageWriter stage;

  /** The classes from whose instances a hop can end a search. Hops to injected objects can too. */
  private final ClassSet ending;

  /**
   * By class and slot: the number of the application's holder that the field is, once it has been
   * met. Empty if a field alone does not tell the holder. Threads that race write the same.
   */
  private final int[][] numbersOfFields;

  /** By object: its holder's number, or for now the complement of an object with that holder. */
  private final IntColumn numbers;

  private final Map<Holder, Integer> numberByHolder = new ConcurrentHashMap<>();
  private final IntArrayList examples = IntArrayList.of(HeapObjects.NONE);

  HolderIndexWriter(Snapshot snapshot, Holders holders, StageWriter stage) {
    this.objects = snapshot.objects();
    this.graph = snapshot.graph();
    this.references = snapshot.references();
    this.tree = snapshot.pathTree();
    this.holders = holders;
    this.stage = stage;
    this.numbers = stage.scratch().ints(objects.count());
    this.ending =
        snapshot
            .classes()
            .where(type -> objects.count(type) > 0 && holders.hops.mayEndSearch(type));
    this.numbersOfFields = new int[snapshot.classes().count()][];
    for (HeapClass type : ending.list()) {
      numbersOfFields[type.index()] =
          holders.hops.dependsOnFieldAlone(type)
              ? new int[references.fieldsOf(type).size()]
              : NO_FIELDS;
    }
  }

  void write() {
    int count = objects.count();
    Job.phase(0.3);
    Parallel.forBlocks(tree.forest().size(), this::linkToSources);
    Job.phase(0.7);
    Parallel.forBlocks(count, this::findEndsOfSearches);
    for (int injected : holders.injected.targets()) {
      if (numbers.get(injected) < 0) {
        endSearchAt(tree.parentOf(injected), injected);
      }
    }
    Job.phase(0.8);
    Parallel.forBlocks(count, this::inheritAll);
    boolean[] ofLibrary = new boolean[examples.size()];
    numberByHolder.forEach((holder, number) -> ofLibrary[number] = !holder.isApplication());
    Job.phase(0.9);
    Parallel.forBlocks(count, (from, to) -> findNearest(from, to, ofLibrary));
    Job.phase(0.95);
    stage.pack(HolderIndex.NUMBERS, count, this::finalNumbers);
    IntColumn column = stage.ints(HolderIndex.EXAMPLES, examples.size());
    for (int number = 0; number < examples.size(); number++) {
      column.set(number, examples.getInt(number));
    }
  }

  private void linkToSources(int from, int to) {
    for (int first = from; first < to; first += BATCH) {
      int end = Math.min(to, first + BATCH);
      link(tree.nodesAt(first, end), tree.parentsAt(first, end));
    }
  }

  private void link(int[] ids, int[] sources) {
    for (int i = 0; i < ids.length; i++) {
      if (sources[i] == PathForest.NONE) {
        endSearchAt(PathForest.NONE, ids[i]);
      } else {
        numbers.set(ids[i], ~sources[i]);
      }
    }
  }

  private void findEndsOfSearches(int from, int to) {
    IntArrayList slots = new IntArrayList();
    for (int first = from; first < to; first += BATCH) {
      int[] sources = objects.instancesOf(ending, first, Math.min(to, first + BATCH)).toIntArray();
      objects.prefetcher().prefetch(sources);
      for (int source : sources) {
        int[] numberBySlot = numbersOfFields[objects.classIndex(source)];
        if (!endByFields(source, numberBySlot, slots)) {
          endByHops(source, numberBySlot);
        }
      }
    }
  }

  /** The fast path, for fields that have been met. Tells whether it has dealt with all children. */
  private boolean endByFields(int source, int[] numberBySlot, IntArrayList slots) {
    if (numberBySlot.length == 0 || !references.hasOnlyFields(source)) {
      return false;
    }
    int first = graph.firstEdge(source);
    int count = graph.referenceCount(source);
    boolean hasNulls = count != numberBySlot.length;
    if (hasNulls) {
      slots.clear();
      references.addSlots(source, count, slots);
    }
    for (int i = 0; i < count; i++) {
      int target = graph.target(first + i);
      if (numbers.get(target) == ~source) {
        int number = numberBySlot[hasNulls ? slots.getInt(i) : i];
        if (number == UNKNOWN || graph.kind(first + i) != EdgeKind.ORDINARY) {
          return false;
        }
        numbers.set(target, number);
      }
    }
    return true;
  }

  private void endByHops(int source, int[] numberBySlot) {
    for (int edge = graph.firstEdge(source); edge < graph.endEdge(source); edge++) {
      Job.checkpoint(edge);
      endIfChild(source, edge, numberBySlot);
    }
    if (graph.impliedEdge(source) != Graph.NONE) {
      endIfChild(source, graph.impliedEdge(source), numberBySlot);
    }
  }

  /** The general path, which also teaches the fast one. */
  private void endIfChild(int source, int edge, int[] numberBySlot) {
    int target = graph.target(edge);
    if (numbers.get(target) == ~source && endSearchAt(source, target) && numberBySlot.length > 0) {
      int slot = holders.hops.slotOfApplicationField(source, target);
      if (slot >= 0) {
        numberBySlot[slot] = numbers.get(target);
      }
    }
  }

  /** Numbers an object if the search for its holder ends with its last hop, and tells whether. */
  private boolean endSearchAt(int source, int id) {
    Holder holder = holders.holderOf(source, id);
    if (holder == null || !holders.endsSearch(source, holder)) {
      return false;
    }
    numbers.set(id, numberOf(holder, id));
    return true;
  }

  private void findNearest(int from, int to, boolean[] ofLibrary) {
    IntArrayList ids = new IntArrayList();
    for (int id = from; id < to; id++) {
      if (ofLibrary[numbers.get(id)]) {
        ids.add(id);
      }
    }
    int[] sources = tree.parentsOf(ids.toIntArray());
    for (int i = 0; i < sources.length; i++) {
      int id = ids.getInt(i);
      Holder holder = holders.holderOf(sources[i], id);
      numbers.set(id, holder == null ? ~sources[i] : numberOf(holder, id));
    }
  }

  private void finalNumbers(int from, int count, long[] values) {
    inheritAll(from, from + count);
    numbers.copyTo(from, count, values);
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
