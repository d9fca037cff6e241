package dev.heapql.analysis.retention;

import static java.util.Objects.requireNonNull;

import dev.heapql.android.NativeSizes;
import dev.heapql.graph.dominators.DominatorTree;
import dev.heapql.graph.dominators.Dominators;
import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.store.IntColumn;
import dev.heapql.store.LongColumn;
import dev.heapql.store.LongStack;
import dev.heapql.store.Scratch;
import dev.heapql.work.Job;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * The largest part of the dominator tree, with the siblings of one class merged into a group. A
 * million map entries are then one node, under which their keys and values are two more.
 */
public final class GroupedTree {
  /** Classes that dominate each other alternately would otherwise use up all the groups. */
  private static final int MAX_DEPTH = 32;

  /** A group that is this many times smaller than an even share of the heap is pruned. */
  private static final int PRUNING_FACTOR = 8;

  private static final Comparator<Group> LARGEST_FIRST =
      Comparator.comparingLong(Group::retained).reversed().thenComparingInt(Group::largest);

  private final Snapshot snapshot;
  private final HeapObjects objects;
  private final Dominators dominators;
  private final DominatorTree tree;
  private final NativeSizes nativeSizes;
  private final long minRetained;

  /** A class object that retains less is grouped with the other small ones. */
  private final long minRetainedOfClass;

  /** The places in the tree of each group's members that have children, group after group. */
  private final IntColumn members;

  /** The place and kind of such members, from when they are counted until they are sorted. */
  private final LongStack unsorted;

  /** The groups under the one that is being expanded. */
  private final @Nullable Group[] byKind;

  private int memberCount;
  private long steps;

  /** Objects of one class whose dominators are in one group, or a large class object on its own. */
  public static final class Group {
    private final @Nullable Group parent;
    private final int kind;
    private final int depth;
    private final List<Group> children = new ArrayList<>();
    private int number;
    private int firstMember;
    private int endOfMembers;
    private int membersWithChildren;
    private int count;
    private long retained;
    private long retainedNative;
    private int largest;
    private long largestRetained = -1;
    private boolean isOneClass;
    private int childGroups;
    private long childBytes;

    private Group(@Nullable Group parent, int kind) {
      this.parent = parent;
      this.kind = kind;
      this.depth = parent == null ? 0 : parent.depth + 1;
    }

    /** Its number among the groups, from 1. */
    public int number() {
      return number;
    }

    /** The number of the group above, or null at the top. */
    public @Nullable Integer parentNumber() {
      return parent == null || parent.number == 0 ? null : parent.number;
    }

    public int depth() {
      return depth;
    }

    /** How many objects it has, with those of their class that they dominate in a chain. */
    public int count() {
      return count;
    }

    public long retained() {
      return retained;
    }

    public long retainedNative() {
      return retainedNative;
    }

    /** The member that retains the most. */
    public int largest() {
      return largest;
    }

    /** Whether it is a class object, which stands for its static fields. */
    public boolean isOneClass() {
      return isOneClass;
    }

    /** How many groups are under it, those that were left out included. */
    public int childGroups() {
      return childGroups;
    }

    /** What all those groups retain. */
    public long childBytes() {
      return childBytes;
    }

    private void add(int object, long bytes) {
      count++;
      retained += bytes;
      if (bytes > largestRetained) {
        largest = object;
        largestRetained = bytes;
      }
    }
  }

  private GroupedTree(Snapshot snapshot, Scratch scratch, int maxGroups, int top) {
    long total = top == HeapObjects.NONE ? snapshot.dominators().total() : snapshot.retained(top);
    this.snapshot = snapshot;
    this.objects = snapshot.objects();
    this.dominators = snapshot.dominators();
    this.tree = snapshot.dominatorTree();
    this.nativeSizes = NativeSizes.of(snapshot);
    this.minRetained = total / maxGroups / PRUNING_FACTOR;
    this.minRetainedOfClass = total / maxGroups;
    this.byKind = new Group[2 * snapshot.classes().count()];
    int places = top == HeapObjects.NONE ? tree.placeCount() : tree.sizeOf(top) + 1;
    this.members = scratch.ints(places);
    this.unsorted = scratch.stack(places);
  }

  /** At most so many groups, each before its children, and siblings by descending retained size. */
  public static List<Group> of(Snapshot snapshot, int maxGroups) {
    return of(snapshot, maxGroups, HeapObjects.NONE);
  }

  /** The same for the subtree of an object, which is the first group. */
  public static List<Group> of(Snapshot snapshot, int maxGroups, int top) {
    try (Scratch scratch = snapshot.store().scratch()) {
      List<Group> groups = new ArrayList<>();
      addBelow(new GroupedTree(snapshot, scratch, maxGroups, top).grow(maxGroups, top), groups);
      return groups;
    }
  }

  private static void addBelow(Group parent, List<Group> groups) {
    for (Group child : parent.children) {
      groups.add(child);
      child.number = groups.size();
      addBelow(child, groups);
    }
  }

  private Group grow(int maxGroups, int top) {
    Group superRoot = new Group(null, -1);
    PriorityQueue<Group> candidates = new PriorityQueue<>(LARGEST_FIRST);
    if (top == HeapObjects.NONE) {
      // The super-root's only member is place 0, which is what a new column holds.
      superRoot.endOfMembers = ++memberCount;
      candidates.addAll(expand(superRoot));
    } else {
      candidates.add(alone(top, superRoot));
    }
    for (int taken = 0; taken < maxGroups && !candidates.isEmpty(); taken++) {
      Group group = candidates.remove();
      requireNonNull(group.parent).children.add(group);
      List<Group> below = expand(group);
      if (group.depth < MAX_DEPTH) {
        candidates.addAll(below);
      }
    }
    return superRoot;
  }

  private Group alone(int object, Group parent) {
    // With a kind that no object has, it takes in none of the objects that it dominates.
    Group group = new Group(parent, -1);
    group.add(object, snapshot.retained(object));
    group.retainedNative = nativeSizes.retained(object);
    group.isOneClass = objects.asClass(object) != null;
    // An unreachable object has no place in the tree.
    if (tree.placeOf(object) != 0) {
      members.set(memberCount, tree.placeOf(object));
      group.endOfMembers = ++memberCount;
    }
    return group;
  }

  /** Counts the chains within a group, and returns the groups under it that are not pruned. */
  private List<Group> expand(Group parent) {
    List<Group> below = new ArrayList<>();
    for (int member = parent.firstMember; member < parent.endOfMembers; member++) {
      tallyChildren(members.get(member), parent, below);
    }
    parent.childGroups = below.size();
    parent.childBytes = below.stream().mapToLong(Group::retained).sum();
    below.forEach(child -> byKind[child.kind] = null);
    below.removeIf(child -> child.retained + child.retainedNative < minRetained);
    sortInto(below);
    return below;
  }

  /** Looks through objects of the group's own class, so that a linked list is one group. */
  private void tallyChildren(int memberPlace, Group parent, List<Group> below) {
    int end = tree.endOf(memberPlace);
    int place = memberPlace + 1;
    while (place < end) {
      Job.checkpoint(steps++);
      int object = tree.nodeAt(place);
      long retained = dominators.retained(object);
      int size = tree.sizeOf(object);
      int kind = kindOf(object, retained);
      if (kind == parent.kind) {
        parent.count++;
        place++;
        continue;
      }
      Group child = byKind[kind];
      if (child == null) {
        child = new Group(parent, kind);
        child.isOneClass = kind >= snapshot.classes().count();
        byKind[kind] = child;
        below.add(child);
      }
      child.add(object, retained);
      child.retainedNative += nativeSizes.retained(object);
      if (size > 1) {
        child.membersWithChildren++;
        unsorted.push(LongColumn.pair(place, kind));
      }
      place += size;
    }
  }

  /** A counting sort, which drops the members of any group that is not among these. */
  private void sortInto(List<Group> groups) {
    for (Group group : groups) {
      memberCount += group.membersWithChildren;
      group.firstMember = memberCount;
      group.endOfMembers = memberCount;
      byKind[group.kind] = group;
    }
    while (!unsorted.isEmpty()) {
      Job.checkpoint(steps++);
      long member = unsorted.pop();
      Group group = byKind[LongColumn.low(member)];
      if (group != null) {
        members.set(--group.firstMember, LongColumn.high(member));
      }
    }
    groups.forEach(group -> byKind[group.kind] = null);
  }

  /** Each large class object is a kind of its own: it stands for its static fields. */
  private int kindOf(int object, long retained) {
    HeapClass represented = retained < minRetainedOfClass ? null : objects.asClass(object);
    return represented == null
        ? objects.classIndex(object)
        : snapshot.classes().count() + represented.index();
  }
}
