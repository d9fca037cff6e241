package dev.heapql.analysis.suspects;

import static java.util.Objects.requireNonNull;

import dev.heapql.graph.dominators.Dominators;
import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.collections.Containers;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.text.Texts;
import dev.heapql.model.trace.Holders;
import dev.heapql.store.IntColumn;
import dev.heapql.store.LongColumn;
import dev.heapql.store.Scratch;
import dev.heapql.work.Job;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Divides the dominator tree into piles that do not overlap.
 *
 * <p>An object is <i>heavy</i> if it retains a suspect's share. Each heavy object starts a pile,
 * unless it is the inside of a collection or a further link of a chain. The light objects directly
 * under a pile form a crowd for each class. Then whatever is too small goes to the pile above it.
 */
final class DominatorPartition {
  /** The JDK's classes recur on a path by chance, so it takes this many of one to make a chain. */
  private static final int REPEATS_OF_PLATFORM_CLASS = 8;

  private final Snapshot snapshot;
  private final HeapObjects objects;
  private final Dominators dominators;
  private final Containers containers;
  private final long leastBytes;
  private final List<Pile> piles = new ArrayList<>();
  private final Long2ObjectMap<Pile> crowds = new Long2ObjectOpenHashMap<>();

  /** By rank: the number of the pile that the object was first put in. */
  private final IntColumn numbers;

  private final Pile.MemberLinks memberLinks;

  DominatorPartition(Snapshot snapshot, long leastBytes, Scratch scratch) {
    this.snapshot = snapshot;
    this.objects = snapshot.objects();
    this.dominators = snapshot.dominators();
    this.containers = Containers.of(snapshot);
    this.leastBytes = leastBytes;
    this.numbers = scratch.ints(dominators.rankCount());
    this.memberLinks = new Pile.MemberLinks(scratch.ints(dominators.rankCount()), dominators);
  }

  /** The piles that are large enough, the largest first. */
  List<Pile> divide() {
    Pile heap = newPile(null, snapshot.classes().classClass(), Pile.Form.OBJECT);
    heap.bytes = dominators.total();
    for (int rank = 1; rank < dominators.rankCount(); rank++) {
      Job.checkpoint(rank);
      place(rank);
    }
    absorbSmallPiles();
    joinLikePiles();
    return standing().sorted(Comparator.comparingLong(pile -> -pile.bytes)).toList();
  }

  /** For each rank, the number of the pile that its object ended up in. */
  IntUnaryOperator finalNumbers() {
    int[] finals = piles.stream().mapToInt(pile -> pile.current().number).toArray();
    return rank -> finals[numbers.get(rank)];
  }

  private void place(int rank) {
    int above = dominators.dominatorRank(rank);
    if (dominators.retainedAt(above) < leastBytes) {
      numbers.set(rank, numbers.get(above));
      return;
    }
    Pile outer = piles.get(numbers.get(above)).current();
    long retained = dominators.retainedAt(rank);
    int id = dominators.nodeAt(rank);
    Pile pile = retained >= leastBytes ? pileOfHeavy(id, above, outer) : pileOfLight(id, outer);
    numbers.set(rank, pile.number);
    if (pile.parent == outer) {
      pile.addMember(rank, id, retained);
      pile.bytes += retained;
      outer.bytes -= retained;
    }
  }

  private Pile pileOfLight(int id, Pile outer) {
    if (outer.form != Pile.Form.OBJECT) {
      return outer;
    }
    long key = LongColumn.pair(outer.number, objects.classIndex(id));
    Pile crowd = crowds.get(key);
    if (crowd == null) {
      crowd = newPile(outer, objects.classOf(id), Pile.Form.CROWD);
      crowds.put(key, crowd);
    }
    return crowd;
  }

  private Pile pileOfHeavy(int id, int above, Pile outer) {
    HeapClass type = objects.classOf(id);
    if (above != 0
        && (outer.links.contains(type)
            || isInside(type, objects.classOf(dominators.nodeAt(above))))) {
      return outer;
    }
    Pile head = headOfChain(type, outer);
    if (head != null) {
      return linkUp(head, outer);
    }
    boolean collects = containers.kindOf(type) != Containers.Kind.NONE;
    return newPile(outer, type, collects ? Pile.Form.COLLECTION : Pile.Form.OBJECT);
  }

  private boolean isInside(HeapClass type, HeapClass outer) {
    Texts.Form form = snapshot.texts().formOf(outer);
    return form == Texts.Form.STRING
        || form == Texts.Form.BUILDER
        || containers.isPartOf(type, outer);
  }

  /** The outermost pile of this class, if enough of them lie above to make a chain. */
  private @Nullable Pile headOfChain(HeapClass type, Pile outer) {
    Pile head = null;
    int repeats = 0;
    for (Pile pile = outer; pile.parent != null; pile = pile.parent.current()) {
      if (pile.type.equals(type)) {
        head = pile;
        repeats++;
      }
    }
    boolean ofPlatform =
        type.name().startsWith("java.") || containers.kindOf(type) != Containers.Kind.NONE;
    return repeats >= (ofPlatform ? REPEATS_OF_PLATFORM_CLASS : 1) ? head : null;
  }

  private static Pile linkUp(Pile head, Pile last) {
    for (Pile link = last; link != head; link = requireNonNull(link.outer())) {
      head.absorb(link);
      head.links.add(link.type);
    }
    head.links.add(head.type);
    head.form = Pile.Form.CHAIN;
    return head;
  }

  /** From the leaves up, so that several small piles can add up to a large one. */
  private void absorbSmallPiles() {
    for (int number = piles.size() - 1; number > 0; number--) {
      Pile pile = piles.get(number);
      Pile outer = requireNonNull(pile.outer());
      boolean ofChain = pile.form == Pile.Form.CROWD && outer.form == Pile.Form.CHAIN;
      if (!pile.isAbsorbed() && (pile.bytes < leastBytes || ofChain)) {
        outer.absorb(pile);
      }
    }
  }

  /** Ten heavy entries of one cache are one suspect, and so are the like buffers of ten threads. */
  private void joinLikePiles() {
    record Likeness(String className, @Nullable String holder) {}
    Holders holders = Holders.of(snapshot);
    Map<Likeness, List<Pile>> alike = new LinkedHashMap<>();
    for (Pile pile : standing().toList()) {
      Likeness likeness =
          new Likeness(pile.type.name(), holders.stableHolder(pile.members.example()));
      alike.computeIfAbsent(likeness, absent -> new ArrayList<>()).add(pile);
    }
    alike.values().stream().filter(like -> like.size() > 1).forEach(this::join);
  }

  private void join(List<Pile> like) {
    Pile common = commonAncestor(like);
    if (common.form != Pile.Form.COLLECTION || common.current().form == Pile.Form.CHAIN) {
      like.subList(1, like.size()).forEach(like.get(0)::join);
      return;
    }
    // The collection had too little of its own to stand, and comes back.
    if (common.isAbsorbed()) {
      common.standAgain();
    }
    like.stream().filter(pile -> pile != common).forEach(common::absorb);
  }

  /** A pile has a higher number than those above it. */
  private static Pile commonAncestor(List<Pile> like) {
    TreeSet<Pile> climbers = new TreeSet<>(Comparator.comparingInt(pile -> pile.number));
    climbers.addAll(like);
    while (climbers.size() > 1) {
      climbers.add(requireNonNull(requireNonNull(climbers.pollLast()).parent));
    }
    return climbers.first();
  }

  private Stream<Pile> standing() {
    return piles.stream()
        .filter(pile -> pile.parent != null && !pile.isAbsorbed() && pile.bytes >= leastBytes);
  }

  private Pile newPile(@Nullable Pile parent, HeapClass type, Pile.Form form) {
    Pile pile = new Pile(piles.size(), parent, type, form, memberLinks);
    piles.add(pile);
    return pile;
  }
}
