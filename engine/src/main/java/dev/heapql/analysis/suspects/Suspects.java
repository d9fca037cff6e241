package dev.heapql.analysis.suspects;

import dev.heapql.analysis.blame.Blame;
import dev.heapql.analysis.blame.Tallies;
import dev.heapql.analysis.blame.Tally;
import dev.heapql.graph.dominators.Dominators;
import dev.heapql.graph.paths.PathForest;
import dev.heapql.graph.paths.PathTree;
import dev.heapql.model.Snapshot;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.Ref;
import dev.heapql.model.sizes.Sizes;
import dev.heapql.model.threads.Threads;
import dev.heapql.model.trace.Holders;
import dev.heapql.model.trace.Traces;
import dev.heapql.store.IntColumn;
import dev.heapql.store.LongColumn;
import dev.heapql.store.Scratch;
import dev.heapql.work.Job;
import dev.heapql.work.Parallel;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds leak suspects: the few places where memory accumulates. */
public final class Suspects {
  /** A suspect has at least the heap's size divided by this. */
  private static final int MIN_SHARE_DIVISOR = 20;

  private static final int CLASSES_IN_CONTENTS = 3;

  private final Snapshot snapshot;
  private final HeapObjects objects;
  private final Dominators dominators;
  private final Blame blame;

  private Suspects(Snapshot snapshot) {
    this.snapshot = snapshot;
    this.objects = snapshot.objects();
    this.dominators = snapshot.dominators();
    this.blame = new Blame(snapshot);
  }

  /** The suspects, largest first. No object counts for two of them. */
  public static List<Suspect> in(Snapshot snapshot) {
    Parallel.all(snapshot::dominators, snapshot::pathTree);
    return new Suspects(snapshot).find();
  }

  private List<Suspect> find() {
    try (Scratch scratch = snapshot.store().scratch()) {
      DominatorPartition partition =
          new DominatorPartition(
              snapshot, Math.max(1, dominators.total() / MIN_SHARE_DIVISOR), scratch);
      List<DominatorComponent> large = partition.partition();
      Long2ObjectMap<Tally> byComponentAndClass = countContents(partition.finalNumbers());
      return large.stream()
          .map(component -> describe(component, contentsOf(component, byComponentAndClass)))
          .toList();
    }
  }

  private Long2ObjectMap<Tally> countContents(IntUnaryOperator componentAtRank) {
    Sizes sizes = snapshot.sizes();
    return Tallies.scan(
        dominators.rankCount() - 1,
        (index, tallies) -> {
          int rank = index + 1;
          int id = dominators.nodeAt(rank);
          tallies
              .of(LongColumn.pair(componentAtRank.applyAsInt(rank), objects.classIndex(id)))
              .add(id, sizes.shallow(id));
        });
  }

  /** The largest classes, with the copies that several loaders have of one counted together. */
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
        .limit(CLASSES_IN_CONTENTS)
        .filter(tally -> tally.bytes() >= component.bytes / 100)
        .toList();
  }

  private Suspect describe(DominatorComponent component, List<Tally> contents) {
    int object = component.members.example();
    boolean group = component.members.count() > 1;
    int point = group ? accumulationPoint(component) : object;
    String holder =
        group
            ? blame.majorityHolder(component.memberIds(), component.members.count())
            : Holders.of(snapshot).holder(object);
    int typical = typicalMember(component, holder);
    boolean ofThreads = component.type.isA("java.lang.Thread");
    String variable =
        ofThreads ? mainThreadLocal(component) : threadLocalOfMost(component, typical);
    boolean blameVariable = ofThreads || Blame.isThreadLocals(holder);
    double share = 100.0 * component.bytes / dominators.total();
    SuspectSummary summary = new SuspectSummary(snapshot, component, typical, contents);
    return new Suspect(
        share,
        component.bytes,
        component.members.count(),
        component.type,
        variable != null && blameVariable ? variable : holder,
        typical,
        point,
        summary.contents(),
        summary.sentences(share, point, holder != null, variable),
        () -> Traces.of(snapshot).traceTo(typical).orElseThrow());
  }

  private @Nullable String threadLocalOfMost(DominatorComponent component, int typical) {
    String variable = blame.threadLocalRetaining(typical, dominators);
    return variable != null
            && component.mostMembers(
                id -> variable.equals(blame.threadLocalRetaining(id, dominators)))
        ? variable
        : null;
  }

  /** The field of the ThreadLocal whose values are more than half of what some threads retain. */
  private @Nullable String mainThreadLocal(DominatorComponent threads) {
    Map<String, Long> bytesByField = new HashMap<>();
    for (int thread : threads.memberIds().toArray()) {
      for (Threads.ThreadLocalValue local : Threads.of(snapshot).threadLocals(thread)) {
        String field = blame.fieldOfThreadLocal(local.variable());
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
    if (holder == null) {
      return largest;
    }
    return IntStream.concat(IntStream.of(largest), component.memberIds())
        .filter(id -> holder.equals(holders.stableHolder(id)))
        .findFirst()
        .orElse(largest);
  }

  /** The last object that is on the paths of most of a group. Parents have lower positions. */
  private int accumulationPoint(DominatorComponent group) {
    PathTree tree = snapshot.pathTree();
    PathForest forest = tree.forest();
    try (Scratch scratch = snapshot.store().scratch()) {
      IntColumn membersBelow = scratch.ints(forest.size());
      group.memberIds().forEach(id -> membersBelow.getAndAdd(tree.positionOf(id), 1));
      for (int position = forest.size() - 1; position >= 0; position--) {
        Job.checkpoint(position);
        int below = membersBelow.get(position);
        if (2L * below > group.members.count()) {
          return blame.enclosingCollection(forest.node(position));
        }
        if (below > 0 && forest.parent(position) != PathForest.NONE) {
          membersBelow.getAndAdd(forest.parent(position), below);
        }
      }
    }
    return HeapObjects.NONE;
  }
}
