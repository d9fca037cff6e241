package dev.heapql.analysis.suspects;

import static java.util.Objects.requireNonNull;

import dev.heapql.analysis.blame.Blame;
import dev.heapql.analysis.blame.Tallies;
import dev.heapql.analysis.blame.Tally;
import dev.heapql.graph.Dominators;
import dev.heapql.graph.PathForest;
import dev.heapql.graph.PathTree;
import dev.heapql.model.HeapObjects;
import dev.heapql.model.Ref;
import dev.heapql.model.Sizes;
import dev.heapql.model.Snapshot;
import dev.heapql.model.threads.Threads;
import dev.heapql.model.trace.Holders;
import dev.heapql.model.trace.Traces;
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
      Piles piles = new Piles(snapshot, Math.max(1, dominators.total() / PARTS), scratch);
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
        requireNonNull(
            crowd ? blame.commonestHolder(pile.sample()) : Holders.of(snapshot).holder(object));
    int typical = typicalMember(pile, holder);
    boolean ofThreads = pile.type.isA("java.lang.Thread");
    String variable =
        ofThreads ? mainThreadLocal(pile) : blame.threadLocalRetaining(typical, dominators);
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
        summary.sentences(share, point, variable),
        () -> Traces.of(snapshot).traceTo(typical).orElseThrow());
  }

  /** The field of the ThreadLocal whose values are more than half of what some threads retain. */
  private @Nullable String mainThreadLocal(Pile threads) {
    Map<String, Long> bytesByField = new HashMap<>();
    for (int thread : threads.sample().toArray()) {
      for (Threads.ThreadLocalValue local : Threads.of(snapshot).threadLocals(thread)) {
        String field = blame.fieldOfThreadLocal(local.variable());
        if (field != null
            && local.value() instanceof Ref value
            && blame.threadLocalRetaining(value.id(), dominators) != null) {
          bytesByField.merge(field, dominators.retained(value.id()), Long::sum);
        }
      }
    }
    long total = threads.sample().mapToLong(dominators::retained).sum();
    return bytesByField.keySet().stream()
        .filter(field -> 2 * bytesByField.getOrDefault(field, 0L) > total)
        .findFirst()
        .orElse(null);
  }

  /** A member that has the crowd's usual holder, so that its path stands for most. */
  private int typicalMember(Pile pile, String holder) {
    Holders holders = Holders.of(snapshot);
    int largest = pile.members.example();
    return IntStream.concat(IntStream.of(largest), pile.sample())
        .filter(id -> holder.equals(holders.stableHolder(id)))
        .findFirst()
        .orElse(largest);
  }

  /** The last object that is on the paths of most of a crowd. Parents have lower positions. */
  private int meetingPoint(Pile crowd) {
    PathTree tree = snapshot.pathTree();
    TreeMap<Integer, Integer> climbers = new TreeMap<>();
    crowd.sample().forEach(id -> climbers.merge(tree.positionOf(id), 1, Integer::sum));
    long majority = crowd.sample().count() / 2 + 1;
    while (!climbers.isEmpty()) {
      Map.Entry<Integer, Integer> deepest = climbers.pollLastEntry();
      if (deepest.getValue() >= majority) {
        return blame.wholeOf(tree.forest().node(deepest.getKey()));
      }
      int next = climbers.isEmpty() ? PathForest.NONE : climbers.lastKey();
      int position = deepest.getKey();
      while (position > next) {
        Job.checkpoint(position);
        position = tree.forest().parent(position);
      }
      if (position != PathForest.NONE) {
        climbers.merge(position, deepest.getValue(), Integer::sum);
      }
    }
    return HeapObjects.NONE;
  }
}
