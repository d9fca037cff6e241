package dev.heapql.analysis.suspects;

import dev.heapql.analysis.blame.Tally;
import dev.heapql.graph.dominators.Dominators;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.store.IntColumn;
import dev.heapql.work.Job;
import java.util.HashSet;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A part of the dominator tree: a heavy object, or a crowd of light ones of one class, with all
 * that they dominate and that is in no other pile.
 */
final class Pile {
  /** The rank of the whole heap, which is a member of no pile. */
  private static final int NO_RANK = 0;

  /**
   * The members of all piles, as linked lists.
   *
   * @param nextRanks by the rank of a member, that of the next in its pile
   */
  record MemberLinks(IntColumn nextRanks, Dominators dominators) {}

  /** What a pile is. */
  enum Form {
    OBJECT,
    COLLECTION,
    /** A list or tree of objects that hold others like themselves. */
    CHAIN,
    CROWD
  }

  final int number;

  /** The pile that dominates this one. Only the one that stands for the whole heap has none. */
  final @Nullable Pile parent;

  final HeapClass type;

  /** The object, or the members of the crowd, each weighed by what it retains. */
  final Tally members = new Tally();

  /** The classes that a chain is made of. */
  final Set<HeapClass> links = new HashSet<>();

  Form form;
  long bytes;

  private final MemberLinks memberLinks;
  private int firstRank = NO_RANK;
  private int lastRank = NO_RANK;
  private @Nullable Pile absorbedBy;

  Pile(int number, @Nullable Pile parent, HeapClass type, Form form, MemberLinks memberLinks) {
    this.memberLinks = memberLinks;
    this.number = number;
    this.parent = parent;
    this.type = type;
    this.form = form;
  }

  void addMember(int rank, int id, long retained) {
    members.add(id, retained);
    append(rank, rank);
  }

  IntStream memberIds() {
    return IntStream.iterate(firstRank, rank -> rank != NO_RANK, memberLinks.nextRanks()::get)
        .peek(Job::checkpoint)
        .map(memberLinks.dominators()::nodeAt);
  }

  /** Whether something is true of more than half of the members. */
  boolean mostMembers(IntPredicate test) {
    return 2 * memberIds().filter(test).count() > members.count();
  }

  /** The pile that this one's objects count for by now. */
  Pile current() {
    Pile pile = this;
    while (pile.absorbedBy != null) {
      pile = pile.absorbedBy;
    }
    return pile;
  }

  @Nullable Pile outer() {
    return parent == null ? null : parent.current();
  }

  boolean isAbsorbed() {
    return absorbedBy != null;
  }

  /** Makes another pile part of this one's contents. */
  void absorb(Pile other) {
    bytes += other.bytes;
    other.absorbedBy = this;
  }

  /** Takes back this pile's bytes from each that they were handed up to. */
  void standAgain() {
    for (Pile taker = absorbedBy; taker != null; taker = taker.absorbedBy) {
      taker.bytes -= bytes;
    }
    absorbedBy = null;
  }

  /** Makes one crowd of this pile and another like it. */
  void join(Pile other) {
    absorb(other);
    form = Form.CROWD;
    members.absorb(other.members);
    append(other.firstRank, other.lastRank);
  }

  private void append(int first, int last) {
    if (firstRank == NO_RANK) {
      firstRank = first;
    } else {
      memberLinks.nextRanks().set(lastRank, first);
    }
    lastRank = last;
  }
}
