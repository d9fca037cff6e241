package dev.heapql.hprof.perfetto;

import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Makes classes of a graph's types. It sees every object, and then gives each type its class
 * object, its superclass, and all the fields that it declares.
 */
final class ClassLinker {
  private static final GraphField SUPERCLASS = new GraphField("java.lang.Class", "superClass");
  private static final GraphField LOADER = new GraphField("java.lang.Class", "classLoader");
  private static final GraphField REFERENT = new GraphField("java.lang.ref.Reference", "referent");

  /** A deeper hierarchy has a cycle, or is damaged in some other way. */
  private static final int MAX_DEPTH = 500;

  private final GraphSchema schema;
  private final Long2ObjectMap<GraphType> byClassObject = new Long2ObjectOpenHashMap<>();

  /**
   * By name, the types that have no class object yet. Only the name links the two, but ART writes
   * them together, so the copies of a class in several loaders pair up in order.
   */
  private final Map<String, Queue<GraphType>> unpaired = new HashMap<>();

  private long largestId;
  private int brokenHierarchies;

  ClassLinker(GraphSchema schema) {
    this.schema = schema;
    for (GraphType type : schema.classes()) {
      unpaired.computeIfAbsent(type.name(), name -> new ArrayDeque<>(1)).add(type);
    }
  }

  void add(GraphObject object) {
    largestId = Math.max(largestId, object.id);
    GraphType type = schema.type(object.typeId);
    if (!type.isOfClassObject()) {
      type.addInstance(object);
    } else if (!byClassObject.containsKey(object.id)) {
      addClassObject(object, type.representedName());
    }
  }

  /** That of any object; 0 if there is none. */
  long largestId() {
    return largestId;
  }

  int brokenHierarchies() {
    return brokenHierarchies;
  }

  /** The class that an object stands for, if it is a class object. */
  @Nullable GraphType classOf(long classObject) {
    return byClassObject.get(classObject);
  }

  /** Links the classes, and returns them. Those without an object get ids from the one given. */
  List<GraphType> link(long firstUnusedId) {
    schema.classes().forEach(this::linkSuperclass);
    List<GraphType> classes = schema.classes();
    long nextId = firstUnusedId;
    for (GraphType type : classes) {
      type.recordId = type.classObject != 0 ? type.classObject : nextId++;
      cutIfTooDeep(type);
    }
    classes.forEach(this::declareNamedFields);
    for (CapturedField field : CapturedField.values()) {
      declareIfAlwaysCaptured(field, classes);
    }
    return classes;
  }

  /** Older writers list a Reference's fields as the collector visits them, without the referent. */
  boolean lacksReferents(List<GraphType> classes) {
    return classes.stream()
        .filter(type -> !type.namedByInstances.isEmpty())
        .filter(type -> ancestorCalled(REFERENT.owner(), type) != null)
        .anyMatch(
            type ->
                type.namedByInstances
                    .longStream()
                    .noneMatch(field -> schema.field(field).equals(REFERENT)));
  }

  private void addClassObject(GraphObject object, String name) {
    Queue<GraphType> candidates = unpaired.get(name);
    GraphType type =
        candidates == null || candidates.isEmpty()
            ? schema.addUndeclared(name)
            : candidates.remove();
    type.classObject = object.id;
    byClassObject.put(object.id, type);
    for (int i = 0; i < Math.min(object.fieldIds.size(), object.targets.size()); i++) {
      GraphField field = schema.field(object.fieldIds.getLong(i));
      if (field.equals(SUPERCLASS)) {
        type.superclassObject = object.targets.getLong(i);
      } else if (field.equals(LOADER)) {
        type.loader = object.targets.getLong(i);
      }
    }
  }

  private void linkSuperclass(GraphType type) {
    GraphType superclass =
        type.superclassId != 0 ? schema.type(type.superclassId) : classOf(type.superclassObject);
    if (superclass != null && !superclass.isOfClassObject()) {
      type.superclass = superclass;
    } else if (type.superclassId != 0 || type.superclassObject != 0) {
      brokenHierarchies++;
    }
  }

  private void cutIfTooDeep(GraphType type) {
    GraphType ancestor = type;
    for (int depth = 0; ancestor != null && depth < MAX_DEPTH; depth++) {
      ancestor = ancestor.superclass;
    }
    if (ancestor != null) {
      type.superclass = null;
      brokenHierarchies++;
    }
  }

  /** Gives each field that only instances name to the class that its name says. */
  private void declareNamedFields(GraphType type) {
    for (long field : type.namedByInstances.toLongArray()) {
      boolean isDeclared =
          type.lineage().stream()
              .anyMatch(
                  each -> each.listedFields.contains(field) || each.unlistedFields.contains(field));
      GraphType named = ancestorCalled(schema.field(field).owner(), type);
      GraphType owner = named != null ? named : type;
      if (!isDeclared && owner.hasRoomForField()) {
        owner.unlistedFields.add(field);
      }
    }
  }

  /** A field that some instance has no value for stays unknown in all, and so never reads as 0. */
  private static void declareIfAlwaysCaptured(CapturedField field, List<GraphType> classes) {
    List<GraphType> instantiated =
        classes.stream()
            .filter(type -> type.hasInstances && ancestorCalled(field.owner, type) != null)
            .toList();
    if (!instantiated.isEmpty()
        && instantiated.stream().allMatch(type -> type.capturedByAll.contains(field))) {
      classes.stream()
          .filter(type -> type.name().equals(field.owner))
          .forEach(owner -> owner.capturedFields.add(field));
    }
  }

  private static @Nullable GraphType ancestorCalled(String name, GraphType type) {
    GraphType ancestor = type;
    while (ancestor != null && !ancestor.name().equals(name)) {
      ancestor = ancestor.superclass;
    }
    return ancestor;
  }
}
