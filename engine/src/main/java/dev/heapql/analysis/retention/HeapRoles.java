package dev.heapql.analysis.retention;

import dev.heapql.graph.Graph;
import dev.heapql.graph.Strength;
import dev.heapql.graph.flow.EdgeRoles;
import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.classes.PerClass;
import dev.heapql.model.collections.Containers;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.references.References;
import dev.heapql.model.text.Texts;
import java.util.List;

/** Which references of a heap code can clear, and what the others are for. */
final class HeapRoles implements EdgeRoles {
  private final Graph graph;
  private final HeapObjects objects;
  private final References references;
  private final Containers containers;
  private final Texts texts;

  /** The role of each reference field of a class, by slot. */
  private final PerClass<FieldRoles> fieldRoles;

  private HeapRoles(Snapshot snapshot) {
    this.graph = snapshot.graph();
    this.objects = snapshot.objects();
    this.references = snapshot.references();
    this.containers = Containers.of(snapshot);
    this.texts = snapshot.texts();
    this.fieldRoles = snapshot.classes().table(this::rolesOfFields);
  }

  static HeapRoles of(Snapshot snapshot) {
    return snapshot.part(HeapRoles.class, HeapRoles::new);
  }

  @Override
  public Role roleOf(int source, int edge) {
    return switch (graph.kind(edge)) {
      case CLASS -> Role.CLASS_METADATA;
      case LOW_PRIORITY ->
          isClassMetadata(source, graph.target(edge)) ? Role.CLASS_METADATA : Role.FIXED;
      // Reference.clear() is not to be called on the VM's reference to a finalizable object.
      case REFERENT ->
          graph.strength(source, edge) == Strength.FINALIZER ? Role.FIXED : Role.CLEARABLE;
      case ORDINARY -> roleOfOrdinary(source, edge);
    };
  }

  @Override
  public boolean isInternal(int node) {
    return containers.isInternal(objects.classOf(node));
  }

  @Override
  public boolean isEntry(int node) {
    HeapClass type = objects.classOf(node);
    return containers.isInternal(type) && !type.isArray();
  }

  private boolean isClassMetadata(int source, int target) {
    HeapClass from = objects.asClass(source);
    HeapClass to = objects.asClass(target);
    return (from != null && (to != null || from.loader() == target))
        || (to != null && to.loader() == source);
  }

  private Role roleOfOrdinary(int source, int edge) {
    HeapClass type = objects.classOf(source);
    if (type.isArray()) {
      return containers.isInternal(type) ? Role.STRUCTURE : Role.CLEARABLE;
    }
    if (!objects.hasInstanceFields(source) || fieldRoles.of(type).allClearable()) {
      return Role.CLEARABLE;
    }
    int first = graph.firstEdge(source);
    int slot = references.slotOf(source, edge - first, graph.endEdge(source) - first);
    return fieldRoles.of(type).bySlot().get(slot);
  }

  private record FieldRoles(List<Role> bySlot, boolean allClearable) {}

  private FieldRoles rolesOfFields(HeapClass type) {
    List<Role> roles =
        references.fieldsOf(type).stream().map(field -> roleOfField(type, field)).toList();
    return new FieldRoles(roles, roles.stream().allMatch(role -> role == Role.CLEARABLE));
  }

  private Role roleOfField(HeapClass type, Field field) {
    if (containers.useOf(type, field) == Containers.Use.STRUCTURE) {
      return Role.STRUCTURE;
    }
    Texts.Form form = texts.formOf(type);
    boolean isText = form == Texts.Form.STRING || form == Texts.Form.BUILDER;
    return isText || !field.capture().isEmpty() ? Role.FIXED : Role.CLEARABLE;
  }
}
