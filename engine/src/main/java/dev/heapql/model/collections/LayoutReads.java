package dev.heapql.model.collections;

import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.work.Job;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Finds the fields that the layouts of a dump's collections read for structure, such as sizes and
 * offsets. Those that hold a key or an element are not among them.
 */
public final class LayoutReads {
  private final Containers containers;
  private final List<HeapClass> instantiated;
  private final Set<Field> found = new HashSet<>();

  private LayoutReads(Snapshot snapshot) {
    this.containers = Containers.of(snapshot);
    this.instantiated = snapshot.classes().where(type -> snapshot.objects().count(type) > 0).list();
  }

  /** Gives their {@linkplain Field#declaration declarations}. */
  public static Set<Field> in(Snapshot snapshot) {
    LayoutReads reads = new LayoutReads(snapshot);
    snapshot.classes().recorded().forEach(reads::addRulesOf);
    // By now each of the platform's layouts has looked its fields up.
    reads.containers.reader.members.stream()
        .filter(field -> !InternalTypes.holdsContent(field))
        .forEach(field -> reads.found.add(field.declaration()));
    return reads.found;
  }

  private void addRulesOf(HeapClass type) {
    Job.checkpoint();
    if (containers.typeOf(type).layout() instanceof BoundRule rule) {
      add(rule);
    }
    if (containers.isRuledPart(type)) {
      containers.ruled.asPart(type).forEach(this::add);
    }
  }

  private void add(BoundRule rule) {
    CompiledRule compiled = rule.compiled;
    for (int i = 0; i < rule.ownFields.length; i++) {
      Field field = rule.ownFields[i];
      if (field != null && !compiled.contentNames.contains(compiled.ownFields.get(i))) {
        found.add(field.declaration());
      }
    }
    for (String name : compiled.otherFields) {
      if (!compiled.contentNames.contains(name)) {
        addOfHelpers(name, rule.owner);
      }
    }
  }

  /**
   * A dump does not tell which classes a field may refer to. A collection's nodes and other helpers
   * are in its package, or in one around that.
   */
  private void addOfHelpers(String name, HeapClass collection) {
    for (HeapClass helper : instantiated) {
      if (isInOrBelow(collection.packageName(), helper.packageName())) {
        containers
            .ruled
            .fieldCalled(name)
            .of(helper)
            .filter(field -> containers.useOf(helper, field) != Containers.Use.CONTENT)
            .ifPresent(field -> found.add(field.declaration()));
      }
    }
  }

  private static boolean isInOrBelow(String inner, String outer) {
    return inner.equals(outer) || inner.startsWith(outer + ".");
  }
}
