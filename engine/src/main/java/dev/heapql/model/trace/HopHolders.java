package dev.heapql.model.trace;

import static dev.heapql.model.objects.HeapObjects.NONE;

import dev.heapql.graph.EdgeFilter;
import dev.heapql.graph.paths.PathForest;
import dev.heapql.graph.paths.PathTree;
import dev.heapql.model.Snapshot;
import dev.heapql.model.application.ApplicationCode;
import dev.heapql.model.application.KnownCode;
import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.classes.PerClass;
import dev.heapql.model.collections.Containers;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.references.Root;
import dev.heapql.model.text.Texts;
import dev.heapql.model.threads.Threads;
import dev.heapql.work.Job;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Tells which holder, if any, one hop of the path tree stands for. */
final class HopHolders {
  private static final String THREAD_LOCAL_ENTRY = "java.lang.ThreadLocal$ThreadLocalMap$Entry";

  /** A ThreadLocal is a few references from the field that names it. */
  private static final int MOST_HOPS_TO_VARIABLE = 8;

  private final Snapshot snapshot;
  private final HeapObjects objects;
  private final PathTree tree;
  private final Hops hops;
  private final EdgeFilter retaining;
  private final ApplicationCode application;
  private final PerClass<Source> sources;
  private final Map<Hop, Holder> ofFields = new ConcurrentHashMap<>();
  private final Map<Integer, Holder> ofRoots = new ConcurrentHashMap<>();
  private final Map<Integer, Optional<Holder>> ofVariables = new ConcurrentHashMap<>();

  /** What the object at the start of a hop is. */
  private enum Source {
    ORDINARY,
    /** Much of the program is reached through it, as through a class or Spring's context. */
    HUB,
    THREAD_LOCAL_ENTRY,
    CLOJURE_VAR
  }

  HopHolders(Snapshot snapshot) {
    this.snapshot = snapshot;
    this.objects = snapshot.objects();
    this.tree = snapshot.pathTree();
    this.hops = Hops.of(snapshot);
    this.retaining = snapshot.reachability().retainingEdges();
    this.application = ApplicationCode.of(snapshot);
    this.sources = snapshot.classes().table(HopHolders::sourceOf);
  }

  /** The holder that the last hop of a path is, if it is one. A root has no source. */
  @Nullable Holder holderOf(int source, int target) {
    if (source == PathForest.NONE) {
      int root = tree.forest().startIndex(tree.positionOf(target));
      return ofRoots.computeIfAbsent(root, index -> ofRoot(snapshot.roots().all().get(index)));
    }
    Holder variable =
        switch (sources.of(objects.classOf(source))) {
          case ORDINARY, HUB -> null;
          case THREAD_LOCAL_ENTRY -> ofThreadLocalValue(source, target);
          case CLOJURE_VAR -> ofVariables.computeIfAbsent(source, this::ofVar).orElse(null);
        };
    return variable != null ? variable : ofField(source, target);
  }

  /** Whether what holds an object is not to blame for what the object holds in turn. */
  boolean isBoundary(int source) {
    return source == PathForest.NONE || sources.of(objects.classOf(source)) != Source.ORDINARY;
  }

  /** Whether an instance of a class may be a boundary, or have a field of the application's. */
  boolean mayEndSearch(HeapClass type) {
    return sources.of(type) != Source.ORDINARY
        || type.equals(snapshot.classes().classClass())
        || type.lineage().stream().anyMatch(owner -> application.containsClassNamed(owner.name()));
  }

  /** Whether the holder of a hop from an instance is the same whatever the field refers to. */
  boolean dependsOnFieldAlone(HeapClass type) {
    Containers containers = Containers.of(snapshot);
    return sources.of(type) == Source.ORDINARY
        && !type.equals(snapshot.classes().classClass())
        && containers.kindOf(type) == Containers.Kind.NONE
        && !containers.isInternal(type);
  }

  /** The slot by which a hop leaves its source, if that is an application's field. Else -1. */
  int slotOfApplicationField(int source, int target) {
    Holder holder = ofField(source, target);
    return holder != null && holder.isApplication()
        ? hops.link(source, target, retaining).slot()
        : -1;
  }

  /** The holder that a ThreadLocal's values have. Null if no field is left that has it. */
  @Nullable Holder ofThreadLocal(int variable) {
    return variable == NONE || tree.positionOf(variable) == PathForest.NONE
        ? null
        : ofVariables.computeIfAbsent(variable, this::fieldAbove).orElse(null);
  }

  Holder ofField(Field field) {
    return Holder.ofField(
        field.qualifiedName().intern(), application.containsClassNamed(field.owner().name()));
  }

  private @Nullable Holder ofField(int source, int target) {
    if (hops.hasNoOwnField(source)) {
      return null;
    }
    Hop hop = hops.hop(source, target, retaining);
    Field field = hop.field;
    if (field == null || !hop.isOwnField()) {
      return null;
    }
    Holder known = ofFields.get(hop);
    return known != null ? known : ofFields.computeIfAbsent(hop, absent -> ofField(field));
  }

  private @Nullable Holder ofThreadLocalValue(int entry, int target) {
    return objects.field("value").reference(entry) == target
        ? ofThreadLocal(objects.field("referent").reference(entry))
        : null;
  }

  /** The application's field, as the variable may be inside a library's wrapper; or the nearest. */
  private Optional<Holder> fieldAbove(int variable) {
    Holder nearest = null;
    int at = variable;
    for (int hop = 0; hop < MOST_HOPS_TO_VARIABLE; hop++) {
      Job.checkpoint(hop);
      int source = tree.parentOf(at);
      Holder field = source == PathForest.NONE ? null : ofField(source, at);
      if (field != null && (nearest == null || field.isApplication())) {
        nearest = field;
      }
      if (isBoundary(source) || (field != null && field.isApplication())) {
        break;
      }
      at = source;
    }
    return Optional.ofNullable(nearest).map(Holder::asThreadLocal);
  }

  /** As Clojure prints it: {@code #'shop.cart/items}. */
  private Optional<Holder> ofVar(int variable) {
    ClojureVars variables = new ClojureVars(objects);
    Texts texts = snapshot.withSecrets().texts();
    String namespace = texts.string(variables.namespaceOf(variable));
    String name = texts.string(variables.nameOf(variable));
    if (namespace == null || name == null) {
      return Optional.empty();
    }
    return Optional.of(
        Holder.ofField(
            ("#'" + namespace + "/" + name).intern(), application.containsNamespace(namespace)));
  }

  private Holder ofRoot(Root root) {
    Threads threads = Threads.of(snapshot);
    Threads.Call caller = threads.applicationCallOver(root);
    String method = threads.methodOf(root);
    String kind = root.kind().description();
    if (caller == null || caller.depth() == root.frame()) {
      return new Holder(
          Holder.Kind.ROOT,
          threads.describe(root).intern(),
          Shapes.of(snapshot).originOf(root),
          "a root (" + kind + (method == null ? "" : " in " + method) + ")",
          caller != null,
          root.thread());
    }
    return new Holder(
        Holder.Kind.LIBRARY_LOCAL,
        (kind + " of " + threads.describe(root.thread()) + " under " + caller.place()).intern(),
        kind + " under " + StableNames.ofCode(caller.method()),
        "a root (" + kind + " under " + caller.method() + ")",
        /* isApplication= */ true,
        root.thread());
  }

  private static Source sourceOf(HeapClass type) {
    if (type.isA(THREAD_LOCAL_ENTRY)) {
      return Source.THREAD_LOCAL_ENTRY;
    }
    if (type.isA(ClojureVars.CLASS_NAME)) {
      return Source.CLOJURE_VAR;
    }
    return KnownCode.isHub(type) ? Source.HUB : Source.ORDINARY;
  }
}
