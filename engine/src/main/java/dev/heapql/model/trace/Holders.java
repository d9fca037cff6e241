package dev.heapql.model.trace;

import static java.util.Objects.requireNonNull;

import dev.heapql.graph.paths.PathForest;
import dev.heapql.graph.paths.PathTree;
import dev.heapql.model.Snapshot;
import dev.heapql.model.application.ApplicationCode;
import dev.heapql.store.Stage;
import dev.heapql.work.Job;
import dev.heapql.work.Lazy;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Tells who is to blame for an object: the application's nearest field on the object's best path.
 * The search ends at a static field, a root or a hub. If it has met none of the application's by
 * then, the holder is the nearest field of a library, or else the root.
 */
public final class Holders {
  /** One step up a path costs about as much as indexing this many objects. */
  private static final int OBJECTS_PER_STEP = 16;

  private static final String STAGE = "holders";

  private final Snapshot snapshot;
  private final PathTree tree;
  final HopHolders hops;
  final InjectedFields injected;
  private final String variant;
  private final Lazy<HolderIndex> index = new Lazy<>(this::loadIndex);

  /**
   * The steps that may yet be walked before building the index is cheaper. A race only miscounts a
   * little.
   */
  private long stepsLeft;

  /**
   * An object's holder, and where it is on the object's path.
   *
   * @param head the object to which the holder refers directly
   */
  public record Holding(Holder holder, int head) {}

  private Holders(Snapshot snapshot) {
    this.snapshot = snapshot;
    this.tree = snapshot.pathTree();
    this.hops = new HopHolders(snapshot);
    this.injected = new InjectedFields(snapshot, hops);
    this.variant = ApplicationCode.of(snapshot).fingerprint();
    this.stepsLeft =
        snapshot.hasDerivedStage(STAGE, variant) ? 0 : tree.forest().size() / OBJECTS_PER_STEP;
  }

  public static Holders of(Snapshot snapshot) {
    return snapshot.part(Holders.class, Holders::new);
  }

  /** Null for an object that no root reaches. */
  public @Nullable Holder of(int id) {
    if (prefersIndex()) {
      return index().holder(id);
    }
    Holding holding = holdingOf(id);
    return holding == null ? null : holding.holder();
  }

  /** The same for many objects. */
  public @Nullable Holder[] of(int[] ids) {
    if (prefersIndex()) {
      return index().holders(ids);
    }
    return Arrays.stream(ids).mapToObj(this::of).toArray(Holder[]::new);
  }

  private boolean prefersIndex() {
    return stepsLeft <= 0 || index.isComputed();
  }

  /** The {@linkplain Holder#name name} of an object's holder. */
  public @Nullable String holder(int id) {
    Holder holder = of(id);
    return holder == null ? null : holder.name();
  }

  /** The {@linkplain Holder#stableName stable name} of an object's holder. */
  public @Nullable String stableHolder(int id) {
    Holder holder = of(id);
    return holder == null ? null : holder.stableName();
  }

  /** This always walks the path, which may be long, and so is for a few objects. */
  public @Nullable Holding holdingOf(int id) {
    if (tree.positionOf(id) == PathForest.NONE) {
      return null;
    }
    Holding nearest = null;
    for (int at = id; ; at = tree.parentOf(at)) {
      Job.checkpoint(--stepsLeft);
      int source = tree.parentOf(at);
      Holder holder = holderOf(source, at);
      if (holder == null) {
        continue;
      }
      if (nearest == null || holder.isApplication()) {
        nearest = new Holding(holder, at);
      }
      if (endsSearch(source, holder)) {
        return nearest;
      }
    }
  }

  /** The field that has a ThreadLocal. Null if only the threads that used it still know it. */
  public @Nullable Holder ofThreadLocal(int variable) {
    return hops.ofThreadLocal(variable);
  }

  /** Whether much of the program is reached through an object, as through a class or a thread. */
  public boolean isBoundary(int id) {
    return hops.isBoundary(id);
  }

  /** The holders of all objects, as a stage of the index. */
  public HolderIndex index() {
    return index.get();
  }

  @Nullable Holder holderOf(int source, int target) {
    Holder holder = hops.holderOf(source, target);
    if (holder != null && holder.isApplication()) {
      return holder;
    }
    Holder field = injected.referringTo(target);
    return field != null ? field : holder;
  }

  /** Whether no holder further up a path can take the place of this one. */
  boolean endsSearch(int source, Holder holder) {
    return holder.isApplication() || hops.isBoundary(source);
  }

  private HolderIndex loadIndex() {
    // The stage is shared, so it must tell apart threads whose names look alike without secrets.
    Holders exact = of(snapshot.withSecrets());
    Stage stage =
        snapshot.derivedStage(
            STAGE,
            variant,
            writer -> new HolderIndexWriter(snapshot.withSecrets(), exact, writer).write());
    return new HolderIndex(stage, id -> requireNonNull(holderOf(tree.parentOf(id), id)));
  }
}
