package dev.heapql.android;

import dev.heapql.graph.NodeSet;
import dev.heapql.graph.dominators.DominatorTree;
import dev.heapql.model.RequiredField;
import dev.heapql.model.Snapshot;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.work.Job;
import dev.heapql.work.Lazy;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2LongMap;
import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * The native memory that Android has registered for objects, to be freed when they are collected.
 */
public final class NativeSizes {
  private static final String REGISTRY = "libcore.util.NativeAllocationRegistry";

  public static final List<RequiredField> REQUIRED =
      List.of(
          RequiredField.of(REGISTRY, "size"),
          RequiredField.of(REGISTRY + "$CleanerThunk", "this$0"),
          RequiredField.of("sun.misc.Cleaner", "thunk"));

  private final Snapshot snapshot;
  private final Int2LongOpenHashMap bytesByOwner = new Int2LongOpenHashMap();
  private final Lazy<PrefixSums> totals = new Lazy<>(this::sumInTreeOrder);

  private NativeSizes(Snapshot snapshot) {
    this.snapshot = snapshot;
    HeapObjects objects = snapshot.objects();
    if (!areRecordedIn(snapshot)) {
      return;
    }
    // Since Android 10 the lowest bit of a size tells whether malloc made the memory.
    long flag =
        objects.staticValue(REGISTRY, "IS_MALLOCED") instanceof Long bit
            ? bit
            : flagOfGraph(snapshot);
    for (int cleaner : objects.instancesOf("sun.misc.Cleaner")) {
      Job.checkpoint();
      int owner = objects.field("referent").reference(cleaner);
      int registry = registryOf(cleaner);
      if (owner != HeapObjects.NONE && registry != HeapObjects.NONE) {
        bytesByOwner.addTo(owner, objects.field("size").number(registry, 0) & ~flag);
      }
    }
  }

  public static NativeSizes of(Snapshot snapshot) {
    return snapshot.part(NativeSizes.class, NativeSizes::new);
  }

  /** Whether the VM keeps count of native memory in the heap, as Android does from version 7. */
  public static boolean areRecordedIn(Snapshot snapshot) {
    return snapshot.vm().isAndroid() && !snapshot.classes().named(REGISTRY).isEmpty();
  }

  /** Whether any object has native bytes, so that a size without them would mislead. */
  public static boolean areAnyIn(Snapshot snapshot) {
    return areRecordedIn(snapshot) && !of(snapshot).bytesByOwner.isEmpty();
  }

  /** The objects that have native bytes of their own. */
  public IntStream owners() {
    return bytesByOwner.keySet().intStream();
  }

  /** The native bytes of the object itself. */
  public long own(int id) {
    return bytesByOwner.get(id);
  }

  /** The native bytes of the object and of all that it dominates. */
  public long retained(int id) {
    if (bytesByOwner.isEmpty()) {
      return 0;
    }
    DominatorTree tree = snapshot.dominatorTree();
    int place = tree.placeOf(id);
    return place == 0 ? own(id) : between(place, tree.endOf(place));
  }

  /** What some objects retain, where one that another of them dominates counts once. */
  public long retainedByAll(NodeSet objects) {
    return retainedBy(objects::contains, id -> 0).get(0);
  }

  /**
   * The same for each group of some objects. It visits only the subtrees that have native bytes.
   */
  public Int2LongMap retainedBy(IntPredicate isMember, IntUnaryOperator groupOf) {
    Int2LongOpenHashMap bytesByGroup = new Int2LongOpenHashMap();
    if (bytesByOwner.isEmpty()) {
      return bytesByGroup;
    }
    DominatorTree tree = snapshot.dominatorTree();
    Int2IntMap countedUntil = new Int2IntOpenHashMap();
    int place = 1;
    while (place < tree.endOf(0)) {
      Job.checkpoint(place);
      int id = tree.nodeAt(place);
      int end = tree.endOf(place);
      long bytes = between(place, end);
      if (bytes > 0 && isMember.test(id) && countedUntil.get(groupOf.applyAsInt(id)) <= place) {
        countedUntil.put(groupOf.applyAsInt(id), end);
        bytesByGroup.addTo(groupOf.applyAsInt(id), bytes);
      }
      place = bytes > 0 ? place + 1 : end;
    }
    return bytesByGroup;
  }

  /** A heap graph lacks the constant, and is never from before Android 10. */
  private static long flagOfGraph(Snapshot snapshot) {
    return snapshot.isHeapGraph() ? 1 : 0;
  }

  private long between(int place, int end) {
    return totals.get().before(end) - totals.get().before(place);
  }

  /** The registry whose memory a cleaner has yet to free, if there is one. */
  private int registryOf(int cleaner) {
    HeapObjects objects = snapshot.objects();
    boolean hasRun = objects.field("next").reference(cleaner) == cleaner;
    int thunk = objects.field("thunk").reference(cleaner);
    int outer = objects.field("this$0").reference(thunk);
    boolean registered = outer != HeapObjects.NONE && objects.classOf(outer).isA(REGISTRY);
    return registered && !hasRun ? outer : HeapObjects.NONE;
  }

  private PrefixSums sumInTreeOrder() {
    DominatorTree tree = snapshot.dominatorTree();
    int[] places =
        bytesByOwner
            .keySet()
            .intStream()
            .map(tree::placeOf)
            .filter(place -> place != 0)
            .sorted()
            .toArray();
    long[] sums = new long[places.length + 1];
    for (int i = 0; i < places.length; i++) {
      sums[i + 1] = sums[i] + own(tree.nodeAt(places[i]));
    }
    return new PrefixSums(IntList.of(places), LongList.of(sums));
  }

  /** The owners' places in the dominator tree, ascending, and the bytes before each. */
  private record PrefixSums(IntList places, LongList sums) {
    long before(int place) {
      int found = Collections.binarySearch(places, place);
      return sums.getLong(found < 0 ? ~found : found);
    }
  }
}
