package dev.heapql.model.trace;

import static dev.heapql.model.objects.HeapObjects.NONE;

import dev.heapql.graph.paths.PathForest;
import dev.heapql.graph.paths.PathTree;
import dev.heapql.hprof.BasicType;
import dev.heapql.model.Snapshot;
import dev.heapql.model.application.ApplicationCode;
import dev.heapql.model.classes.ClassSet;
import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.references.ReferenceRules;
import dev.heapql.model.text.Texts;
import dev.heapql.work.Job;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.Comparator;
import java.util.List;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The fields of the application's services that refer to an object whose shortest path has none of
 * the application's. A cache that is a bean is nearest to Spring's registry, and an executor to its
 * own threads, but people know each by the field that has it.
 */
final class InjectedFields {
  /** A class with more instances is data, and no service. */
  private static final int MOST_INSTANCES = 4;

  /** What lies further up a path says little of its end. */
  private static final int MOST_HOPS = 100;

  private static final BinaryOperator<Holder> FIRST_BY_NAME =
      BinaryOperator.minBy(Comparator.comparing(Holder::name));

  private final Snapshot snapshot;
  private final HeapObjects objects;
  private final PathTree tree;
  private final HopHolders hopHolders;
  private final Int2ObjectMap<Holder> byTarget = new Int2ObjectOpenHashMap<>();

  InjectedFields(Snapshot snapshot, HopHolders hopHolders) {
    this.snapshot = snapshot;
    this.objects = snapshot.objects();
    this.tree = snapshot.pathTree();
    this.hopHolders = hopHolders;
    ApplicationCode application = ApplicationCode.of(snapshot);
    ClassSet own = snapshot.classes().where(type -> !type.isArray() && application.contains(type));
    own.list().forEach(type -> addFields(type.objectId(), type.statics()));
    ClassSet services = snapshot.classes().where(type -> own.contains(type) && isService(type));
    for (int service : objects.instancesOf(services)) {
      addFields(service, objects.classOf(service).fields());
    }
  }

  @Nullable Holder referringTo(int target) {
    return byTarget.get(target);
  }

  int[] targets() {
    return byTarget.keySet().toIntArray();
  }

  private boolean isService(HeapClass type) {
    return objects.count(type) > 0 && objects.count(type) <= MOST_INSTANCES;
  }

  private void addFields(int owner, List<Field> fields) {
    Job.checkpoint(owner);
    if (owner == NONE || !snapshot.reachability().isStrong(owner)) {
      return;
    }
    for (Field field : fields) {
      if (field.type() == BasicType.OBJECT && !ReferenceRules.isVmStatic(field)) {
        add(owner, field, objects.reference(owner, field));
      }
    }
  }

  private void add(int owner, Field field, int target) {
    if (target == NONE || isConstant(target) || hasApplicationHolder(target)) {
      return;
    }
    Holder holder = hopHolders.ofField(field);
    if (holder.isApplication() && !leadsTo(target, owner)) {
      byTarget.merge(target, holder, FIRST_BY_NAME);
    }
  }

  /** A value, or what a static field has, is shared by all who refer to it. */
  private boolean isConstant(int id) {
    int source = tree.parentOf(id);
    return snapshot.texts().formOf(objects.classOf(id)) != Texts.Form.OTHER
        || (source != PathForest.NONE && objects.asClass(source) != null);
  }

  private boolean hasApplicationHolder(int id) {
    int at = id;
    for (int hop = 0; hop < MOST_HOPS; hop++) {
      int source = tree.parentOf(at);
      Holder holder = hopHolders.holderOf(source, at);
      if (holder != null && (holder.isApplication() || hopHolders.isBoundary(source))) {
        return holder.isApplication();
      }
      at = source;
    }
    return false;
  }

  /** A field that refers back to what holds its owner, such as a context, holds nothing. */
  private boolean leadsTo(int outer, int inner) {
    int at = inner;
    for (int hop = 0; hop < MOST_HOPS && at != PathForest.NONE && at != outer; hop++) {
      at = tree.parentOf(at);
    }
    return at == outer;
  }
}
