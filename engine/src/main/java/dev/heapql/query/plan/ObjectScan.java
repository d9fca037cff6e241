package dev.heapql.query.plan;

import dev.heapql.model.ClassSet;
import dev.heapql.model.HeapClass;
import dev.heapql.model.HeapObjects;
import dev.heapql.model.Ref;
import dev.heapql.model.Snapshot;
import dev.heapql.work.Amounts;
import dev.heapql.work.Parallel;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Finds the objects of some classes, in parts that threads can share. */
public final class ObjectScan {
  private static final String HIDDEN =
      " with no recorded root left out; --unreachable includes them";

  private static final int LISTED_PER_PART = 1 << 12;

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
    // The lists cost a few scans to make, so they are used only if they were made ahead of time.
    return present.size() == 1 && context.snapshot().hasInstanceLists()
        ? listed(context, present.get(0))
        : where(objects, types, context.visible());
  }

  private static Iterable<Ref> listed(Context context, HeapClass type) {
    IntUnaryOperator instance = context.snapshot().instanceLists().of(type);
    IntPredicate isVisible = context.visible();
    int count = context.objects().count(type);
    IntFunction<Iterable<Ref>> part =
        number -> {
          int from = number * LISTED_PER_PART;
          IntStream indexes = IntStream.range(from, Math.min(count, from + LISTED_PER_PART));
          return Rows.objects(indexes.map(instance).filter(isVisible).toArray());
        };
    return new Rows.Split<>(Rows.view((count - 1) / LISTED_PER_PART + 1, part));
  }

  /** Those of some objects that sources show. A note says if there are others. */
  public static Iterable<Ref> visible(Context context, IntStream ids) {
    int[] all = ids.toArray();
    int[] shown = Arrays.stream(all).filter(context.visible()).toArray();
    if (shown.length < all.length) {
      context.note("some objects" + HIDDEN);
    }
    return Rows.objects(shown);
  }

  public static void noteHidden(Context context, ClassSet types) {
    if (!context.includesUnreachable()) {
      context.note(types, () -> describeHidden(context.snapshot(), types));
    }
  }

  public static Iterable<Ref> where(HeapObjects objects, ClassSet types, IntPredicate test) {
    HeapObjects.Range range = objects.rangeOf(types);
    int start = range.start();
    int count = range.length();
    return new Rows.Split<>(
        Rows.<Iterable<Ref>>view(
            Parallel.blocks(count),
            block ->
                () ->
                    new Block(
                        objects,
                        types,
                        test,
                        start + block * Parallel.BLOCK,
                        start + Parallel.blockEnd(block, count))));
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
