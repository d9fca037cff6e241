package dev.heapql.model.trace;

import dev.heapql.graph.EdgeFilter;
import dev.heapql.graph.Graph;
import dev.heapql.hprof.BasicType;
import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.Classes;
import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.classes.PerClass;
import dev.heapql.model.collections.Containers;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.references.Link;
import dev.heapql.model.references.References;
import dev.heapql.model.text.Texts;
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

  /** What a hop from a collection, an array or a part leads to. */
  private enum Target {
    OTHER,
    /** An object that {@link Table#isCollection}. */
    COLLECTION,
    /** A part that a rule declares. It may be where a value would, as a node is in a map. */
    RULED_PART
  }

  /** What is known of the hops from the instances of a class, or from the class itself. */
  private static final class Table {
    private static final int IMPLICIT_SLOTS = -References.LOWEST_SLOT;
    private static final int TARGETS = Target.values().length;

    final HeapClass type;

    /** Whether the class is that of a collection, an array, or a part of a collection. */
    final boolean isCollection;

    final boolean internal;

    /** Whether no hop from here is by a field of the program's own. */
    final boolean hasNoOwnField;

    /** What the objects of the class are as a target. */
    final Target asTarget;

    /** One for each slot and {@link Target}. */
    final AtomicReferenceArray<@Nullable Hop> hops;

    Table(HeapClass type, int slots, Target asTarget, boolean internal, boolean hasNoOwnField) {
      this.type = type;
      this.asTarget = asTarget;
      this.isCollection = asTarget != Target.OTHER;
      this.internal = internal;
      this.hasNoOwnField = hasNoOwnField;
      this.hops = new AtomicReferenceArray<>(TARGETS * (IMPLICIT_SLOTS + slots));
    }

    @SuppressWarnings("EnumOrdinal") // It only indexes a table in memory.
    static int index(int slot, Target target) {
      return TARGETS * (IMPLICIT_SLOTS + slot) + target.ordinal();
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
    this.ofInstances = classes.table(this::instanceTable);
    this.ofClasses =
        classes.table(type -> new Table(type, type.statics().size(), Target.OTHER, false, false));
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
    Table table = tableOf(source);
    int slot = slotBetween(table.type, source, target, allowed);
    Target to = table.isCollection ? tableOf(target).asTarget : Target.OTHER;
    // An array's hop to an element is one and the same, whether or not that is a collection.
    to = to == Target.COLLECTION && table.type.isArray() ? Target.OTHER : to;
    int index = Table.index(slot, to);
    Hop known = table.hops.getAcquire(index);
    if (known != null) {
      return known;
    }
    Hop made = describe(source, table.type, slot, to);
    return Objects.requireNonNullElse(table.hops.compareAndExchange(index, null, made), made);
  }

  /** Whether it can be told from its class that an object has no field of the program's own. */
  boolean hasNoOwnField(int source) {
    return tableOf(source).hasNoOwnField;
  }

  /** Whether both are parts of a collection, which can be told without finding the reference. */
  boolean isBetweenParts(int source, int target) {
    return tableOf(source).internal && tableOf(target).internal;
  }

  /** All the elements of an array count as slot 0. */
  private int slotBetween(HeapClass type, int source, int target, EdgeFilter allowed) {
    if (type.isArray() && objects.hasInstanceFields(source)) {
      return target == type.objectId() ? Math.min(0, link(source, target, allowed).slot()) : 0;
    }
    return edges.slot(source, edges.edge(source, target, allowed));
  }

  private Table tableOf(int id) {
    HeapClass represented = objects.asClass(id);
    return represented == null ? ofInstances.of(objects.classOf(id)) : ofClasses.of(represented);
  }

  private Table instanceTable(HeapClass type) {
    boolean internal = containers.isInternal(type);
    boolean isCollection = internal || containers.kindOf(type) != Containers.Kind.NONE;
    boolean hasNoOwnField =
        type.fields().stream()
            .filter(field -> field.type() == BasicType.OBJECT)
            .noneMatch(field -> roleOf(type, field, Target.OTHER) == Role.FIELD);
    int slots = type.isArray() ? 1 : type.fields().size();
    Target asTarget =
        containers.isRuledPart(type)
            ? Target.RULED_PART
            : isCollection ? Target.COLLECTION : Target.OTHER;
    return new Table(type, slots, asTarget, internal, hasNoOwnField);
  }

  private Hop describe(int source, HeapClass type, int slot, Target to) {
    if (slot < 0) {
      return new Hop(Role.IMPLICIT, type, null, Link.labelOf(slot), false);
    }
    Field field = references.fieldAt(source, slot);
    boolean isRuled = to == Target.RULED_PART || containers.isRuled(type);
    if (field == null) {
      Role role = isRuled || containers.isInternal(type) ? Role.STRUCTURE : Role.CONTENT;
      return new Hop(role, type, null, type.simpleName(), isRuled);
    }
    return new Hop(roleOf(type, field, to), type, field, field.qualifiedName(), isRuled);
  }

  private Role roleOf(HeapClass type, Field field, Target to) {
    if (field.isStatic()) {
      return Role.STATIC;
    }
    if (to == Target.RULED_PART) {
      return Role.STRUCTURE;
    }
    Texts.Form form = texts.formOf(type);
    return switch (containers.useOf(type, field)) {
      case CONTENT -> Role.CONTENT;
      case STRUCTURE -> to == Target.COLLECTION ? Role.STRUCTURE : Role.DETAIL;
      case NONE ->
          form == Texts.Form.STRING || form == Texts.Form.BUILDER ? Role.DETAIL : Role.FIELD;
    };
  }
}
