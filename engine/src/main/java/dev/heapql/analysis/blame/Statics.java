package dev.heapql.analysis.blame;

import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.work.Job;
import java.util.function.IntConsumer;
import java.util.function.Predicate;

/** Finds objects by the static fields that hold them. */
public final class Statics {
  private Statics() {}

  /** Gives an action each object that one of the chosen static fields refers to. */
  public static void forEachReferent(
      Snapshot snapshot, Predicate<Field> chosen, IntConsumer action) {
    HeapObjects objects = snapshot.objects();
    for (HeapClass type : snapshot.classes().recorded()) {
      Job.checkpoint(type.index());
      type.statics().stream()
          .filter(chosen)
          .mapToInt(field -> objects.reference(type.objectId(), field))
          .filter(id -> id != HeapObjects.NONE)
          .forEach(action);
    }
  }
}
