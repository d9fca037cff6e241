package dev.heapql.analysis.suspects;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.heapql.analysis.blame.Blame;
import dev.heapql.analysis.blame.Tallies;
import dev.heapql.analysis.blame.Tally;
import dev.heapql.android.NativeSizes;
import dev.heapql.graph.dominators.DominatorTree;
import dev.heapql.graph.dominators.Dominators;
import dev.heapql.model.Snapshot;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.Ref;
import dev.heapql.model.sizes.Sizes;
import dev.heapql.model.threads.Threads;
import dev.heapql.model.trace.Holder;
import dev.heapql.model.trace.Holders;
import dev.heapql.model.trace.Traces;
import dev.heapql.store.LongColumn;
import dev.heapql.store.Scratch;
import dev.heapql.work.Job;
import dev.heapql.work.Lazy;
import dev.heapql.work.Parallel;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds leak suspects: the few places where memory accumulates. */
public final class Suspects {
  /** A suspect has at least the heap's size divided by this. */
  private static final int MIN_SHARE_DIVISOR = 20;

  private static final int SAMPLES = 200;

  private final Snapshot snapshot;
  private final HeapObjects objects;
  private final Dominators dominators;
  private final DominatorTree tree;
  private final Blame blame;
  private final Causes causes;

  private Suspects(Snapshot snapshot) {
    this.snapshot = snapshot;
    this.objects = snapshot.objects();
    this.dominators = snapshot.dominators();
    this.tree = snapshot.dominatorTree();
    this.blame = new Blame(snapshot);
    this.causes = new Causes(snapshot);
  }

  /** The search that is under way, which statements that run at the same time share. */
  private static final class Search {
    private final AtomicReference<@Nullable Lazy<List<Suspect>>> running = new AtomicReference<>();

    List<Suspect> join(Supplier<List<Suspect>> find) {
      Lazy<List<Suspect>> own = new Lazy<>(find);
      Lazy<List<Suspect>> shared = requireNonNullElse(running.compareAndExchange(null, own), own);
      try {
        return shared.get();
      } finally {
        running.compareAndSet(own, null);
      }
    }
  }

  /** The suspects, largest first. No object counts for two of them. */
  public static List<Suspect> in(Snapshot snapshot) {
    return snapshot
        .part(Search.class, absent -> new Search())
        .join(
            () -> {
              Parallel.all(snapshot::dominatorTree, snapshot::pathTree);
              return new Suspects(snapshot).find();
            });
  }

  private List<Suspect> find() {
    try (Scratch scratch = snapshot.store().scratch()) {
      DominatorPartition partition =
          new DominatorPartition(
              snapshot, Math.max(1, dominators.total() / MIN_SHARE_DIVISOR), scratch);
      List<DominatorComponent> large = partition.partition();
      IntUnaryOperator componentAtPlace = partition.finalNumbers();
      Long2ObjectMap<Tally> byComponentAndClass = countContents(componentAtPlace);
      large.forEach(
          component -> component.nativeBytes = nativeBytesOf(component, componentAtPlace));
      return large.stream()
          .map(
              component ->
                  describe(component, contentsOf(component, byComponentAndClass), componentAtPlace))
          .toList();
    }
  }

  private long nativeBytesOf(DominatorComponent component, IntUnaryOperator componentAtPlace) {
    NativeSizes sizes = NativeSizes.of(snapshot);
    return sizes
        .owners()
        .filter(id -> componentAtPlace.applyAsInt(tree.placeOf(id)) == component.number)
        .mapToLong(sizes::own)
        .sum();
  }

  private Long2ObjectMap<Tally> countContents(IntUnaryOperator componentAtPlace) {
    return Tallies.scanBatches(
        dominators.reachableCount(),
        (from, to, tallies) -> {
          int[] ids = tree.nodesAt(from + 1, to + 1);
          int[] classes = objects.classIndexes(ids);
          long[] sizes = snapshot.sizes().shallow(ids);
          for (int i = 0; i < ids.length; i++) {
            int component = componentAtPlace.applyAsInt(from + 1 + i);
            tallies.of(LongColumn.pair(component, classes[i])).add(ids[i], sizes[i]);
          }
        });
  }

  /**
   * Its classes, the largest first, with the copies that several loaders have of one counted
   * together.
   */
  private List<Tally> contentsOf(
      DominatorComponent component, Long2ObjectMap<Tally> byComponentAndClass) {
    Map<String, Tally> byName = new TreeMap<>();
    for (Long2ObjectMap.Entry<Tally> entry : byComponentAndClass.long2ObjectEntrySet()) {
      if (LongColumn.high(entry.getLongKey()) == component.number) {
        Tally tally = entry.getValue();
        byName.merge(objects.classOf(tally.example()).name(), tally, Tally::merge);
      }
    }
    return byName.values().stream()
        .sorted(Comparator.comparingLong(tally -> -tally.bytes()))
        .toList();
  }

  private Suspect describe(
      DominatorComponent component, List<Tally> byClass, IntUnaryOperator componentAtPlace) {
    String usualHolder =
        component.members.count() > 1
            ? blame.majorityHolder(component.memberIds().iterator(), component.members.count())
            : Holders.of(snapshot).holder(component.members.example());
    int typical = typicalMember(component, usualHolder);
    int point = causes.pointOf(component);
    Causes.Cause cause = causes.causeOf(component);
    boolean ofThreads = component.type.isA("java.lang.Thread");
    Holder variable =
        ofThreads ? mainThreadLocal(component) : threadLocalOfMost(component, typical);
    Culprit culprit =
        ofThreads && variable != null
            ? Culprit.of(variable)
            : culprit(component, typical, usualHolder, cause);
    InnerBlame inner =
        culprit.isApplication()
            ? null
            : InnerBlame.of(component, byClass, sampleOf(component, componentAtPlace), snapshot)
                .orElse(null);
    double share = 100.0 * component.bytes / dominators.total();
    SuspectSummary summary = new SuspectSummary(snapshot, component, typical, byClass);
    return new Suspect(
        share,
        component.bytes,
        component.nativeBytes,
        component.members.count(),
        component.type,
        component.form == DominatorComponent.Form.CHAIN,
        culprit,
        inner,
        typical,
        point,
        summary.contents(),
        summary.description(share, point, usualHolder != null)
            + (inner == null ? "" : inner.sentence()),
        summary.advice(point, variable, culprit.user()),
        () -> Traces.of(snapshot).traceTo(typical).orElseThrow());
  }

  /** Its objects at even steps of bytes. A large one comes several times. */
  private int[] sampleOf(DominatorComponent component, IntUnaryOperator componentAtPlace) {
    Sizes sizes = snapshot.sizes();
    long step = Math.max(1, component.bytes / SAMPLES);
    IntArrayList sample = new IntArrayList();
    long passed = 0;
    for (int place = 1; place < tree.placeCount(); place++) {
      Job.checkpoint(place);
      if (componentAtPlace.applyAsInt(place) == component.number) {
        int id = tree.nodeAt(place);
        for (passed += sizes.shallow(id); passed >= step; passed -= step) {
          sample.add(id);
        }
      }
    }
    return sample.toIntArray();
  }

  private Culprit culprit(
      DominatorComponent component,
      int typical,
      @Nullable String usualHolder,
      Causes.@Nullable Cause cause) {
    if (cause != null && cause.user() != HeapObjects.NONE) {
      return new Culprit(Threads.of(snapshot).describeAtWork(cause.user()), true, cause.user());
    }
    if (cause != null && (usualHolder == null || component.hasSharedParts)) {
      return Culprit.of(cause.holder());
    }
    Holder own = requireNonNull(Holders.of(snapshot).of(typical));
    return new Culprit(usualHolder, usualHolder != null && own.isApplication(), HeapObjects.NONE);
  }

  private @Nullable Holder threadLocalOfMost(DominatorComponent component, int typical) {
    Holder variable = blame.threadLocalRetaining(typical, dominators);
    return variable != null
            && component.mostMembers(
                id -> variable.equals(blame.threadLocalRetaining(id, dominators)))
        ? variable
        : null;
  }

  /** The field of the ThreadLocal whose values are more than half of what some threads retain. */
  private @Nullable Holder mainThreadLocal(DominatorComponent threads) {
    Map<Holder, Long> bytesByField = new HashMap<>();
    for (int thread : threads.memberIds().toArray()) {
      for (Threads.ThreadLocalValue local : Threads.of(snapshot).threadLocals(thread)) {
        Holder field = Holders.of(snapshot).ofThreadLocal(local.variable());
        if (field != null
            && local.value() instanceof Ref value
            && blame.threadLocalRetaining(value.id(), dominators) != null) {
          bytesByField.merge(field, dominators.retained(value.id()), Long::sum);
        }
      }
    }
    long total = threads.members.bytes();
    return bytesByField.keySet().stream()
        .filter(field -> 2 * bytesByField.getOrDefault(field, 0L) > total)
        .findFirst()
        .orElse(null);
  }

  /** A member that has the group's majority holder, so that its path stands for most. */
  private int typicalMember(DominatorComponent component, @Nullable String holder) {
    Holders holders = Holders.of(snapshot);
    int largest = component.members.example();
    if (holder == null || component.members.count() == 1) {
      return largest;
    }
    return IntStream.concat(IntStream.of(largest), component.memberIds())
        .filter(id -> holder.equals(holders.stableHolder(id)))
        .findFirst()
        .orElse(largest);
  }
}
