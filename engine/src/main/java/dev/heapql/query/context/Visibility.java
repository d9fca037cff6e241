package dev.heapql.query.context;

import dev.heapql.NoteCode;
import dev.heapql.graph.reachability.Reachability;
import dev.heapql.model.classes.ClassSet;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.query.vector.RowNumbers;
import dev.heapql.work.Amounts;
import java.util.Arrays;

/** Sources leave out the objects that no recorded root reaches, and say so in a note. */
public final class Visibility {
  private static final String LEFT_OUT = " with no recorded root left out";

  private final Context context;

  Visibility(Context context) {
    this.context = context;
  }

  /** Whether sources show an object. A note says if they do not. */
  public boolean isShown(int id) {
    boolean isShown = context.visible().test(id);
    if (!isShown) {
      noteSomeHidden();
    }
    return isShown;
  }

  /** Those of some objects that sources show. A note says if there are others. */
  public int[] shownWithNote(int[] ids) {
    int[] shown = Arrays.stream(ids).filter(context.visible()).toArray();
    if (shown.length < ids.length) {
      noteSomeHidden();
    }
    return shown;
  }

  /** The same without a note, for ids that ascend. */
  public int[] shownAmong(int[] ids) {
    if (ids.length == 0 || context.includesUnreachable()) {
      return ids;
    }
    Reachability reachability = context.snapshot().reachability();
    int first = ids[0];
    int last = ids[ids.length - 1];
    boolean areDense = (last - first) / Long.SIZE < ids.length;
    return areDense && reachability.areSurelyReachable(first, last)
        ? ids
        : RowNumbers.pick(ids, RowNumbers.where(ids.length, i -> reachability.isReachable(ids[i])));
  }

  /** Adds a note that counts the objects of some classes that are left out. */
  public void noteHidden(ClassSet types) {
    if (!context.includesUnreachable()) {
      context.note(NoteCode.UNREACHABLE_LEFT_OUT, types, () -> describeHidden(types));
    }
  }

  private void noteSomeHidden() {
    context.note(NoteCode.UNREACHABLE_LEFT_OUT, "some objects" + LEFT_OUT);
  }

  private String describeHidden(ClassSet types) {
    HeapObjects objects = context.objects();
    long hidden =
        context
            .snapshot()
            .reachability()
            .unreachable()
            .filter(id -> types.contains(objects.classIndex(id)))
            .count();
    return hidden == 0 ? "" : Amounts.count(hidden, "object", "objects") + LEFT_OUT;
  }
}
