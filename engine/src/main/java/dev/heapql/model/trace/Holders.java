package dev.heapql.model.trace;

import static java.util.Objects.requireNonNull;

import dev.heapql.graph.EdgeFilter;
import dev.heapql.graph.paths.PathForest;
import dev.heapql.graph.paths.PathTree;
import dev.heapql.model.Snapshot;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.references.Root;
import dev.heapql.model.threads.Threads;
import dev.heapql.store.Stage;
import dev.heapql.work.Job;
import dev.heapql.work.Lazy;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Tells who is to blame for an object: the last field of the program's own on its best path. */
public final class Holders {
  /** One step up a path costs about as much as indexing this many objects. */
  private static final int OBJECTS_PER_STEP = 8;

  private static final String STAGE = "holders";

  private final Snapshot snapshot;
  private final PathTree tree;
  private final PathForest forest;
  private final Hops hops;
  private final EdgeFilter retaining;
  private final Lazy<HolderIndex> index = new Lazy<>(this::loadIndex);
  private final Map<Integer, String> rootDescriptions = new ConcurrentHashMap<>();
  private final Map<String, String> stableNames = new ConcurrentHashMap<>();

  /**
   * The steps that may yet be walked before building the index is cheaper. A race only miscounts a
   * little.
   */
  private long stepsLeft;

  private Holders(Snapshot snapshot) {
    this.snapshot = snapshot;
    this.tree = snapshot.pathTree();
    this.forest = tree.forest();
    this.hops = Hops.of(snapshot);
    this.retaining = snapshot.reachability().retainingEdges();
    this.stepsLeft = snapshot.hasDerivedStage(STAGE) ? 0 : forest.size() / OBJECTS_PER_STEP;
  }

  public static Holders of(Snapshot snapshot) {
    return snapshot.part(Holders.class, Holders::new);
  }

  /**
   * As in {@code Session.user}, or the description of the root if the path has no such field. Null
   * for an object that no root reaches. Equal results are one String.
   */
  public @Nullable String holder(int id) {
    if (stepsLeft <= 0) {
      return index().holder(id);
    }
    int blamed = blamedFor(id);
    return blamed == HeapObjects.NONE ? null : blame(tree.parentOf(blamed), blamed);
  }

  /** The {@link #holder}, without what differs from one run of the program to the next. */
  public @Nullable String stableHolder(int id) {
    Root root = holdingRoot(id);
    if (root != null) {
      return Shapes.of(snapshot).originOf(root);
    }
    String holder = holder(id);
    return holder == null ? null : stableNames.computeIfAbsent(holder, StableNames::ofCode);
  }

  /** The root that is an object's holder; null if its holder is a field, or it has none. */
  public @Nullable Root holdingRoot(int id) {
    int blamed = blamedFor(id);
    boolean isRoot = blamed != HeapObjects.NONE && tree.parentOf(blamed) == PathForest.NONE;
    return isRoot ? snapshot.roots().all().get(rootIndexOf(blamed)) : null;
  }

  /** The holders of all objects, as a stage of the index. */
  public HolderIndex index() {
    return index.get();
  }

  /** An object with the same holder as this one, to which that holder refers directly. */
  private int blamedFor(int id) {
    if (tree.positionOf(id) == PathForest.NONE) {
      return HeapObjects.NONE;
    }
    int at = id;
    while (stepsLeft > 0) {
      Job.checkpoint(--stepsLeft);
      int source = tree.parentOf(at);
      if (blame(source, at) != null) {
        return at;
      }
      at = source;
    }
    return index().exampleOf(index().numberOf(id));
  }

  /** What the last hop of a path is called, if it is to blame. A root has no source. */
  private @Nullable String blame(int source, int target) {
    if (source == PathForest.NONE) {
      return rootDescriptions.computeIfAbsent(rootIndexOf(target), this::describeRoot);
    }
    if (hops.hasNoOwnField(source)) {
      return null;
    }
    Hop hop = hops.hop(source, target, retaining);
    return hop.isOwnField() ? hop.name : null;
  }

  private int rootIndexOf(int id) {
    return forest.startIndex(tree.positionOf(id));
  }

  private String describeRoot(int rootIndex) {
    return Threads.of(snapshot).describe(snapshot.roots().all().get(rootIndex)).intern();
  }

  private HolderIndex loadIndex() {
    int count = snapshot.objects().count();
    // The stage is shared, so it must tell apart threads whose names look alike without secrets.
    Holders exact = of(snapshot.withSecrets());
    Stage stage =
        snapshot.derivedStage(
            STAGE, writer -> new HolderIndexWriter(tree, exact::blame, count, writer).write());
    return new HolderIndex(stage, id -> requireNonNull(blame(tree.parentOf(id), id)));
  }
}
