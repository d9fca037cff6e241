package dev.heapql.android.bitmaps;

import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.Ref;
import dev.heapql.work.Job;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The static {@code Bitmap.dumpData}, which Android 15 and later fill for {@code am dumpheap -b}.
 * It has parallel arrays, in which a bitmap is known by its native pointer.
 */
final class DumpData {
  private static final int ABSENT = -1;

  private final HeapObjects objects;
  private final int buffers;
  private final int sizes;
  private final Long2IntOpenHashMap slotByPointer = new Long2IntOpenHashMap();

  DumpData(HeapObjects objects) {
    this.objects = objects;
    Object value = objects.staticValue(Bitmaps.CLASS_NAME, "dumpData");
    int data = value instanceof Ref ref ? ref.id() : HeapObjects.NONE;
    this.buffers = objects.field("buffers").reference(data);
    this.sizes = objects.field("sizes").reference(data);
    int pointers = objects.field("natives").reference(data);
    long count = objects.field("count").number(data, 0);
    slotByPointer.defaultReturnValue(ABSENT);
    for (int slot = 0; slot < count && element(pointers, slot) instanceof Long pointer; slot++) {
      Job.checkpoint(slot);
      slotByPointer.put(pointer.longValue(), slot);
    }
  }

  /** The array with the bitmap's image file, or {@link HeapObjects#NONE}. */
  int buffer(long pointer) {
    return element(buffers, slotByPointer.get(pointer)) instanceof Ref ref
        ? ref.id()
        : HeapObjects.NONE;
  }

  /** The bytes of the bitmap's pixels in native memory, where the version records them. */
  @Nullable Long size(long pointer) {
    return element(sizes, slotByPointer.get(pointer)) instanceof Long size ? size : null;
  }

  private @Nullable Object element(int array, int slot) {
    boolean isArray = array != HeapObjects.NONE && objects.classOf(array).elementType() != null;
    return isArray && slot != ABSENT && slot < objects.length(array)
        ? objects.element(array, slot)
        : null;
  }
}
