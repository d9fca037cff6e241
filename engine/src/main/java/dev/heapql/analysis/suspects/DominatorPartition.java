package dev.heapql.analysis.suspects;

import static java.util.Objects.requireNonNull;

import dev.heapql.graph.dominators.DominatorTree;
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
 * Partitions the dominator tree into disjoint components, which are the candidate leak suspects.
 *
 * <p>An object is <i>large</i> if it retains a suspect's share of the heap. Each large object
 * starts a component, unless it is internal to a collection or a further link of a chain. The small
 * objects directly under a component form a group for each class. Components that have one
 * {@linkplain Causes cause} are joined, and then each that is too small is merged into its parent.
 */
final class DominatorPartition {
  /** The JDK's classes recur on a path by chance, so it takes this many of one to make a chain. */
  private static final int REPEATS_OF_PLATFORM_CLASS = 8;

  /** A component is asked for its cause if it has a suspect's bytes divided by this. */
  private static final int FRAGMENT_DIVISOR = 10;

  private final Snapshot snapshot;
  private final HeapObjects objects;
  private final Dominators dominators;
  private final DominatorTree tree;
  private final Containers containers;
  private final long minBytes;
  private final List<DominatorComponent> components = new ArrayList<>();
  private final Long2ObjectMap<DominatorComponent> groups = new Long2ObjectOpenHashMap<>();

  /** By place: the number of the component that the object was first put in. */
  private final IntColumn numbers;

  private final DominatorComponent.MemberLinks memberLinks;

  DominatorPartition(Snapshot snapshot, long minBytes, Scratch scratch) {
    this.snapshot = snapshot;
    this.objects = snapshot.objects();
    this.dominators = snapshot.dominators();
    this.tree = snapshot.dominatorTree();
    this.containers = Containers.of(snapshot);
    this.minBytes = minBytes;
    this.numbers = scratch.ints(tree.placeCount());
    this.memberLinks = new DominatorComponent.MemberLinks(scratch.ints(tree.placeCount()), tree);
  }

  /** The components that are large enough, the largest first. */
  List<DominatorComponent> partition() {
    DominatorComponent heap =
        newComponent(null, snapshot.classes().classClass(), DominatorComponent.Form.OBJECT);
    heap.bytes = dominators.total();
    int place = 1;
    for (int step = 0; place < tree.placeCount(); step++) {
      Job.checkpoint(step);
      place = assign(place);
    }
    new Causes(snapshot).join(withAtLeast(minBytes / FRAGMENT_DIVISOR).toList(), minBytes);
    absorbSmallComponents();
    joinSimilarComponents();
    return remaining().sorted(Comparator.comparingLong(component -> -component.bytes)).toList();
  }

  /** For each place, the number of the component that its object ended up in. */
  IntUnaryOperator finalNumbers() {
    int[] finals = components.stream().mapToInt(component -> component.current().number).toArray();
    return place -> finals[numbers.get(place)];
  }

  /** Assigns a large object, or a small one with all that it dominates. Returns the next place. */
  private int assign(int place) {
    int id = tree.nodeAt(place);
    int above = dominators.dominator(id);
    int placeAbove = above == Dominators.NONE ? 0 : tree.placeOf(above);
    DominatorComponent outer = components.get(numbers.get(placeAbove)).current();
    long retained = dominators.retained(id);
    DominatorComponent component =
        retained >= minBytes ? componentOfLarge(id, above, outer) : componentOfSmall(id, outer);
    if (component.parent == outer) {
      component.addMember(place, id, retained);
      component.bytes += retained;
      outer.bytes -= retained;
    }
    int end = retained >= minBytes ? place + 1 : tree.endOf(place);
    for (int inner = place; inner < end; inner++) {
      numbers.set(inner, component.number);
    }
    return end;
  }

  private DominatorComponent componentOfSmall(int id, DominatorComponent outer) {
    if (outer.form != DominatorComponent.Form.OBJECT) {
      return outer;
    }
    long key = LongColumn.pair(outer.number, objects.classIndex(id));
    DominatorComponent group = groups.get(key);
    if (group == null) {
      group = newComponent(outer, objects.classOf(id), DominatorComponent.Form.GROUP);
      groups.put(key, group);
    }
    return group;
  }

  private DominatorComponent componentOfLarge(int id, int above, DominatorComponent outer) {
    HeapClass type = objects.classOf(id);
    if (above != Dominators.NONE
        && (outer.links.contains(type) || isInside(type, objects.classOf(above)))) {
      return outer;
    }
    DominatorComponent head = headOfChain(type, outer);
    if (head != null) {
      return mergeChain(head, outer);
    }
    boolean isCollection = containers.kindOf(type) != Containers.Kind.NONE;
    return newComponent(
        outer,
        type,
        isCollection ? DominatorComponent.Form.COLLECTION : DominatorComponent.Form.OBJECT);
  }

  private boolean isInside(HeapClass type, HeapClass outer) {
    Texts.Form form = snapshot.texts().formOf(outer);
    return form == Texts.Form.STRING
        || form == Texts.Form.BUILDER
        || containers.isPartOf(type, outer);
  }

  /** The outermost component of this class, if enough of them lie above to make a chain. */
  private @Nullable DominatorComponent headOfChain(HeapClass type, DominatorComponent outer) {
    DominatorComponent head = null;
    int repeats = 0;
    for (DominatorComponent component = outer;
        component.parent != null;
        component = component.parent.current()) {
      if (component.type.equals(type)) {
        head = component;
        repeats++;
      }
    }
    boolean ofPlatform =
        type.name().startsWith("java.") || containers.kindOf(type) != Containers.Kind.NONE;
    return repeats >= (ofPlatform ? REPEATS_OF_PLATFORM_CLASS : 1) ? head : null;
  }

  private static DominatorComponent mergeChain(DominatorComponent head, DominatorComponent last) {
    for (DominatorComponent link = last; link != head; link = requireNonNull(link.outer())) {
      head.absorb(link);
      head.links.add(link.type);
    }
    head.links.add(head.type);
    head.form = DominatorComponent.Form.CHAIN;
    return head;
  }

  /** From the leaves up, so that several small components can add up to a large one. */
  private void absorbSmallComponents() {
    for (int number = components.size() - 1; number > 0; number--) {
      DominatorComponent component = components.get(number);
      DominatorComponent outer = requireNonNull(component.outer());
      boolean ofChain =
          component.form == DominatorComponent.Form.GROUP
              && outer.form == DominatorComponent.Form.CHAIN;
      if (!component.isAbsorbed() && (component.bytes < minBytes || ofChain)) {
        outer.absorb(component);
      }
    }
  }

  /**
   * Ten large entries of one cache are one suspect, and so are the similar buffers of ten threads.
   */
  private void joinSimilarComponents() {
    record Signature(String className, @Nullable String holder) {}
    Holders holders = Holders.of(snapshot);
    Map<Signature, List<DominatorComponent>> bySignature = new LinkedHashMap<>();
    for (DominatorComponent component : remaining().toList()) {
      Signature signature =
          new Signature(component.type.name(), holders.stableHolder(component.members.example()));
      bySignature.computeIfAbsent(signature, absent -> new ArrayList<>()).add(component);
    }
    bySignature.values().stream().filter(similar -> similar.size() > 1).forEach(this::join);
  }

  private void join(List<DominatorComponent> similar) {
    DominatorComponent common = commonAncestor(similar);
    if (common.form != DominatorComponent.Form.COLLECTION
        || common.current().form == DominatorComponent.Form.CHAIN) {
      similar.subList(1, similar.size()).forEach(similar.get(0)::join);
      return;
    }
    // The collection was too small by itself and was absorbed, so it is restored.
    if (common.isAbsorbed()) {
      common.restore();
    }
    similar.stream().filter(component -> component != common).forEach(common::absorb);
  }

  /** A component has a higher number than those above it. */
  private static DominatorComponent commonAncestor(List<DominatorComponent> similar) {
    TreeSet<DominatorComponent> ancestors =
        new TreeSet<>(Comparator.comparingInt(component -> component.number));
    ancestors.addAll(similar);
    while (ancestors.size() > 1) {
      ancestors.add(requireNonNull(requireNonNull(ancestors.pollLast()).parent));
    }
    return ancestors.first();
  }

  private Stream<DominatorComponent> remaining() {
    return withAtLeast(minBytes);
  }

  private Stream<DominatorComponent> withAtLeast(long bytes) {
    return components.stream()
        .filter(
            component ->
                component.parent != null
                    && !component.isAbsorbed()
                    && component.bytes >= Math.max(1, bytes));
  }

  private DominatorComponent newComponent(
      @Nullable DominatorComponent parent, HeapClass type, DominatorComponent.Form form) {
    DominatorComponent component =
        new DominatorComponent(components.size(), parent, type, form, memberLinks);
    components.add(component);
    return component;
  }
}
