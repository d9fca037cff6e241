package dev.heapql.model.sizes;

import dev.heapql.hprof.BasicType;
import dev.heapql.hprof.ClassRecord;
import dev.heapql.hprof.Hprof;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.HeapObjects;

/** The sizes that a heap graph gives, as Perfetto shows them. ART does not pad them. */
public final class RecordedSizes implements Sizes.Rules {
  private final Hprof hprof;
  private final HeapObjects objects;

  public RecordedSizes(Hprof hprof, HeapObjects objects) {
    this.hprof = hprof;
    this.objects = objects;
  }

  @Override
  public long instanceSize(HeapClass type) {
    ClassRecord record = type.record();
    return record == null || record.instanceSize() == 0 ? VARIES : record.instanceSize();
  }

  @Override
  public long variableSize(int id) {
    return hprof.recordedSize(objects.record(id));
  }

  @Override
  public long arraySize(int id, BasicType element, int length) {
    return variableSize(id);
  }

  @Override
  public boolean sizesArraysByLength() {
    return false;
  }

  @Override
  public long classSize(HeapClass type) {
    return variableSize(type.objectId());
  }

  @Override
  public ObjectLayout layout() {
    return AndroidSizes.LAYOUT;
  }
}
