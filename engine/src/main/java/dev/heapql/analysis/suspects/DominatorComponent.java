package dev.heapql.analysis.suspects;

import dev.heapql.analysis.blame.Tally;
import dev.heapql.graph.dominators.DominatorTree;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.store.IntColumn;
import dev.heapql.work.Job;
import java.util.HashSet;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A component of the {@link DominatorPartition}: a large object, or a group of small ones of one
 * class, with all that they dominate and that is in no other component.
 */
final class DominatorComponent {
  /** The place of the whole heap, which is a member of no component. */
  private static final int NO_PLACE = 0;

  /**
   * The members of all components, as linked lists.
   *
   * @param nextPlaces by the place of a member, that of the next in its component
   */
  record MemberLinks(IntColumn nextPlaces, DominatorTree tree) {}

  /** The kinds of component. */
  enum Form {
    OBJECT,
    COLLECTION,
    /** A list or tree of objects that hold others like themselves. */
    CHAIN,
    GROUP
  }

  final int number;

  /**
   * The component that dominates this one. Only the one that stands for the whole heap has none.
   */
  final @Nullable DominatorComponent parent;

  final HeapClass type;

  /** The object, or the members of the group, each with its retained size. */
  final Tally members = new Tally();

  /** The classes that a chain is made of. */
  final Set<HeapClass> links = new HashSet<>();

  Form form;
  long bytes;
  long nativeBytes;

  /** Whether it has absorbed components that it does not dominate, for having the same cause. */
  boolean hasSharedParts;

  private final MemberLinks memberLinks;
  private int firstPlace = NO_PLACE;
  private int lastPlace = NO_PLACE;
  private @Nullable DominatorComponent absorbedBy;
  private @Nullable Integer accumulationPoint;

  DominatorComponent(
      int number,
      @Nullable DominatorComponent parent,
      HeapClass type,
      Form form,
      MemberLinks memberLinks) {
    this.memberLinks = memberLinks;
    this.number = number;
    this.parent = parent;
    this.type = type;
    this.form = form;
  }

  void addMember(int place, int id, long retained) {
    members.add(id, retained);
    append(place, place);
  }

  IntStream memberIds() {
    return IntStream.iterate(firstPlace, place -> place != NO_PLACE, memberLinks.nextPlaces()::get)
        .peek(Job::checkpoint)
        .map(memberLinks.tree()::nodeAt);
  }

  /** Memoizes the point, until more members join. */
  int accumulationPoint(IntSupplier find) {
    if (accumulationPoint == null) {
      accumulationPoint = find.getAsInt();
    }
    return accumulationPoint;
  }

  /** Whether something is true of more than half of the members. */
  boolean mostMembers(IntPredicate test) {
    return 2 * memberIds().filter(test).count() > members.count();
  }

  /**
   * The representative, as in union-find: the component that has absorbed this one, or else itself.
   */
  DominatorComponent current() {
    DominatorComponent component = this;
    while (component.absorbedBy != null) {
      component = component.absorbedBy;
    }
    return component;
  }

  @Nullable DominatorComponent outer() {
    return parent == null ? null : parent.current();
  }

  boolean isAbsorbed() {
    return absorbedBy != null;
  }

  /** Makes another component part of this one's contents. */
  void absorb(DominatorComponent other) {
    bytes += other.bytes;
    other.absorbedBy = this;
  }

  void absorbOfSameCause(DominatorComponent other) {
    absorb(other);
    hasSharedParts = true;
  }

  /** Undoes the absorption: subtracts this component's bytes from each that absorbed them. */
  void restore() {
    for (DominatorComponent absorber = absorbedBy;
        absorber != null;
        absorber = absorber.absorbedBy) {
      absorber.bytes -= bytes;
    }
    absorbedBy = null;
  }

  /** Makes one group of this component and another like it. */
  void join(DominatorComponent other) {
    absorb(other);
    form = Form.GROUP;
    hasSharedParts |= other.hasSharedParts;
    accumulationPoint = null;
    members.merge(other.members);
    append(other.firstPlace, other.lastPlace);
  }

  private void append(int first, int last) {
    if (firstPlace == NO_PLACE) {
      firstPlace = first;
    } else {
      memberLinks.nextPlaces().set(lastPlace, first);
    }
    lastPlace = last;
  }
}
