package dev.heapql.model.references;

import static java.util.Objects.requireNonNull;

import dev.heapql.graph.EdgeKind;
import dev.heapql.graph.Strength;
import dev.heapql.hprof.BasicType;
import dev.heapql.hprof.ClassRecord;
import dev.heapql.hprof.DumpCatalog;
import dev.heapql.hprof.Hprof;
import dev.heapql.hprof.PerfettoGraph;
import dev.heapql.model.classes.Classes;
import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.classes.PerClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.ObjectEntry;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lists the references of an object, straight from the dump. The graph is built from this, so the
 * n-th reference of an object is its n-th edge. That to its class is left out where the graph
 * {@linkplain ImpliedEdges implies} it.
 */
public final class References {
  // The slots of references that are neither fields nor array elements.
  public static final int CLASS = -1;
  public static final int SUPERCLASS = -2;
  public static final int LOADER = -3;
  public static final int SIGNERS = -4;
  public static final int PROTECTION_DOMAIN = -5;
  public static final int LOCAL = -6;
  public static final int DEFINED_CLASS = -7;
  public static final int INTERNAL = -8;

  /** The lowest of those. */
  public static final int LOWEST_SLOT = INTERNAL;

  private final Hprof hprof;

  private final HeapObjects objects;
  private final boolean likeMat;
  private final @Nullable PerfettoGraph heapGraph;
  private final PerClass<Slots> instanceSlots;

  /**
   * By class, once it is known that its fields and its class are all that an instance refers to.
   */
  private final @Nullable Slots[] plainSlots;

  private final PerClass<Slots> staticSlots;
  private final PerClass<Strength> referentStrengths;

  /** What threads and loaders hold without a field: pairs of a slot and a target. */
  private final Int2ObjectMap<IntArrayList> implicitReferences = new Int2ObjectOpenHashMap<>();

  private final boolean[] hasImplicit;

  /**
   * By class: the address of its class object, or 0 if it has none or the edge to it is implied.
   */
  private final long[] classAddresses;

  /**
   * The idle threads, and their maps of ThreadLocals. The way through both is two hops of low
   * priority, and so comes after the one hop to a local of a thread that is using an object.
   */
  private final IntSet idle;

  /** Takes references. The slot is an array index, a constant, or for {@link #fieldAt}. */
  public interface Visitor {
    void visit(int target, EdgeKind kind, int slot);
  }

  /** Takes references as the dump has them: some are 0, and some lead to objects that it lacks. */
  public interface AddressVisitor {
    void visit(long address, EdgeKind kind, int slot);
  }

  /** The reference fields of a class, laid out for the loop that reads them. */
  private static final class Slots {
    final Field[] fields;
    final long[] positions;
    final EdgeKind[] kinds;

    /** The kinds for an idle thread or its map of ThreadLocals; null for any other class. */
    final EdgeKind @Nullable [] kindsWhenIdle;

    Slots(HeapClass type, List<Field> all, boolean likeMat) {
      this.fields =
          all.stream()
              .filter(
                  field ->
                      field.type() == BasicType.OBJECT
                          && (likeMat || !ReferenceRules.repeatsClass(field)))
              .toArray(Field[]::new);
      this.positions = Arrays.stream(fields).mapToLong(Field::position).toArray();
      this.kinds =
          Arrays.stream(fields)
              .map(field -> ReferenceRules.kindOf(type, field))
              .toArray(EdgeKind[]::new);
      this.kindsWhenIdle =
          Arrays.stream(fields).anyMatch(ReferenceRules::leadsToThreadLocals) ? whenIdle() : null;
    }

    private EdgeKind[] whenIdle() {
      EdgeKind[] lowered = kinds.clone();
      for (int slot = 0; slot < fields.length; slot++) {
        if (ReferenceRules.leadsToThreadLocals(fields[slot])) {
          lowered[slot] = EdgeKind.LOW_PRIORITY;
        }
      }
      return lowered;
    }
  }

  public References(
      DumpCatalog catalog,
      Classes classes,
      HeapObjects objects,
      List<Root> roots,
      IntSet idle,
      boolean likeMat) {
    this.idle = idle;
    this.hprof = catalog.hprof();

    this.objects = objects;
    this.likeMat = likeMat;
    this.instanceSlots =
        classes.table(type -> new Slots(type, type.isArray() ? List.of() : type.fields(), likeMat));
    this.plainSlots = new Slots[classes.count()];
    this.staticSlots = classes.table(type -> new Slots(type, type.statics(), likeMat));
    this.referentStrengths = classes.table(ReferenceRules::referentStrength);
    this.hasImplicit = new boolean[classes.count()];
    this.classAddresses = new long[classes.count()];
    this.heapGraph = catalog.perfettoGraph().orElse(null);
    if (heapGraph != null) {
      heapGraph.forEachInternalHolder(this::noteInternalHolder);
    }
    IntSet rootClasses = new IntOpenHashSet();
    for (Root root : roots) {
      if (root.heldByThread()) {
        addImplicit(root.thread(), LOCAL, root.object());
      } else if (root.isStickyClass()) {
        rootClasses.add(root.object());
      }
    }
    for (HeapClass type : classes.recorded()) {
      if (!likeMat && type.loader() != HeapObjects.NONE) {
        addImplicit(type.loader(), DEFINED_CLASS, type.objectId());
      }
      if (type.objectId() != HeapObjects.NONE && !rootClasses.contains(type.objectId())) {
        classAddresses[type.index()] = objects.address(type.objectId());
      }
    }
  }

  private void noteInternalHolder(long record) {
    int holder = objects.idOf(hprof.address(record));
    hasImplicit[objects.classIndex(holder)] = true;
  }

  private void addImplicit(int holder, int slot, int target) {
    IntArrayList pairs = implicitReferences.computeIfAbsent(holder, absent -> new IntArrayList());
    pairs.add(slot);
    pairs.add(target);
    hasImplicit[objects.classIndex(holder)] = true;
  }

  /** Visits fields or elements in order, then the implicit references. Null ones are skipped. */
  public void forEach(int id, Visitor visitor) {
    forEachAddress(id, resolving(visitor));
  }

  /** The same, for a loop that looks up many addresses together. */
  public void forEachAddress(int id, AddressVisitor visitor) {
    long entry = objects.entry(id);
    Slots plain = plainSlots[ObjectEntry.classIndex(entry)];
    if (plain != null && !ObjectEntry.isClass(entry)) {
      visitFields(
          hprof.instanceFields(ObjectEntry.record(entry)), plain.positions, plain.kinds, visitor);
      visitor.visit(classAddresses[ObjectEntry.classIndex(entry)], EdgeKind.CLASS, CLASS);
    } else {
      visitAny(id, entry, visitor);
    }
  }

  private void visitAny(int id, long entry, AddressVisitor visitor) {
    HeapClass type = objects.classIn(entry);
    BasicType element = type.elementType();
    if (ObjectEntry.isClass(entry)) {
      visitClass(type, visitor);
      type = objects.classOf(id);
    } else if (element != BasicType.OBJECT) {
      Slots slots = instanceSlots.of(type);
      if (slots.kindsWhenIdle == null && !hasImplicit[type.index()]) {
        plainSlots[type.index()] = slots;
      }
      long base = hprof.instanceFields(ObjectEntry.record(entry));
      visitFields(base, slots.positions, kindsOf(id, slots), visitor);
    } else {
      visitElements(ObjectEntry.record(entry), 0, Integer.MAX_VALUE, visitor);
    }
    visitBeyondContent(id, type, visitor);
  }

  /**
   * Visits what the elements of an object array refer to, from one index up to another. With the
   * last element come the array's other references.
   */
  public void forEachBetween(int array, int from, int to, Visitor visitor) {
    long record = objects.record(array);
    visitElements(record, from, to, resolving(visitor));
    if (to >= hprof.arrayLength(record)) {
      visitBeyondContent(array, objects.classOf(array), resolving(visitor));
    }
  }

  /** The target of the implied edge of a class's instances, or {@link HeapObjects#NONE}. */
  public int impliedTargetOf(HeapClass type) {
    return classAddresses[type.index()] == 0 ? type.objectId() : HeapObjects.NONE;
  }

  private void visitBeyondContent(int id, HeapClass type, AddressVisitor visitor) {
    if (hasImplicit[type.index()]) {
      visitImplicit(id, visitor);
    }
    visitor.visit(classAddresses[type.index()], EdgeKind.CLASS, CLASS);
  }

  /** The slot of the n-th of an object's {@code count} references, counted from 0. */
  public int slotOf(int id, int n, int count) {
    HeapClass type = objects.classOf(id);
    if (hasOnlyFields(id)) {
      int fields = classAddresses[type.index()] == 0 ? count : count - 1;
      long[] positions = instanceSlots.of(type).positions;
      if (n < fields) {
        return fields == positions.length ? n : slotAmongNulls(id, n, fields, positions);
      }
    }
    return searchSlot(id, n);
  }

  /** Unless a reference dangles, telling null from the rest needs no address to be looked up. */
  private int slotAmongNulls(int id, int n, int fields, long[] positions) {
    long base = hprof.instanceFields(objects.record(id));
    int found = 0;
    int seen = 0;
    for (int slot = 0; slot < positions.length; slot++) {
      if (hprof.id(base + positions[slot]) != 0 && seen++ == n) {
        found = slot;
      }
    }
    return seen == fields ? found : searchSlot(id, n);
  }

  private int searchSlot(int id, int n) {
    IntArrayList slots = new IntArrayList();
    forEach(id, (target, kind, slot) -> slots.add(slot));
    return slots.getInt(n);
  }

  /** Whether all references of an object, but for that to its class, are instance fields. */
  public boolean hasOnlyFields(int id) {
    long entry = objects.entry(id);
    HeapClass type = objects.classIn(entry);
    return !ObjectEntry.isClass(entry) && !type.isArray() && !hasImplicit[type.index()];
  }

  /**
   * Adds the slots of an object's references, of which it has so many besides that to its class.
   * Unless one dangles, that needs no address to be looked up.
   */
  public void addSlots(int id, int count, IntArrayList slots) {
    int before = slots.size();
    HeapClass type = objects.classOf(id);
    if (hasOnlyFields(id)) {
      addFieldSlots(id, instanceSlots.of(type).positions, slots);
    } else if (type.elementType() == BasicType.OBJECT) {
      addElementSlots(objects.record(id), slots);
    }
    if (slots.size() != before + count) {
      slots.size(before);
      forEach(
          id,
          (target, kind, slot) -> {
            if (kind != EdgeKind.CLASS) {
              slots.add(slot);
            }
          });
    }
  }

  private void addFieldSlots(int id, long[] positions, IntArrayList slots) {
    long base = hprof.instanceFields(objects.record(id));
    for (int slot = 0; slot < positions.length; slot++) {
      if (hprof.id(base + positions[slot]) != 0) {
        slots.add(slot);
      }
    }
  }

  private void addElementSlots(long record, IntArrayList slots) {
    long first = hprof.objectArrayElements(record);
    int length = hprof.arrayLength(record);
    for (int index = 0; index < length; index++) {
      if (hprof.id(first + (long) index * hprof.idSize()) != 0) {
        slots.add(index);
      }
    }
  }

  /** The field that a slot of an object stands for, if any. */
  public @Nullable Field fieldAt(int id, int slot) {
    HeapClass represented = objects.asClass(id);
    HeapClass type = objects.classOf(id);
    if (slot < 0 || type.isArray()) {
      return null;
    }
    return (represented != null ? staticSlots.of(represented) : instanceSlots.of(type))
        .fields[slot];
  }

  /** The reference fields of a class's instances, by slot. */
  public List<Field> fieldsOf(HeapClass type) {
    return List.of(instanceSlots.of(type).fields);
  }

  /** The strength of an object's {@link EdgeKind#REFERENT} edge. */
  public Strength referentStrength(int id) {
    return referentStrengths.of(objects.classOf(id));
  }

  private EdgeKind[] kindsOf(int id, Slots slots) {
    return slots.kindsWhenIdle != null && idle.contains(id) ? slots.kindsWhenIdle : slots.kinds;
  }

  private void visitFields(long base, long[] positions, EdgeKind[] kinds, AddressVisitor visitor) {
    for (int slot = 0; slot < positions.length; slot++) {
      visitor.visit(hprof.id(base + positions[slot]), kinds[slot], slot);
    }
  }

  private void visitElements(long record, int from, int to, AddressVisitor visitor) {
    long first = hprof.objectArrayElements(record);
    int end = Math.min(to, hprof.arrayLength(record));
    for (int index = from; index < end; index++) {
      visitor.visit(hprof.id(first + (long) index * hprof.idSize()), EdgeKind.ORDINARY, index);
    }
  }

  private void visitClass(HeapClass type, AddressVisitor visitor) {
    ClassRecord record = requireNonNull(type.record());
    Slots statics = staticSlots.of(type);
    visitFields(0, statics.positions, statics.kinds, visitor);
    visitor.visit(record.superclass(), EdgeKind.LOW_PRIORITY, SUPERCLASS);
    visitor.visit(record.loader(), EdgeKind.LOW_PRIORITY, LOADER);
    if (!likeMat) {
      visitor.visit(record.signers(), EdgeKind.LOW_PRIORITY, SIGNERS);
      visitor.visit(record.protectionDomain(), EdgeKind.LOW_PRIORITY, PROTECTION_DOMAIN);
    }
  }

  private void visitImplicit(int id, AddressVisitor visitor) {
    IntArrayList pairs = implicitReferences.get(id);
    for (int i = 0; pairs != null && i < pairs.size(); i += 2) {
      visitor.visit(objects.address(pairs.getInt(i + 1)), EdgeKind.LOW_PRIORITY, pairs.getInt(i));
    }
    if (heapGraph != null) {
      heapGraph.forEachInternalTarget(
          objects.record(id), address -> visitor.visit(address, EdgeKind.LOW_PRIORITY, INTERNAL));
    }
  }

  private AddressVisitor resolving(Visitor visitor) {
    return (address, kind, slot) -> {
      int target = objects.idOf(address);
      if (target != HeapObjects.NONE) {
        visitor.visit(target, kind, slot);
      }
    };
  }
}
