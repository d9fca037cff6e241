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
 * Gives paths their shapes, or signatures, as in {@code static App.CACHE[] → Session.user →
 * com.acme.User}. A shape is what is left of a path without all that differs between like objects,
 * or between dumps.
 */
public final class Shapes {
  private final Snapshot snapshot;
  private final Hops hops;
  private final ShapeAutomaton automaton = new ShapeAutomaton();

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
    ShapePrefix prefix = start(root);
    for (int i = 1; i < nodes.length; i++) {
      Job.checkpoint(i);
      prefix = after(prefix, nodes[i - 1], nodes[i], allowed);
    }
    return finish(prefix, nodes[nodes.length - 1]);
  }

  private ShapePrefix after(ShapePrefix prefix, int source, int target, EdgeFilter allowed) {
    return hops.isBetweenParts(source, target)
        ? prefix
        : automaton.after(prefix, hops.hop(source, target, allowed));
  }

  private ShapePrefix start(@Nullable Root root) {
    return automaton.origin(root == null ? "" : originOf(root));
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

  private String finish(ShapePrefix prefix, int target) {
    return automaton.shape(prefix, snapshot.objects().classOf(target));
  }

  /** Memoizes the prefix at each position, however many paths share it. Thread-safe. */
  public final class InForest {
    private final PathForest forest;
    private final IntFunction<@Nullable Root> rootOfStart;
    private final EdgeFilter allowed;
    private final PositionMemo prefixIds;

    private InForest(
        PathForest forest, IntFunction<@Nullable Root> rootOfStart, EdgeFilter allowed) {
      this.forest = forest;
      this.rootOfStart = rootOfStart;
      this.allowed = allowed;
      this.prefixIds = new PositionMemo(snapshot.store(), forest.size());
    }

    /** The shape of the path that ends at a position. Equal shapes are one String. */
    public String shape(int position) {
      // Most targets are on the way to no other, so only the prefixes before them are memoized.
      int parent = forest.parent(position);
      int target = forest.node(position);
      ShapePrefix prefix =
          parent == PathForest.NONE
              ? prefixAt(position)
              : after(prefixAt(parent), forest.node(parent), target, allowed);
      return finish(prefix, target);
    }

    private ShapePrefix prefixAt(int position) {
      IntArrayList unknown = new IntArrayList();
      int at = position;
      ShapePrefix prefix = known(at);
      while (prefix == null) {
        unknown.push(at);
        at = forest.parent(at);
        prefix = known(at);
      }
      while (!unknown.isEmpty()) {
        Job.checkpoint(unknown.size());
        int child = unknown.popInt();
        prefix = after(prefix, forest.node(at), forest.node(child), allowed);
        prefixIds.put(child, prefix.id);
        at = child;
      }
      return prefix;
    }

    /** The prefix at a position, if it can be told without its parent's. */
    private @Nullable ShapePrefix known(int position) {
      int id = prefixIds.get(position);
      ShapePrefix remembered = id == PositionMemo.ABSENT ? null : automaton.withId(id);
      if (remembered != null || forest.parent(position) != PathForest.NONE) {
        return remembered;
      }
      ShapePrefix prefix = start(rootOfStart.apply(forest.startIndex(position)));
      prefixIds.put(position, prefix.id);
      return prefix;
    }
  }
}
