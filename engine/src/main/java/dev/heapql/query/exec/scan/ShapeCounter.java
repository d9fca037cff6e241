package dev.heapql.query.exec.scan;

import static java.util.Objects.requireNonNull;

import dev.heapql.model.Snapshot;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.ObjectEntry;
import dev.heapql.model.sizes.Sizes;
import dev.heapql.query.exec.flow.Batch;
import dev.heapql.query.exec.flow.Morsel;
import dev.heapql.query.ir.Plan;
import dev.heapql.query.vector.CodedVector;
import dev.heapql.query.vector.LongVector;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reduces a morsel of objects to the first of each class and size, with their number. */
public final class ShapeCounter {
  private static final int USUAL_ROWS = 128;
  private static final int SLOT_BITS = 11;
  private static final int GOLDEN_RATIO = 0x9E3779B9;
  private static final int NO_SHAPE = -1;

  private final HeapObjects objects;
  private final Sizes sizes;
  private final IntArrayList firstObjects = new IntArrayList(USUAL_ROWS);

  /** A direct-mapped cache. A shape that was evicted starts another row, which does no harm. */
  private final int[] rowBySlot = new int[1 << SLOT_BITS];

  // By row.
  private int[] shapes = new int[USUAL_ROWS];
  private long[] counts = new long[USUAL_ROWS];

  private ShapeCounter(Snapshot snapshot) {
    this.objects = snapshot.objects();
    this.sizes = snapshot.sizes();
    shapes[0] = NO_SHAPE;
  }

  /** The counts of a morsel's next batches, or null at its end. */
  public static @Nullable Batch countNext(Plan.ShapeCounts plan, Morsel input, Snapshot snapshot) {
    Batch batch = input.next();
    if (batch == null) {
      return null;
    }
    ShapeCounter counter = new ShapeCounter(snapshot);
    while (batch != null) {
      counter.addAll(requireNonNull(CodedVector.idsOf(batch.column(plan.object()))));
      batch = counter.firstObjects.size() < Batch.USUAL_ROWS ? input.next() : null;
    }
    int rows = counter.firstObjects.size();
    return new Batch(
        plan.outputs(),
        List.of(
            CodedVector.ofPresentObjects(counter.firstObjects.toIntArray()),
            new LongVector(Arrays.copyOf(counter.counts, rows))),
        rows);
  }

  private void addAll(int[] ids) {
    for (int i = countKnown(ids, 0); i < ids.length; i = countKnown(ids, i + 1)) {
      addRow(ids[i]);
    }
  }

  /** Counts objects up to the first whose shape has no row, and gives the index of that one. */
  private int countKnown(int[] ids, int from) {
    for (int i = from; i < ids.length; i++) {
      int shape = ObjectEntry.shape(objects.entry(ids[i]));
      int row = rowBySlot[slotOf(shape)];
      if (shapes[row] != shape) {
        return i;
      }
      counts[row]++;
    }
    return ids.length;
  }

  /** An object whose entry does not tell its size, such as a long array, has a row to itself. */
  private void addRow(int id) {
    long entry = objects.entry(id);
    int row = firstObjects.size();
    firstObjects.add(id);
    if (row == counts.length) {
      shapes = Arrays.copyOf(shapes, 2 * row);
      counts = Arrays.copyOf(counts, 2 * row);
    }
    counts[row] = 1;
    shapes[row] = NO_SHAPE;
    if (sizes.isSizeShared(entry)) {
      shapes[row] = ObjectEntry.shape(entry);
      rowBySlot[slotOf(shapes[row])] = row;
    }
  }

  private static int slotOf(int shape) {
    return (shape * GOLDEN_RATIO) >>> (Integer.SIZE - SLOT_BITS);
  }
}
