package dev.heapql.model.trace;

import dev.heapql.graph.EdgeFilter;
import dev.heapql.graph.paths.PathForest;
import dev.heapql.hprof.RootKind;
import dev.heapql.model.Snapshot;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.references.Root;
import dev.heapql.model.threads.Threads;
import dev.heapql.work.Job;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Gives paths their shapes, as in {@code static App.CACHE[] → Session.user → com.acme.User}. A
 * shape is what is left of a path without all that differs between like objects, or between dumps.
 */
public final class Shapes {
  private final Snapshot snapshot;
  private final Hops hops;
  private final Stems stems = new Stems();

  private Shapes(Snapshot snapshot) {
    this.snapshot = snapshot;
    this.hops = Hops.of(snapshot);
  }

  public static Shapes of(Snapshot snapshot) {
    return snapshot.part(Shapes.class, Shapes::new);
  }

  /**
   * The shapes of the paths in a forest.
   *
   * @param rootOfStart the root for a {@link PathForest#startIndex}, if that start is one
   */
  public InForest in(
      PathForest forest, IntFunction<@Nullable Root> rootOfStart, EdgeFilter allowed) {
    return new InForest(forest, rootOfStart, allowed);
  }

  /** The shape of one path. */
  public String shape(@Nullable Root root, int[] nodes, EdgeFilter allowed) {
    Stem stem = start(root);
    for (int i = 1; i < nodes.length; i++) {
      Job.checkpoint(i);
      stem = after(stem, nodes[i - 1], nodes[i], allowed);
    }
    return finish(stem, nodes[nodes.length - 1]);
  }

  private Stem after(Stem stem, int source, int target, EdgeFilter allowed) {
    return hops.isBetweenParts(source, target)
        ? stem
        : stems.after(stem, hops.hop(source, target, allowed));
  }

  private Stem start(@Nullable Root root) {
    return stems.origin(root == null ? "" : originOf(root));
  }

  /** Describes a root in words that are the same from one dump to the next. */
  String originOf(Root root) {
    Threads threads = Threads.of(snapshot);
    String kind = root.kind().description();
    String method = threads.methodOf(root);
    if (method != null) {
      return kind + " in " + StableNames.ofCode(method);
    }
    String name = root.thread() == HeapObjects.NONE ? null : threads.name(root.thread());
    if (name == null || name.isEmpty()) {
      return kind;
    }
    String thread = "thread \"" + StableNames.ofThread(name) + '"';
    return root.kind() == RootKind.THREAD_OBJECT ? thread : kind + " of " + thread;
  }

  private String finish(Stem stem, int target) {
    return stems.shape(stem, snapshot.objects().classOf(target));
  }

  /** Works out the stem of each position once, however many paths share it. Thread-safe. */
  public final class InForest {
    private final PathForest forest;
    private final IntFunction<@Nullable Root> rootOfStart;
    private final EdgeFilter allowed;
    private final PositionMemo stemIds;

    private InForest(
        PathForest forest, IntFunction<@Nullable Root> rootOfStart, EdgeFilter allowed) {
      this.forest = forest;
      this.rootOfStart = rootOfStart;
      this.allowed = allowed;
      this.stemIds = new PositionMemo(snapshot.store(), forest.size());
    }

    /** The shape of the path that ends at a position. Equal shapes are one String. */
    public String shape(int position) {
      // Most targets are on the way to no other, so only the stems before them are remembered.
      int parent = forest.parent(position);
      int target = forest.node(position);
      Stem stem =
          parent == PathForest.NONE
              ? stemAt(position)
              : after(stemAt(parent), forest.node(parent), target, allowed);
      return finish(stem, target);
    }

    private Stem stemAt(int position) {
      IntArrayList unknown = new IntArrayList();
      int at = position;
      Stem stem = known(at);
      while (stem == null) {
        unknown.push(at);
        at = forest.parent(at);
        stem = known(at);
      }
      while (!unknown.isEmpty()) {
        Job.checkpoint(unknown.size());
        int child = unknown.popInt();
        stem = after(stem, forest.node(at), forest.node(child), allowed);
        stemIds.put(child, stem.id);
        at = child;
      }
      return stem;
    }

    /** The stem at a position, if it can be told without its parent's. */
    private @Nullable Stem known(int position) {
      int id = stemIds.get(position);
      Stem remembered = id == PositionMemo.ABSENT ? null : stems.withId(id);
      if (remembered != null || forest.parent(position) != PathForest.NONE) {
        return remembered;
      }
      Stem stem = start(rootOfStart.apply(forest.startIndex(position)));
      stemIds.put(position, stem.id);
      return stem;
    }
  }
}
