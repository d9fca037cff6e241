package dev.heapql.model;

import dev.heapql.model.classes.Classes;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.store.IntColumn;
import dev.heapql.store.Stage;
import dev.heapql.store.StageWriter;
import dev.heapql.work.Parallel;
import java.util.function.IntUnaryOperator;

/** The ids of each class's instances, in order, so that finding them takes no scan. */
public final class InstanceLists {
  private final IntColumn ids;
  private final IntColumn starts;

  InstanceLists(Stage stage) {
    this.ids = stage.ints("ids");
    this.starts = stage.ints("starts");
  }

  /** A counting sort. */
  static void write(Classes classes, HeapObjects objects, StageWriter stage) {
    IntColumn ids = stage.ints("ids", objects.count());
    IntColumn starts = stage.ints("starts", classes.count());
    int[] next = new int[classes.count()];
    int start = 0;
    for (HeapClass type : classes.all()) {
      starts.set(type.index(), start);
      next[type.index()] = start;
      start += objects.count(type);
    }
    Parallel.sequentially(
        objects.count(),
        (from, to) -> {
          for (int id = from; id < to; id++) {
            ids.set(next[objects.classIndex(id)]++, id);
          }
        });
  }

  /** Gives a class's instance by its number, from 0 up to {@link HeapObjects#count(HeapClass)}. */
  public IntUnaryOperator of(HeapClass type) {
    int start = starts.get(type.index());
    return index -> ids.get(start + index);
  }
}
