package dev.heapql.model.objects;

import static java.util.Objects.requireNonNull;

import dev.heapql.graph.Bits;
import dev.heapql.hprof.BasicType;
import dev.heapql.model.classes.Classes;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.work.Job;
import dev.heapql.work.Lazy;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Which primitive arrays a redaction tool has overwritten.
 *
 * <p>No array can tell by itself: programs have buffers of zeros and strings of stars. But every
 * such tool overwrites Strings, so {@link MaskDetector} judges the dump by those. In a dump whose
 * Strings are masked, an array is masked if
 *
 * <ul>
 *   <li>it is a {@code byte[]} or {@code char[]} that holds only the Strings' filler, so that what
 *       a tool was told to skip, such as the names of threads, is still read; or
 *   <li>every array of its type holds only a filler, as tools give each type its own.
 * </ul>
 */
final class Masking {
  /** Reading so few elements again costs no more than memoizing the answer. */
  private static final int SHORT_ARRAY = 64;

  private final StoredArrays arrays;
  private final HeapObjects objects;
  private final List<FillPattern> ofText;
  private final List<FillPattern> ofAnyType;
  private final Map<BasicType, Lazy<Boolean>> wholeTypes = new EnumMap<>(BasicType.class);

  // Long arrays that have been read. A bit that is lost in a race only has its array read again.
  private final Bits knownMasked;
  private final Bits knownIntact;

  Masking(Classes classes, HeapObjects objects, StoredArrays arrays, FillPattern ofStrings) {
    this.objects = objects;
    this.arrays = arrays;
    this.ofText = ofStrings.encodings();
    this.ofAnyType = Stream.concat(ofText.stream(), FillPattern.USUAL.stream()).toList();
    this.knownMasked = new Bits(objects.count());
    this.knownIntact = new Bits(objects.count());
    for (BasicType type : BasicType.values()) {
      wholeTypes.put(type, new Lazy<>(() -> areAllFilled(classes.arrayOf(type))));
    }
  }

  /** Whether a primitive array, whose elements are in the file, has lost its real ones. */
  boolean covers(int array) {
    int length = objects.length(array);
    if (length <= SHORT_ARRAY) {
      return length > 0 && isMasked(array);
    }
    if (knownMasked.get(array)) {
      return true;
    }
    if (knownIntact.get(array)) {
      return false;
    }
    boolean masked = isMasked(array);
    (masked ? knownMasked : knownIntact).set(array);
    return masked;
  }

  private boolean isMasked(int array) {
    BasicType type = requireNonNull(objects.classOf(array).elementType());
    boolean mayBeText = type == BasicType.BYTE || type == BasicType.CHAR;
    return (mayBeText && arrays.isFilled(array, ofText))
        || requireNonNull(wholeTypes.get(type)).get();
  }

  private boolean areAllFilled(HeapClass type) {
    int left = objects.count(type);
    for (int id = objects.firstOf(type); left > 0; id++) {
      Job.checkpoint(id);
      if (objects.classIndex(id) == type.index()) {
        if (arrays.isStored(id) && !arrays.isFilled(id, ofAnyType)) {
          return false;
        }
        left--;
      }
    }
    return true;
  }
}
