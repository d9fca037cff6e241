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

/** Finds the few places where memory piles up. */
public final class Suspects {
  /** A suspect has at least one part in so many of the heap. */
  private static final int PARTS = 20;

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
      DominatorPartition piles =
          new DominatorPartition(snapshot, Math.max(1, dominators.total() / PARTS), scratch);
      List<Pile> large = piles.divide();
      Long2ObjectMap<Tally> byPileAndClass = countContents(piles.finalNumbers());
      return large.stream().map(pile -> describe(pile, contentsOf(pile, byPileAndClass))).toList();
    }
  }

  private Long2ObjectMap<Tally> countContents(IntUnaryOperator pileAtRank) {
    Sizes sizes = snapshot.sizes();
    return Tallies.scan(
        dominators.rankCount() - 1,
        (index, tallies) -> {
          int rank = index + 1;
          int id = dominators.nodeAt(rank);
          tallies
              .of(LongColumn.pair(pileAtRank.applyAsInt(rank), objects.classIndex(id)))
              .add(id, sizes.shallow(id));
        });
  }

  /** The largest classes, with the copies that several loaders have of one counted together. */
  private List<Tally> contentsOf(Pile pile, Long2ObjectMap<Tally> byPileAndClass) {
    Map<String, Tally> byName = new TreeMap<>();
    for (Long2ObjectMap.Entry<Tally> entry : byPileAndClass.long2ObjectEntrySet()) {
      if (LongColumn.high(entry.getLongKey()) == pile.number) {
        Tally tally = entry.getValue();
        byName.merge(objects.classOf(tally.example()).name(), tally, Tally::absorb);
      }
    }
    return byName.values().stream()
        .sorted(Comparator.comparingLong(tally -> -tally.bytes()))
        .limit(CLASSES_IN_CONTENTS)
        .filter(tally -> tally.bytes() >= pile.bytes / 100)
        .toList();
  }

  private Suspect describe(Pile pile, List<Tally> contents) {
    int object = pile.members.example();
    boolean crowd = pile.members.count() > 1;
    int point = crowd ? meetingPoint(pile) : object;
    String holder =
        crowd
            ? blame.usualHolder(pile.memberIds(), pile.members.count())
            : Holders.of(snapshot).holder(object);
    int typical = typicalMember(pile, holder);
    boolean ofThreads = pile.type.isA("java.lang.Thread");
    String variable = ofThreads ? mainThreadLocal(pile) : threadLocalOfMost(pile, typical);
    boolean blameVariable = ofThreads || Blame.isThreadLocals(holder);
    double share = 100.0 * pile.bytes / dominators.total();
    Summary summary = new Summary(snapshot, pile, typical, contents);
    return new Suspect(
        share,
        pile.bytes,
        pile.members.count(),
        pile.type,
        variable != null && blameVariable ? variable : holder,
        typical,
        point,
        summary.contents(),
        summary.sentences(share, point, holder != null, variable),
        () -> Traces.of(snapshot).traceTo(typical).orElseThrow());
  }

  private @Nullable String threadLocalOfMost(Pile pile, int typical) {
    String variable = blame.threadLocalRetaining(typical, dominators);
    return variable != null
            && pile.mostMembers(id -> variable.equals(blame.threadLocalRetaining(id, dominators)))
        ? variable
        : null;
  }

  /** The field of the ThreadLocal whose values are more than half of what some threads retain. */
  private @Nullable String mainThreadLocal(Pile threads) {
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

  /** A member that has the crowd's usual holder, so that its path stands for most. */
  private int typicalMember(Pile pile, @Nullable String holder) {
    Holders holders = Holders.of(snapshot);
    int largest = pile.members.example();
    if (holder == null) {
      return largest;
    }
    return IntStream.concat(IntStream.of(largest), pile.memberIds())
        .filter(id -> holder.equals(holders.stableHolder(id)))
        .findFirst()
        .orElse(largest);
  }

  /** The last object that is on the paths of most of a crowd. Parents have lower positions. */
  private int meetingPoint(Pile crowd) {
    PathTree tree = snapshot.pathTree();
    PathForest forest = tree.forest();
    try (Scratch scratch = snapshot.store().scratch()) {
      IntColumn membersBelow = scratch.ints(forest.size());
      crowd.memberIds().forEach(id -> membersBelow.getAndAdd(tree.positionOf(id), 1));
      for (int position = forest.size() - 1; position >= 0; position--) {
        Job.checkpoint(position);
        int below = membersBelow.get(position);
        if (2L * below > crowd.members.count()) {
          return blame.wholeOf(forest.node(position));
        }
        if (below > 0 && forest.parent(position) != PathForest.NONE) {
          membersBelow.getAndAdd(forest.parent(position), below);
        }
      }
    }
    return HeapObjects.NONE;
  }
}
