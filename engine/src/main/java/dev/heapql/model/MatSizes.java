package dev.heapql.model;

import dev.heapql.hprof.BasicType;
import java.util.List;

/** Sizes as Eclipse MAT has them, right or wrong. */
final class MatSizes implements Sizes.Rules {
  private final Layout layout;

  MatSizes(Classes classes, Gaps gaps, int idSize, int alignment) {
    // Object arrays that would overlap their neighbours give compressed references away.
    boolean compressed =
        classes.all().stream()
            .anyMatch(type -> type.elementType() == BasicType.OBJECT && gaps.least(type) < 0);
    int reference = compressed ? Integer.BYTES : idSize;
    int header = idSize + reference;
    this.layout =
        new Layout(
            header, reference, alignment, (int) Layout.up(header + Integer.BYTES, reference), true);
  }

  @Override
  public long instanceSize(HeapClass type) {
    long size = layout.headerBytes();
    for (HeapClass ancestor : type.lineage()) {
      List<Field> own = ancestor.declared().stream().filter(field -> !field.isStatic()).toList();
      if (ancestor.superclass() != null) {
        size += Layout.up(Layout.bytesOf(own, layout.referenceBytes()), layout.referenceBytes());
      }
    }
    return Layout.up(size, layout.alignment());
  }

  @Override
  public long arraySize(int id, BasicType element, int length) {
    int base =
        element == BasicType.OBJECT ? layout.headerBytes() + Integer.BYTES : layout.arrayBase();
    return Layout.up(
        base + (long) length * element.width(layout.referenceBytes()), layout.alignment());
  }

  @Override
  public long classSize(HeapClass type) {
    return Layout.up(Layout.bytesOf(type.statics(), layout.referenceBytes()), layout.alignment());
  }

  @Override
  public Layout layout() {
    return layout;
  }
}
