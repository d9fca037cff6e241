package dev.heapql.model.objects;

import static java.util.Objects.requireNonNull;

import dev.heapql.hprof.BasicType;
import dev.heapql.hprof.Hprof;
import dev.heapql.work.Job;
import java.util.List;

/** Primitive arrays as the file has them, before it is known whether their bytes mean anything. */
record StoredArrays(Hprof hprof, HeapObjects objects) {
  boolean isStored(int array) {
    return hprof.hasElements(objects.record(array));
  }

  long byteCount(int array) {
    BasicType type = requireNonNull(objects.classOf(array).elementType());
    return (long) objects.length(array) * type.width(hprof.idSize());
  }

  byte[] firstBytes(int array, int most) {
    return hprof.bytes(start(array), (int) Math.min(most, byteCount(array)));
  }

  /** Whether one of the fillers gives all the bytes of an array. */
  boolean isFilled(int array, List<FillPattern> fillers) {
    for (FillPattern filler : fillers) {
      if (isFilled(start(array), byteCount(array), filler)) {
        return true;
      }
    }
    return false;
  }

  private boolean isFilled(long start, long count, FillPattern filler) {
    // After the first repeat, each byte must equal the one a repeat before it.
    int period = filler.bytes().length();
    long at = 0;
    while (at < count) {
      Job.checkpoint(at / Long.BYTES + 1);
      if (at >= period && at + Long.BYTES <= count) {
        if (word(start + at) != word(start + at - period)) {
          return false;
        }
        at += Long.BYTES;
      } else {
        if (hprof.value(start + at, BasicType.BYTE) != filler.byteAt(at)) {
          return false;
        }
        at++;
      }
    }
    return true;
  }

  private long word(long offset) {
    return hprof.value(offset, BasicType.LONG);
  }

  private long start(int array) {
    return hprof.primitiveArrayElements(objects.record(array));
  }
}
