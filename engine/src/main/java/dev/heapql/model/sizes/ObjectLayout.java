package dev.heapql.model.sizes;

import dev.heapql.hprof.BasicType;
import dev.heapql.hprof.DumpCatalog;
import dev.heapql.model.SnapshotOptions;
import dev.heapql.model.classes.Classes;
import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import java.util.List;

/**
 * How a HotSpot VM lays objects out. The dump does not say, but the gaps between addresses do.
 *
 * @param arrayBase where the elements of a byte array start
 * @param inferred false if the addresses were of no help, so that this is only the usual layout
 */
public record ObjectLayout(
    int headerBytes, int referenceBytes, int alignment, int arrayBase, boolean inferred) {
  private static final int MIN_ALIGNMENT = 8;
  private static final int MAX_ALIGNMENT = 256;

  /** Pairs of header and reference sizes, the most usual first. */
  private static final int[][] CANDIDATES = {{12, 4}, {12, 8}, {16, 8}, {8, 4}, {8, 8}, {16, 4}};

  /** Keeps the pair that makes no objects overlap and equals the most classes' least gap. */
  static ObjectLayout infer(
      DumpCatalog catalog, Classes classes, AddressGaps gaps, SnapshotOptions options) {
    long commonDivisor = Long.lowestOneBit(catalog.facts().addressBits());
    int found = (int) Math.max(MIN_ALIGNMENT, Math.min(MAX_ALIGNMENT, commonDivisor));
    int alignment = options.alignment() != 0 ? options.alignment() : found;
    boolean narrow = catalog.hprof().idSize() == Integer.BYTES;
    int[] best = narrow ? new int[] {8, 4} : CANDIDATES[0];
    int bestScore = 0;
    for (int[] candidate : narrow ? new int[][] {best} : CANDIDATES) {
      int score = score(candidate[0], candidate[1], found, classes, gaps);
      if (score > bestScore) {
        best = candidate;
        bestScore = score;
      }
    }
    int header = options.headerBytes() != 0 ? options.headerBytes() : best[0];
    int reference = options.referenceBytes() != 0 ? options.referenceBytes() : best[1];
    int packedBase = header + Integer.BYTES;
    boolean packed =
        header == Long.BYTES
            || gaps.least(classes.arrayOf(BasicType.BYTE)) < alignUp(packedBase, Long.BYTES);
    return new ObjectLayout(
        header,
        reference,
        alignment,
        packed ? packedBase : (int) alignUp(packedBase, Long.BYTES),
        bestScore > 0);
  }

  private static int score(
      int header, int reference, int alignment, Classes classes, AddressGaps gaps) {
    int matches = 0;
    for (HeapClass type : classes.recorded()) {
      long gap = gaps.least(type);
      if (gap != AddressGaps.UNKNOWN && !type.isArray() && !type.equals(classes.classClass())) {
        long size = alignUp(header + bytesOf(type.fields(), reference), alignment);
        if (size > gap) {
          return 0;
        }
        matches += size == gap ? 1 : 0;
      }
    }
    return matches;
  }

  long instanceSize(HeapClass type) {
    return alignUp(headerBytes + bytesOf(type.fields(), referenceBytes), alignment);
  }

  /** Before Java 15, a class's fields filled no hole among those of its superclasses. */
  long instanceSizeClassByClass(HeapClass type) {
    return alignUp(endOfFields(type), alignment);
  }

  private long endOfFields(HeapClass type) {
    HeapClass superclass = type.superclass();
    long start = superclass == null ? headerBytes : endOfFields(superclass);
    long wide = 0;
    long narrow = 0;
    for (Field field : type.declared()) {
      int width = field.isStatic() ? 0 : field.type().width(referenceBytes);
      wide += width == Long.BYTES ? width : 0;
      narrow += width == Long.BYTES ? 0 : width;
    }
    // Narrow fields go into the hole before the wide ones, if there is one.
    long hole = wide == 0 ? 0 : alignUp(start, Long.BYTES) - start;
    return alignUp(start + wide + Math.max(hole, narrow), referenceBytes);
  }

  public long arraySize(BasicType element, int length) {
    int width = element.width(referenceBytes);
    return alignUp(alignUp(arrayBase, width) + (long) length * width, alignment);
  }

  public static long bytesOf(List<Field> fields, int referenceBytes) {
    long bytes = 0;
    for (Field field : fields) {
      bytes += field.type().width(referenceBytes);
    }
    return bytes;
  }

  /** Rounds up to a multiple of a power of two. */
  static long alignUp(long size, int multiple) {
    return (size + multiple - 1) & -multiple;
  }

  long[] toLongs() {
    return new long[] {headerBytes, referenceBytes, alignment, arrayBase, inferred ? 1 : 0};
  }

  static ObjectLayout of(long[] longs) {
    return new ObjectLayout(
        (int) longs[0], (int) longs[1], (int) longs[2], (int) longs[3], longs[4] != 0);
  }
}
