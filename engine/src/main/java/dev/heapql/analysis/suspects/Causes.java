package dev.heapql.analysis.suspects;

import static dev.heapql.model.objects.HeapObjects.NONE;
import static java.util.Objects.requireNonNull;

import dev.heapql.analysis.blame.Blame;
import dev.heapql.analysis.blame.ThreadUse;
import dev.heapql.model.Snapshot;
import dev.heapql.model.application.ApplicationCode;
import dev.heapql.model.application.KnownCode;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.collections.Containers;
import dev.heapql.model.trace.Holder;
import dev.heapql.model.trace.Holders;
import dev.heapql.work.Job;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Joins the components that have one cause. What several structures share is dominated by none of
 * them, and so falls apart into a group for each class: the rows of a query, their entities and
 * their strings. Their paths still meet, in one collection or on one thread's stack.
 */
final class Causes {
  private final Snapshot snapshot;
  private final Holders holders;
  private final Containers containers;
  private final Blame blame;

  /**
   * Why a component is alive.
   *
   * @param point the object, or the collection in which the paths to a group meet
   * @param holder that of the point
   * @param user the one thread that is using what none of the application's fields holds, or NONE
   * @param owner the object or thread that stands for the cause
   */
  record Cause(int point, Holder holder, int user, int owner) {}

  Causes(Snapshot snapshot) {
    this.snapshot = snapshot;
    this.holders = Holders.of(snapshot);
    this.containers = Containers.of(snapshot);
    this.blame = new Blame(snapshot);
  }

  /** Joins those components that have one cause, where together they have so many bytes. */
  void join(List<DominatorComponent> components, long minBytes) {
    Map<Integer, List<DominatorComponent>> byOwner = new LinkedHashMap<>();
    for (DominatorComponent component : components) {
      Cause cause = causeOf(component);
      if (cause != null) {
        byOwner.computeIfAbsent(cause.owner(), absent -> new ArrayList<>()).add(component);
      }
    }
    for (List<DominatorComponent> parts : byOwner.values()) {
      if (parts.size() > 1 && parts.stream().mapToLong(part -> part.bytes).sum() >= minBytes) {
        DominatorComponent face = mostTelling(parts);
        parts.stream().filter(part -> part != face).forEach(face::absorbOfSameCause);
      }
    }
  }

  /** Null for a group whose paths meet in no collection, and for a class, a loader or the like. */
  @Nullable Cause causeOf(DominatorComponent component) {
    int point = pointOf(component);
    boolean isGroup = component.members.count() > 1;
    if (point == NONE || holders.isBoundary(point) || (isGroup && !isInCollection(point))) {
      return null;
    }
    Holders.Holding holding = requireNonNull(holders.holdingOf(point));
    Holder holder = holding.holder();
    if (holder.kind() == Holder.Kind.LIBRARY_LOCAL) {
      return new Cause(point, holder, holder.thread(), holder.thread());
    }
    if (holder.isApplication()) {
      return new Cause(point, holder, NONE, outermostPart(point, holding.head()));
    }
    int user = ThreadUse.of(snapshot).onlyUserOf(point);
    return new Cause(point, holder, user, user != NONE ? user : libraryOwner(point, holding));
  }

  /** The accumulation point: the object itself, or where the paths to a group meet, if they do. */
  int pointOf(DominatorComponent component) {
    if (component.members.count() == 1) {
      return component.members.example();
    }
    int point = component.accumulationPoint(() -> AccumulationPoint.of(component, snapshot));
    return point == NONE ? NONE : blame.enclosingCollection(point);
  }

  /** A library's cache has several parts under one field. A registry's entries are no parts. */
  private int outermostPart(int point, int head) {
    int at = point;
    while (at != head && !isInCollection(snapshot.pathTree().parentOf(at))) {
      Job.checkpoint(at);
      at = snapshot.pathTree().parentOf(at);
    }
    return at;
  }

  /** A library's object may have several maps of the same things. */
  private int libraryOwner(int point, Holders.Holding holding) {
    int owner = snapshot.pathTree().parentOf(holding.head());
    return point == holding.head() && isInCollection(point) && !holders.isBoundary(owner)
        ? owner
        : point;
  }

  private boolean isInCollection(int id) {
    HeapClass type = snapshot.objects().classOf(id);
    return containers.kindOf(type) != Containers.Kind.NONE || containers.isInternal(type);
  }

  /** The largest, unless that is a heap of strings or arrays, which says nothing of whose it is. */
  private DominatorComponent mostTelling(List<DominatorComponent> parts) {
    List<DominatorComponent> largestFirst =
        parts.stream().sorted(Comparator.comparingLong(part -> -part.bytes)).toList();
    DominatorComponent largest = largestFirst.get(0);
    if (!isPlainGroup(largest)) {
      return largest;
    }
    ApplicationCode application = ApplicationCode.of(snapshot);
    return largestFirst.stream()
        .filter(part -> application.contains(part.type))
        .findFirst()
        .or(() -> largestFirst.stream().filter(part -> !isPlainGroup(part)).findFirst())
        .orElse(largest);
  }

  private static boolean isPlainGroup(DominatorComponent component) {
    return component.form == DominatorComponent.Form.GROUP
        && (component.type.isArray() || KnownCode.isPlatform(component.type.name()));
  }
}
