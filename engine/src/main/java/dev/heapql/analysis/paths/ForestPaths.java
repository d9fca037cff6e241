package dev.heapql.analysis.paths;

import dev.heapql.graph.paths.AncestorFinder;
import dev.heapql.graph.paths.PathForest;
import dev.heapql.graph.paths.PathSearch;
import dev.heapql.model.Snapshot;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.references.Root;
import dev.heapql.model.trace.Shapes;
import dev.heapql.model.trace.Trace;
import dev.heapql.model.trace.Traces;
import dev.heapql.work.Lazy;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.AbstractList;
import java.util.RandomAccess;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The paths that a search found. There may be millions, so none has an object until it is read. */
final class ForestPaths extends AbstractList<FoundPath> implements RandomAccess {
  /** With no more paths than this, sharing the work of their shapes is not worth setting up. */
  private static final int FEW = 8;

  private final Snapshot snapshot;
  private final SearchSpace space;
  private final IntPredicate alsoHeld;
  private final PathForest forest;
  private final IntList positions;
  private final AncestorFinder staticValues;
  private final Lazy<Shapes.InForest> shapes;

  ForestPaths(
      Snapshot snapshot, SearchSpace space, PathSearch.Result result, IntPredicate alsoHeld) {
    this.snapshot = snapshot;
    this.space = space;
    this.alsoHeld = alsoHeld;
    this.forest = result.forest();
    this.positions = result.targets();
    this.staticValues = space.staticValuesIn(forest);
    this.shapes =
        new Lazy<>(() -> Shapes.of(snapshot).in(forest, space::rootOfStart, space.allowed()));
  }

  @Override
  public FoundPath get(int index) {
    return new InForest(positions.getInt(index));
  }

  @Override
  public int size() {
    return positions.size();
  }

  private final class InForest implements FoundPath {
    private final int position;

    InForest(int position) {
      this.position = position;
    }

    @Override
    public int target() {
      return forest.node(position);
    }

    @Override
    public int start() {
      return forest.node(firstPosition());
    }

    @Override
    public int beforeTarget(int hops) {
      return hops > length() ? HeapObjects.NONE : forest.lastNodes(position, hops + 1)[0];
    }

    @Override
    public @Nullable Root root() {
      int found = findLastStatic();
      int owner = forest.parent(found);
      return owner == PathForest.NONE
          ? space.rootOfStart(forest.startIndex(found))
          : snapshot.roots().ofStatics(forest.node(owner));
    }

    @Override
    public int length() {
      return forest.length(position) - forest.length(firstPosition());
    }

    @Override
    public String shape() {
      return size() <= FEW
          ? Shapes.of(snapshot).shape(root(), nodes(), space.allowed())
          : shapes.get().shape(position);
    }

    @Override
    public Trace trace() {
      return Traces.of(snapshot).trace(root(), nodes(), space.allowed());
    }

    @Override
    public boolean alsoHeld() {
      return alsoHeld.test(target());
    }

    private int[] nodes() {
      return forest.lastNodes(position, length() + 1);
    }

    private int firstPosition() {
      int found = findLastStatic();
      int owner = forest.parent(found);
      return owner == PathForest.NONE ? found : owner;
    }

    /** The position of the value of the static field that matters, or else the search's start. */
    private int findLastStatic() {
      int found = staticValues.from(position);
      while (forest.parent(found) != PathForest.NONE
          && space.statics().isLoadedBy(forest.node(forest.parent(found)), target())) {
        found = staticValues.from(forest.parent(found));
      }
      return found;
    }
  }
}
