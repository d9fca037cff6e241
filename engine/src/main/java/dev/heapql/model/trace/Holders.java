package dev.heapql.model.trace;

import dev.heapql.graph.EdgeFilter;
import dev.heapql.graph.PathForest;
import dev.heapql.graph.PathTree;
import dev.heapql.model.Snapshot;
import dev.heapql.model.threads.Threads;
import dev.heapql.work.Job;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Tells who is to blame for an object: the last field of the program's own on its best path. */
public final class Holders {
  /** A walk that is no longer than this is as quick to repeat as to remember. */
  private static final int SHORT_WALK = 2;

  private final Snapshot snapshot;
  private final PathTree tree;
  private final PathForest forest;
  private final Hops hops;
  private final EdgeFilter retaining;

  /** By position: that of the object which the blamed field refers to, or of the path's start. */
  private final Memo blamed;

  private final Map<Integer, String> rootDescriptions = new ConcurrentHashMap<>();

  private Holders(Snapshot snapshot) {
    this.snapshot = snapshot;
    this.tree = snapshot.pathTree();
    this.forest = tree.forest();
    this.hops = Hops.of(snapshot);
    this.retaining = snapshot.reachability().retainingEdges();
    this.blamed = new Memo(snapshot.store(), forest.size());
  }

  public static Holders of(Snapshot snapshot) {
    return snapshot.part(Holders.class, Holders::new);
  }

  /**
   * As in {@code Session.user}, or the description of the root if the path has no such field. Null
   * for an object that no root reaches. Equal results are one String.
   */
  public @Nullable String holder(int id) {
    int position = tree.positionOf(id);
    if (position == PathForest.NONE) {
      return null;
    }
    int at = position;
    int walked = 0;
    String holder = blameAt(at);
    while (holder == null) {
      Job.checkpoint(++walked);
      int known = walked > 1 ? blamed.get(at) : Memo.ABSENT;
      at = known == Memo.ABSENT ? forest.parent(at) : known;
      holder = blameAt(at);
    }
    if (walked > SHORT_WALK) {
      remember(position, walked, at);
    }
    return holder;
  }

  /** What the last hop to a position is called, if it is to blame. */
  private @Nullable String blameAt(int position) {
    int parent = forest.parent(position);
    if (parent == PathForest.NONE) {
      return rootDescriptions.computeIfAbsent(forest.startIndex(position), this::describeRoot);
    }
    int source = forest.node(parent);
    if (hops.isBlameless(source)) {
      return null;
    }
    Hop hop = hops.hop(source, forest.node(position), retaining);
    return hop.isOwnField() ? hop.name : null;
  }

  private void remember(int from, int walked, int answer) {
    int at = from;
    for (int i = 0; i < walked && at != answer; i++) {
      blamed.put(at, answer);
      at = forest.parent(at);
    }
  }

  private String describeRoot(int index) {
    return Threads.of(snapshot).describe(snapshot.roots().all().get(index)).intern();
  }
}
