package dev.heapql.hprof.perfetto;

import dev.heapql.hprof.BasicType;

/** The few primitive fields whose values ART puts into a graph, if it is recent enough. */
enum CapturedField {
  REGISTRY_SIZE(8, "libcore.util.NativeAllocationRegistry", "size", BasicType.LONG),
  BITMAP_ID(11, "android.graphics.Bitmap", "mId", BasicType.LONG),
  BITMAP_SOURCE_ID(12, "android.graphics.Bitmap", "mSourceId", BasicType.LONG),
  BITMAP_WIDTH(13, "android.graphics.Bitmap", "mWidth", BasicType.INT),
  BITMAP_HEIGHT(14, "android.graphics.Bitmap", "mHeight", BasicType.INT),
  VERSION_CODE(15, "android.content.pm.ApplicationInfo", "longVersionCode", BasicType.LONG);

  /** Of the field of {@code HeapGraphObject} that has the value. */
  final int number;

  final String owner;
  final String fieldName;
  final BasicType type;

  CapturedField(int number, String owner, String fieldName, BasicType type) {
    this.number = number;
    this.owner = owner;
    this.fieldName = fieldName;
    this.type = type;
  }
}
