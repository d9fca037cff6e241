package dev.heapql.model;

import dev.heapql.model.classes.Classes;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.store.CountingSort;
import dev.heapql.store.PackedColumn;
import dev.heapql.store.Stage;
import dev.heapql.store.StageWriter;
import java.util.function.IntUnaryOperator;

/**
 * The ids of each class's instances, in order, so that finding them takes no scan.
 *
 * <pre>
 * instances.starts  packed[classes + 1]  instances of class c are ids[starts[c] .. starts[c + 1])
 * instances.ids     packed[objects]      object ids, ascending within each class
 * </pre>
 */
public final class InstanceLists {
  private final PackedColumn ids;
  private final PackedColumn starts;

  InstanceLists(Stage stage) {
    this.ids = stage.packed("ids");
    this.starts = stage.packed("starts");
  }

  static void write(Classes classes, HeapObjects objects, StageWriter stage) {
    CountingSort.Pairs byClass =
        into ->
            (from, to) -> {
              for (int id = from; id < to; id++) {
                into.add(objects.classIndex(id), id);
              }
            };
    CountingSort.sort(classes.count(), objects.count(), byClass, stage.scratch())
        .write(stage, "starts", "ids");
  }

  /** Gives a class's instance by its number, from 0 up to {@link HeapObjects#count(HeapClass)}. */
  public IntUnaryOperator of(HeapClass type) {
    int start = starts.getInt(type.index());
    return index -> ids.getInt(start + index);
  }
}
