package dev.heapql.analysis.waste;

import static java.util.Objects.requireNonNull;

import dev.heapql.analysis.blame.Blame;
import dev.heapql.analysis.blame.Statics;
import dev.heapql.analysis.blame.Tallies;
import dev.heapql.analysis.blame.Tally;
import dev.heapql.graph.Bits;
import dev.heapql.graph.Graph;
import dev.heapql.graph.NodeSet;
import dev.heapql.graph.paths.PathForest;
import dev.heapql.graph.paths.PathTree;
import dev.heapql.hprof.BasicType;
import dev.heapql.model.RequiredField;
import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.ClassSet;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.collections.Containers;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.references.ReferenceRules;
import dev.heapql.model.sizes.Sizes;
import dev.heapql.model.trace.HolderIndex;
import dev.heapql.model.trace.Holders;
import dev.heapql.store.LongColumn;
import dev.heapql.work.Job;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.IntToLongFunction;
import java.util.stream.Stream;

/** Finds empty, sparse and boxed collections. No byte is counted for two of them. */
public final class Waste {
  public static final List<RequiredField> REQUIRED =
      Stream.of("Boolean", "Byte", "Character", "Short", "Integer", "Long", "Float", "Double")
          .map(box -> RequiredField.of("java.lang." + box, "value"))
          .toList();

  private static final Comparator<Finding> LARGEST_FIRST =
      Comparator.comparingLong((Finding finding) -> -finding.tally().bytes())
          .thenComparing(Finding::problem)
          .thenComparingInt(finding -> finding.tally().example());

  private static final int MOST_ARRAY_LEVELS = 8;

  private static final List<Problem> PROBLEMS = List.of(Problem.values());

  private final HeapObjects objects;
  private final Graph graph;
  private final PathTree tree;
  private final Sizes sizes;
  private final Containers containers;
  private final Holders holders;
  private final HolderIndex holderIndex;
  private final Blame blame;
  private final Boxes boxes;
  private final Bits arraysWithBoxes;
  private final Bits collectionsWithBoxes;
  private final ClassSet candidates;
  private final NodeSet ofPlatform;
  private final LongAdder unreadable = new LongAdder();

  /**
   * The collections of one class and one holder that have one problem, and the bytes that a fix
   * would save.
   */
  public record Finding(Problem problem, String holder, HeapClass type, Tally tally) {}

  /**
   * What was found among the objects that a root reaches.
   *
   * @param findings the most bytes first
   * @param unreadable how many collections of known classes could not be read
   */
  public record Report(List<Finding> findings, long unreadable) {}

  private Waste(Snapshot snapshot) {
    this.objects = snapshot.objects();
    this.graph = snapshot.graph();
    this.tree = snapshot.pathTree();
    this.sizes = snapshot.sizes();
    this.containers = Containers.of(snapshot);
    this.holders = Holders.of(snapshot);
    this.holderIndex = holders.index();
    this.blame = new Blame(snapshot);
    this.boxes = new Boxes(snapshot, holderIndex);
    this.arraysWithBoxes = new Bits(objects.count());
    this.collectionsWithBoxes = new Bits(objects.count());
    this.ofPlatform = findStaticsOfPlatform(snapshot);
    this.candidates =
        snapshot.classes().where(type -> objects.count(type) > 0 && storesContent(type));
  }

  public static Report in(Snapshot snapshot) {
    Waste waste = new Waste(snapshot);
    return new Report(waste.find(), waste.unreadable.sum());
  }

  private List<Finding> find() {
    record Group(Problem problem, String holder, HeapClass type) {}
    Map<Group, Finding> findings = new HashMap<>();
    Long2ObjectMap<Tally> byKey = Tallies.scanBatches(objects.count(), this::inspect);
    reportBoxes(arraysWithBoxes, new Tallies(byKey));
    reportBoxes(collectionsWithBoxes, new Tallies(byKey));
    for (Long2ObjectMap.Entry<Tally> entry : byKey.long2ObjectEntrySet()) {
      Problem problem = PROBLEMS.get(LongColumn.low(entry.getLongKey()) % PROBLEMS.size());
      int example = entry.getValue().example();
      String holder = requireNonNull(holders.stableHolder(example));
      HeapClass type = objects.classOf(example);
      findings
          .computeIfAbsent(
              new Group(problem, holder, type),
              absent -> new Finding(problem, holder, type, new Tally()))
          .tally()
          .merge(entry.getValue());
    }
    return findings.values().stream().sorted(LARGEST_FIRST).toList();
  }

  /** A view is judged with the collection behind it, and the shared empty ones are the remedy. */
  private boolean storesContent(HeapClass type) {
    if (type.isArray()) {
      return type.elementType() == BasicType.OBJECT && !containers.isInternal(type);
    }
    boolean sharedEmpty = type.name().startsWith("java.util.Collections$Empty");
    return (containers.isReadable(type) || containers.isMisfit(type))
        && !containers.isView(type)
        && containers.kindOf(type) != Containers.Kind.ARRAY
        && !sharedEmpty;
  }

  private void inspect(int from, int to, Tallies tallies) {
    int[] ids = objects.instancesOf(candidates, from, to).toIntArray();
    objects.prefetcher().prefetch(ids);
    int[] sources = tree.parentsOf(ids);
    for (int i = 0; i < ids.length; i++) {
      if (holderIndex.numberOf(ids[i]) == HolderIndex.UNHELD) {
        continue;
      }
      if (!objects.classOf(ids[i]).isArray()) {
        inspectCollection(ids[i], tallies);
      } else if (!isStorage(ids[i], sources[i]) && !ofPlatform.contains(ids[i])) {
        inspectArray(ids[i], tallies);
      }
    }
  }

  private void inspectCollection(int id, Tallies tallies) {
    long size = containers.size(id);
    if (size < 0) {
      unreadable.increment();
      return;
    }
    if (size == 0) {
      report(Problem.EMPTY, id, bytesWithWrappers(id) + bytesOfParts(id), tallies);
      return;
    }
    Containers.Kind kind = containers.kindOf(objects.classOf(id));
    // A hash table is meant to have free slots: one that has just grown is three eighths full.
    long needed = kind == Containers.Kind.MAP || kind == Containers.Kind.SET ? 2 * size : size;
    long capacity = containers.capacity(id);
    if (capacity > 2 * needed) {
      report(Problem.SPARSE, id, spareBytesOfParts(id, needed, capacity), tallies);
    }
    if (boxes.maySave(id)) {
      collectionsWithBoxes.addAtomically(id);
    }
  }

  /** A box that collections share counts for the first, so they must be taken in order. */
  private void reportBoxes(Bits withBoxes, Tallies tallies) {
    for (int id = withBoxes.next(0); id >= 0; id = withBoxes.next(id + 1)) {
      Job.checkpoint();
      report(Problem.BOXED, id, boxes.savings(id), tallies);
    }
  }

  private void inspectArray(int array, Tallies tallies) {
    int length = objects.length(array);
    if (length == 0) {
      return;
    }
    int used = graph.referenceCount(array);
    if (used == 0) {
      report(Problem.EMPTY, array, sizes.shallow(array), tallies);
      return;
    }
    // It may be a hash table, so it is allowed as many free slots as one.
    if (length > 4L * used) {
      report(Problem.SPARSE, array, spareBytes(array, 2L * used, length), tallies);
    }
    if (boxes.maySave(array)) {
      arraysWithBoxes.addAtomically(array);
    }
  }

  /** An array may lie in an AtomicReferenceArray, or in the arrays of a trie. */
  private boolean isStorage(int array, int sourceOfArray) {
    int inner = array;
    int source = sourceOfArray;
    boolean isNested = false;
    for (int level = 0; level < MOST_ARRAY_LEVELS && source != PathForest.NONE; level++) {
      HeapClass outer = objects.classOf(source);
      if (containers.kindOf(outer) != Containers.Kind.ARRAY) {
        return isNested
            ? containers.nestsArrays(outer)
            : containers.isPartOf(objects.classOf(inner), outer);
      }
      isNested |= outer.isArray();
      inner = source;
      source = tree.parentOf(inner);
    }
    return false;
  }

  /** The VM's tables for each class, and the platform's own, such as its caches of boxes. */
  private static NodeSet findStaticsOfPlatform(Snapshot snapshot) {
    NodeSet found = new NodeSet(snapshot.objects().count());
    Statics.forEachReferent(
        snapshot,
        field -> ReferenceRules.isVmStatic(field) || field.owner().name().startsWith("java."),
        found::add);
    return found;
  }

  private void report(Problem problem, int id, long bytes, Tallies tallies) {
    if (bytes > 0) {
      int whole = blame.enclosingCollection(id);
      int classAndProblem = objects.classIndex(whole) * PROBLEMS.size() + PROBLEMS.indexOf(problem);
      tallies.of(LongColumn.pair(holderIndex.numberOf(whole), classAndProblem)).add(whole, bytes);
    }
  }

  private long bytesWithWrappers(int collection) {
    int whole = blame.enclosingCollection(collection);
    long bytes = sizes.shallow(whole);
    for (int at = collection; at != whole; at = tree.parentOf(at)) {
      bytes += sizes.shallow(at);
    }
    return bytes;
  }

  private long bytesOfParts(int collection) {
    return sumOverParts(collection, sizes::shallow);
  }

  private long spareBytesOfParts(int collection, long needed, long capacity) {
    return sumOverParts(
        collection,
        part ->
            objects.classOf(part).isArray() && objects.length(part) >= capacity
                ? spareBytes(part, needed, capacity)
                : 0);
  }

  /** Sums over the arrays and nodes that a collection refers to, but for those that it borrows. */
  private long sumOverParts(int collection, IntToLongFunction bytes) {
    long sum = 0;
    int previous = HeapObjects.NONE;
    for (int edge = graph.firstEdge(collection); edge < graph.endEdge(collection); edge++) {
      int part = graph.target(edge);
      HeapClass type = objects.classOf(part);
      boolean stores = type.isArray() ? objects.length(part) > 0 : containers.isInternal(type);
      // The head and the tail of an empty queue are one node.
      if (stores && part != previous && tree.parentOf(part) == collection) {
        sum += bytes.applyAsLong(part);
        previous = part;
      }
    }
    return sum;
  }

  /** What an array would lose if its collection had only the capacity that it needs. */
  private long spareBytes(int array, long needed, long capacity) {
    BasicType element = requireNonNull(objects.classOf(array).elementType());
    int shorter = (int) (objects.length(array) * needed / capacity);
    return sizes.shallow(array) - sizes.layout().arraySize(element, shorter);
  }
}
