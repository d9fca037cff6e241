package dev.heapql.model.sizes;

import dev.heapql.hprof.BasicType;
import dev.heapql.model.classes.Classes;
import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import java.util.List;

/** Sizes as Eclipse MAT has them, right or wrong. */
public final class MatSizes implements Sizes.Rules {
  private final ObjectLayout layout;

  public MatSizes(Classes classes, AddressGaps gaps, int idSize, int alignment) {
    // Object arrays that would overlap their neighbours reveal compressed oops.
    boolean compressed =
        classes.all().stream()
            .anyMatch(type -> type.elementType() == BasicType.OBJECT && gaps.least(type) < 0);
    int reference = compressed ? Integer.BYTES : idSize;
    int header = idSize + reference;
    this.layout =
        new ObjectLayout(
            header,
            reference,
            alignment,
            (int) ObjectLayout.alignUp(header + Integer.BYTES, reference),
            true);
  }

  @Override
  public long instanceSize(HeapClass type) {
    long size = layout.headerBytes();
    for (HeapClass ancestor : type.lineage()) {
      List<Field> own = ancestor.declared().stream().filter(field -> !field.isStatic()).toList();
      if (ancestor.superclass() != null) {
        size +=
            ObjectLayout.alignUp(
                ObjectLayout.bytesOf(own, layout.referenceBytes()), layout.referenceBytes());
      }
    }
    return ObjectLayout.alignUp(size, layout.alignment());
  }

  @Override
  public long arraySize(int id, BasicType element, int length) {
    int base =
        element == BasicType.OBJECT ? layout.headerBytes() + Integer.BYTES : layout.arrayBase();
    return ObjectLayout.alignUp(
        base + (long) length * element.width(layout.referenceBytes()), layout.alignment());
  }

  @Override
  public long classSize(HeapClass type) {
    return ObjectLayout.alignUp(
        ObjectLayout.bytesOf(type.statics(), layout.referenceBytes()), layout.alignment());
  }

  @Override
  public ObjectLayout layout() {
    return layout;
  }
}
