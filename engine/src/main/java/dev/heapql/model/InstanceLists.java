package dev.heapql.model;

import dev.heapql.model.classes.Classes;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.store.CountingSort;
import dev.heapql.store.IntColumn;
import dev.heapql.store.Stage;
import dev.heapql.store.StageWriter;
import dev.heapql.work.Parallel;
import java.util.function.IntUnaryOperator;

/**
 * The ids of each class's instances, in order, so that finding them takes no scan.
 *
 * <pre>
 * instances.starts  int[classes + 2]  instances of class c are ids[starts[c] .. starts[c + 1])
 * instances.ids     int[objects]      object ids, ascending within each class
 * </pre>
 */
public final class InstanceLists {
  private final IntColumn ids;
  private final CountingSort starts;

  InstanceLists(Stage stage) {
    this.ids = stage.ints("ids");
    this.starts = new CountingSort(stage.ints("starts"));
  }

  /** A counting sort. */
  static void write(Classes classes, HeapObjects objects, StageWriter stage) {
    IntColumn ids = stage.ints("ids", objects.count());
    CountingSort starts =
        new CountingSort(stage.ints("starts", CountingSort.columnLength(classes.count())));
    classes.all().forEach(type -> starts.count(type.index(), objects.count(type)));
    starts.computeOffsets();
    Parallel.sequentially(
        objects.count(),
        (from, to) -> {
          for (int id = from; id < to; id++) {
            ids.set(starts.nextSlot(objects.classIndex(id)), id);
          }
        });
  }

  /** Gives a class's instance by its number, from 0 up to {@link HeapObjects#count(HeapClass)}. */
  public IntUnaryOperator of(HeapClass type) {
    int start = starts.start(type.index());
    return index -> ids.get(start + index);
  }
}
