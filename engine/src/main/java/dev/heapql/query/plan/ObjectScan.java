package dev.heapql.query.plan;

import dev.heapql.NoteCode;
import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.ClassSet;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.Ref;
import dev.heapql.work.Amounts;
import dev.heapql.work.Parallel;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * Finds the objects of some classes, in parts that threads can share. The parts are the same with
 * and without instance lists: a query reads ahead by whole parts, and what it reads may raise
 * doubts.
 */
public final class ObjectScan {
  private static final String HIDDEN = " with no recorded root left out";

  private static final int MOST_IN_ONE_PART = 1 << 12;

  private ObjectScan() {}

  /** The instances that sources show. A note counts those that they do not. */
  public static Iterable<Ref> visible(Context context, ClassSet types) {
    HeapObjects objects = context.objects();
    List<HeapClass> present =
        types.list().stream().filter(type -> objects.count(type) > 0).limit(2).toList();
    if (present.isEmpty()) {
      return List.of();
    }
    noteHidden(context, types);
    HeapClass type = present.get(0);
    // The lists cost a few scans to make, so they are used only if they were made ahead of time.
    boolean isListed = present.size() == 1 && context.snapshot().hasInstanceLists();
    if (present.size() == 1 && objects.count(type) <= MOST_IN_ONE_PART) {
      IntStream all =
          isListed
              ? IntStream.range(0, objects.count(type))
                  .map(context.snapshot().instanceLists().of(type))
              : Arrays.stream(objects.instancesOf(types));
      return Rows.objects(all.filter(context.visible()).toArray());
    }
    return isListed ? listed(context, types, type) : where(objects, types, context.visible());
  }

  private static Iterable<Ref> listed(Context context, ClassSet types, HeapClass only) {
    IntUnaryOperator instance = context.snapshot().instanceLists().of(only);
    IntPredicate isVisible = context.visible();
    List<Integer> ids = Rows.view(context.objects().count(only), instance::applyAsInt);
    return inBlocks(
        context.objects().rangeOf(types),
        (from, to) -> {
          IntStream indexes = IntStream.range(indexOf(ids, from), indexOf(ids, to));
          return Rows.objects(indexes.map(instance).filter(isVisible).toArray());
        });
  }

  /** Where an id is in a sorted list, or would be. */
  private static int indexOf(List<Integer> ids, int id) {
    int found = Collections.binarySearch(ids, id);
    return found < 0 ? ~found : found;
  }

  /** Those of some objects that sources show. A note says if there are others. */
  public static Iterable<Ref> visible(Context context, IntStream ids) {
    int[] all = ids.toArray();
    int[] shown = Arrays.stream(all).filter(context.visible()).toArray();
    if (shown.length < all.length) {
      context.note(NoteCode.UNREACHABLE_LEFT_OUT, "some objects" + HIDDEN);
    }
    return Rows.objects(shown);
  }

  public static void noteHidden(Context context, ClassSet types) {
    if (!context.includesUnreachable()) {
      context.note(
          NoteCode.UNREACHABLE_LEFT_OUT, types, () -> describeHidden(context.snapshot(), types));
    }
  }

  public static Iterable<Ref> where(HeapObjects objects, ClassSet types, IntPredicate test) {
    return inBlocks(
        objects.rangeOf(types), (from, to) -> () -> new Block(objects, types, test, from, to));
  }

  private static Iterable<Ref> inBlocks(
      HeapObjects.Range range, Parallel.BlockFunction<Iterable<Ref>> part) {
    return new Rows.Split<>(
        Rows.view(
            Parallel.blocks(range.length()),
            block ->
                part.apply(
                    range.start() + block * Parallel.BLOCK,
                    range.start() + Parallel.blockEnd(block, range.length()))));
  }

  private static String describeHidden(Snapshot snapshot, ClassSet types) {
    HeapObjects objects = snapshot.objects();
    long hidden =
        snapshot
            .reachability()
            .unreachable()
            .filter(id -> types.contains(objects.classIndex(id)))
            .count();
    return hidden == 0 ? "" : Amounts.count(hidden, "object", "objects") + HIDDEN;
  }

  private static final class Block extends Cursor<Ref> {
    private final HeapObjects objects;
    private final ClassSet types;
    private final IntPredicate test;
    private final int end;
    private int next;

    Block(HeapObjects objects, ClassSet types, IntPredicate test, int start, int end) {
      this.objects = objects;
      this.types = types;
      this.test = test;
      this.next = start;
      this.end = end;
    }

    @Override
    protected boolean advance() {
      for (int id = next; id < end; id++) {
        if (types.contains(objects.classIndex(id)) && test.test(id)) {
          next = id + 1;
          return give(new Ref(id));
        }
      }
      return false;
    }
  }
}
