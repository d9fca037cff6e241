package dev.heapql.query.exec.scan;

import dev.heapql.model.classes.ClassSet;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.Ref;
import dev.heapql.query.context.Context;
import dev.heapql.query.exec.flow.Batch;
import dev.heapql.query.exec.flow.Morsel;
import dev.heapql.query.exec.flow.Morsels;
import dev.heapql.query.ir.Symbol;
import dev.heapql.query.rows.Rows;
import dev.heapql.query.vector.CodedVector;
import dev.heapql.query.vector.RowNumbers;
import dev.heapql.work.Lazy;
import dev.heapql.work.Parallel;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * Finds the objects of some classes, in stretches that threads can share. The stretches are the
 * same with and without instance lists: a query reads ahead by whole ones, and what it reads may
 * raise doubts.
 */
public final class ObjectScan {
  /** The most times by which a morsel of a rare class covers more ids than usual. */
  private static final int MOST_STRETCH = 16;

  private final int length;
  private final int stretch;
  private final Parallel.BlockFunction<int[]> ids;

  private ObjectScan(int length, int stretch, Parallel.BlockFunction<int[]> ids) {
    this.length = length;
    this.stretch = stretch;
    this.ids = ids;
  }

  /** The instances that sources show. A note counts those that they do not. */
  public static ObjectScan ofShown(Context context, ClassSet types) {
    HeapObjects objects = context.objects();
    List<HeapClass> present =
        types.list().stream().filter(type -> objects.count(type) > 0).limit(2).toList();
    if (present.isEmpty()) {
      return of(new int[0]);
    }
    context.visibility().noteHidden(types);
    HeapClass type = present.get(0);
    // The lists cost a few scans to make, so they are used only if they were made ahead of time.
    boolean isListed = present.size() == 1 && context.snapshot().hasInstanceLists();
    if (present.size() == 1 && objects.count(type) <= Batch.USUAL_ROWS) {
      int[] all =
          isListed ? listed(context, type, 0, objects.count(type)) : objects.instancesOf(types);
      return of(context.visibility().shownAmong(all));
    }
    HeapObjects.Range range = objects.rangeOf(types);
    Parallel.BlockFunction<int[]> instances =
        isListed ? (from, to) -> listedBetween(context, type, from, to) : scanning(context, types);
    long count = types.list().stream().mapToLong(objects::count).sum();
    return new ObjectScan(
        range.length(),
        (int) Math.min(MOST_STRETCH, range.length() / count),
        (from, to) ->
            context
                .visibility()
                .shownAmong(instances.apply(range.start() + from, range.start() + to)));
  }

  static ObjectScan of(int[] ids) {
    return new ObjectScan(ids.length, 1, (from, to) -> Arrays.copyOfRange(ids, from, to));
  }

  /** The same objects as rows, for a source whose classes are known only when it runs. */
  public static Iterable<Ref> visible(Context context, ClassSet types) {
    return ofShown(context, types).rows();
  }

  /** Those of some objects that sources show. A note says if there are others. */
  public static Iterable<Ref> visible(Context context, IntStream ids) {
    return Rows.objects(context.visibility().shownWithNote(ids.toArray()));
  }

  /** The instances that pass a test, shown or not. */
  public static Iterable<Ref> where(HeapObjects objects, ClassSet types, IntPredicate test) {
    HeapObjects.Range range = objects.rangeOf(types);
    return new ObjectScan(
            range.length(),
            1,
            (from, to) -> passing(objects, types, test, range.start() + from, range.start() + to))
        .rows();
  }

  private static int[] passing(
      HeapObjects objects, ClassSet types, IntPredicate test, int fromId, int toId) {
    IntList found = new IntArrayList();
    for (int id = fromId; id < toId; id++) {
      if (types.contains(objects.classIndex(id)) && test.test(id)) {
        found.add(id);
      }
    }
    return found.toIntArray();
  }

  /** The objects in batches, which are about as full for a rare class as for a common one. */
  public Morsels morsels(Symbol object) {
    int positions = Morsels.USUAL_ROWS * stretch;
    return Morsels.numbered(
        (int) ((length + positions - 1L) / positions),
        number -> {
          int from = number * positions;
          int to = (int) Math.min(length, (long) from + positions);
          return stretch == 1
              ? new Morsels.RangeMorsel(from, to, (start, end) -> batchOf(object, ids(start, end)))
              : inBatches(object, from, to);
        });
  }

  private Morsel inBatches(Symbol object, int from, int to) {
    Lazy<Morsel> batches =
        new Lazy<>(
            () -> {
              int[] all = ids(from, to);
              return new Morsels.RangeMorsel(
                  0,
                  all.length,
                  (start, end) -> batchOf(object, Arrays.copyOfRange(all, start, end)));
            });
    return () -> batches.get().next();
  }

  private static Batch batchOf(Symbol object, int[] ids) {
    return Batch.of(object, CodedVector.ofPresentObjects(ids));
  }

  /** The objects at some positions, in order. Each position has at most one. */
  private int[] ids(int from, int to) {
    return ids.apply(from, to);
  }

  private Iterable<Ref> rows() {
    return new Rows.Split<>(
        Rows.<Iterable<Ref>>view(
            Parallel.blocks(length),
            block ->
                () ->
                    Rows.objects(ids(block * Parallel.BLOCK, Parallel.blockEnd(block, length)))
                        .iterator()));
  }

  private static Parallel.BlockFunction<int[]> scanning(Context context, ClassSet types) {
    HeapObjects objects = context.objects();
    boolean isEveryClass = types.list().size() == context.snapshot().classes().count();
    return isEveryClass
        ? RowNumbers::range
        : (from, to) -> objects.instancesOf(types, from, to).toIntArray();
  }

  private static int[] listedBetween(Context context, HeapClass type, int fromId, int toId) {
    IntUnaryOperator instance = context.snapshot().instanceLists().of(type);
    List<Integer> ids = Rows.view(context.objects().count(type), instance::applyAsInt);
    return listed(context, type, indexOf(ids, fromId), indexOf(ids, toId));
  }

  private static int[] listed(Context context, HeapClass type, int from, int to) {
    IntUnaryOperator instance = context.snapshot().instanceLists().of(type);
    int[] ids = new int[to - from];
    Arrays.setAll(ids, i -> instance.applyAsInt(from + i));
    return ids;
  }

  /** Where an id is in a sorted list, or would be. */
  private static int indexOf(List<Integer> ids, int id) {
    int found = Collections.binarySearch(ids, id);
    return found < 0 ? ~found : found;
  }
}
