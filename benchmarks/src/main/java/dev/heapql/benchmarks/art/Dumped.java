package dev.heapql.benchmarks.art;

import java.nio.ByteBuffer;
import java.util.List;

/** An object's record in HotSpot's dump. Values are left as its bytes. */
sealed interface Dumped {
  long id();

  record Field(String name, FieldType type) {}

  record Static(Field field, ByteBuffer value) {}

  record ClassObject(
      long id, String name, long superclass, long loader, List<Static> statics, List<Field> fields)
      implements Dumped {}

  record Instance(long id, long type, ByteBuffer values) implements Dumped {}

  record ObjectArray(long id, long type, int length, ByteBuffer elements) implements Dumped {}

  record PrimitiveArray(long id, FieldType element, int length, ByteBuffer elements)
      implements Dumped {}
}
