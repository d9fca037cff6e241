package dev.heapql.graph.paths;

import dev.heapql.store.LongColumn;
import dev.heapql.store.PackedColumn;
import dev.heapql.store.Stage;
import dev.heapql.store.StageWriter;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;

/**
 * The shortest-path forest that a search found, as parent pointers.
 *
 * <p>A path is named by the <i>position</i> of its last node. Positions are in order of cost:
 * fewest low-priority hops, then fewest hops. So a parent always comes before its children.
 */
public final class PathForest {
  public static final int NONE = -1;

  /** Half a megabyte on the Java heap. */
  private static final int LARGEST_PRUNED = 1 << 16;

  /** By position: a node, and the position before it or the complement of its start's index. */
  private final Pairs entries;

  /** For each run of paths of one length: its first position, and that length. */
  private final Pairs runs;

  /** Two columns of one length. */
  record Pairs(IntUnaryOperator firsts, IntUnaryOperator seconds, int size) {
    static Pairs of(IntToLongFunction pairs, int size) {
      return new Pairs(
          index -> LongColumn.high(pairs.applyAsLong(index)),
          index -> LongColumn.low(pairs.applyAsLong(index)),
          size);
    }

    static Pairs of(PackedColumn firsts, PackedColumn seconds) {
      return new Pairs(firsts::getInt, seconds::getInt, firsts.length());
    }
  }

  PathForest(Pairs entries, Pairs runs) {
    this.entries = entries;
    this.runs = runs;
  }

  static PathForest read(Stage stage) {
    LongColumn runs = stage.longs("runs");
    return new PathForest(
        Pairs.of(stage.packed("nodes"), stage.packed("parents")),
        Pairs.of(runs::get, runs.length()));
  }

  void write(StageWriter stage) {
    stage.pack("nodes", entries.size(), entries.firsts()::applyAsInt);
    stage.pack("parents", entries.size(), entries.seconds()::applyAsInt);
    LongColumn stored = stage.longs("runs", runs.size());
    for (int run = 0; run < runs.size(); run++) {
      stored.set(
          run, LongColumn.pair(runs.firsts().applyAsInt(run), runs.seconds().applyAsInt(run)));
    }
  }

  /**
   * A copy on the Java heap with only the paths to these positions, unless it would be large. A
   * search visits much of the graph to find a few paths, and its files can then go at once.
   */
  Optional<PathSearch.Result> prunedTo(IntList ends) {
    if (ends.size() > LARGEST_PRUNED) {
      return Optional.empty();
    }
    IntSet onPaths = new IntOpenHashSet();
    for (int i = 0; i < ends.size(); i++) {
      for (int at = ends.getInt(i); at != NONE && onPaths.add(at); at = parent(at)) {
        if (onPaths.size() > LARGEST_PRUNED) {
          return Optional.empty();
        }
      }
    }
    int[] kept = onPaths.intStream().sorted().toArray();
    int[] newEnds = ends.intStream().map(end -> Arrays.binarySearch(kept, end)).toArray();
    return Optional.of(new PathSearch.Result(copyOf(kept), IntArrayList.wrap(newEnds)));
  }

  /** The positions must be ascending, and include the parent of each. */
  private PathForest copyOf(int[] positions) {
    LongList newEntries = new LongArrayList(positions.length);
    LongList newRuns = new LongArrayList();
    for (int i = 0; i < positions.length; i++) {
      int position = positions[i];
      int before =
          parent(position) == NONE
              ? ~startIndex(position)
              : Arrays.binarySearch(positions, parent(position));
      newEntries.add(LongColumn.pair(node(position), before));
      if (i == 0 || length(position) != length(positions[i - 1])) {
        newRuns.add(LongColumn.pair(i, length(position)));
      }
    }
    return new PathForest(
        Pairs.of(newEntries::getLong, newEntries.size()),
        Pairs.of(newRuns::getLong, newRuns.size()));
  }

  public int size() {
    return entries.size();
  }

  public int node(int position) {
    return entries.firsts().applyAsInt(position);
  }

  /** The position of the path without its last hop, or {@link #NONE} at a start. */
  public int parent(int position) {
    return Math.max(NONE, entries.seconds().applyAsInt(position));
  }

  /** For a position without a parent, its index in {@link PathRules#starts}. */
  public int startIndex(int position) {
    return ~entries.seconds().applyAsInt(position);
  }

  /** The number of hops. */
  public int length(int position) {
    int low = 0;
    int high = runs.size() - 1;
    while (low < high) {
      int middle = (low + high + 1) >>> 1;
      if (runs.firsts().applyAsInt(middle) <= position) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return runs.seconds().applyAsInt(low);
  }

  /** The nodes of a path, from its start. */
  public int[] nodes(int position) {
    return lastNodes(position, length(position) + 1);
  }

  /** So many nodes of a path, up to its end. */
  public int[] lastNodes(int position, int count) {
    int[] nodes = new int[count];
    int at = position;
    for (int i = nodes.length - 1; i >= 0; i--) {
      nodes[i] = node(at);
      at = parent(at);
    }
    return nodes;
  }
}
