package dev.heapql.model.trace;

import dev.heapql.graph.EdgeFilter;
import dev.heapql.graph.Graph;
import dev.heapql.model.Classes;
import dev.heapql.model.Field;
import dev.heapql.model.HeapClass;
import dev.heapql.model.HeapObjects;
import dev.heapql.model.Link;
import dev.heapql.model.PerClass;
import dev.heapql.model.References;
import dev.heapql.model.Snapshot;
import dev.heapql.model.Texts;
import dev.heapql.model.collections.Containers;
import dev.heapql.model.trace.Hop.Role;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** Tells by which reference one node of a path leads to the next. */
final class Hops {
  private final HeapObjects objects;
  private final Graph graph;
  private final References references;
  private final Containers containers;
  private final Texts texts;
  private final EdgeFinder edges;
  private final PerClass<Table> ofInstances;
  private final PerClass<Table> ofClasses;
  private final PerClass<Boolean> partOfCollection;

  /** The hops from one class that have been met, two for each slot. */
  private record Table(AtomicReferenceArray<@Nullable Hop> hops) {
    private static final int IMPLICIT_SLOTS = -References.DEFINED_CLASS;

    Table(int fields) {
      this(new AtomicReferenceArray<>(2 * (IMPLICIT_SLOTS + fields)));
    }

    static int index(int slot, boolean toPart) {
      return 2 * (IMPLICIT_SLOTS + slot) + (toPart ? 1 : 0);
    }
  }

  private Hops(Snapshot snapshot) {
    Classes classes = snapshot.classes();
    this.objects = snapshot.objects();
    this.graph = snapshot.graph();
    this.references = snapshot.references();
    this.containers = Containers.of(snapshot);
    this.texts = snapshot.texts();
    this.edges = new EdgeFinder(snapshot);
    this.ofInstances = classes.table(type -> new Table(type.isArray() ? 1 : type.fields().size()));
    this.ofClasses = classes.table(type -> new Table(type.statics().size()));
    this.partOfCollection =
        classes.table(
            type -> containers.isInternal(type) || containers.kindOf(type) != Containers.Kind.NONE);
  }

  static Hops of(Snapshot snapshot) {
    return snapshot.part(Hops.class, Hops::new);
  }

  /** The best of the references from one object to another. There must be one. */
  Link link(int source, int target, EdgeFilter allowed) {
    int edge = edges.edge(source, target, allowed);
    int slot = edges.slot(source, edge);
    return new Link(
        source,
        target,
        references.fieldAt(source, slot),
        slot,
        graph.kind(edge),
        graph.strength(source, edge),
        edge);
  }

  /** The hop that {@link #link} would be. This never searches an array. */
  Hop hop(int source, int target, EdgeFilter allowed) {
    HeapClass type = objects.classOf(source);
    boolean element = type.isArray() && target != type.objectId();
    int found = element ? 0 : edges.slot(source, edges.edge(source, target, allowed));
    int slot = type.isArray() ? Math.min(found, 0) : found;
    HeapClass represented = objects.asClass(source);
    Table table = represented == null ? ofInstances.of(type) : ofClasses.of(represented);
    boolean toPart = partOfCollection.of(objects.classOf(target));
    int index = Table.index(slot, toPart);
    Hop known = table.hops().getAcquire(index);
    if (known != null) {
      return known;
    }
    Hop made = describe(source, represented == null ? type : represented, slot, toPart);
    return Objects.requireNonNullElse(table.hops().compareAndExchange(index, null, made), made);
  }

  private Hop describe(int source, HeapClass type, int slot, boolean toPart) {
    if (slot < 0) {
      return new Hop(Role.IMPLICIT, type, null, Link.labelOf(slot));
    }
    Field field = references.fieldAt(source, slot);
    if (field == null) {
      Role role = containers.isInternal(type) ? Role.STRUCTURE : Role.CONTENT;
      return new Hop(role, type, null, type.simpleName());
    }
    return new Hop(roleOf(type, field, toPart), type, field, field.qualifiedName());
  }

  private Role roleOf(HeapClass type, Field field, boolean toPart) {
    if (field.isStatic()) {
      return Role.STATIC;
    }
    Texts.Form form = texts.formOf(type);
    return switch (containers.useOf(type, field)) {
      case CONTENT -> Role.CONTENT;
      case STRUCTURE -> toPart ? Role.STRUCTURE : Role.DETAIL;
      case NONE ->
          form == Texts.Form.STRING || form == Texts.Form.BUILDER ? Role.DETAIL : Role.FIELD;
    };
  }
}
