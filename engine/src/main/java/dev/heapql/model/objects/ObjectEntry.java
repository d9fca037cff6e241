package dev.heapql.model.objects;

/**
 * The long that the index keeps for each object: the offset of its record, the index of a class,
 * and a short array's length. With that, most sizes are known without a look at the dump.
 */
public final class ObjectEntry {
  /** A little under what the bits hold, for the placeholders of missing classes. */
  public static final int MAX_CLASSES = 1_000_000;

  private static final int CLASS_BITS = 20;
  private static final int LENGTH_BITS = 6;

  // Two sentinel values of the length.
  private static final int CLASS_OBJECT = (1 << LENGTH_BITS) - 1;
  private static final int LONG_ARRAY = CLASS_OBJECT - 1;

  public static final int LENGTH_CODES = 1 << LENGTH_BITS;

  private ObjectEntry() {}

  /** For an instance, the length is 0. */
  public static long of(long record, int classIndex, int length) {
    return pack(record, classIndex, Math.min(length, LONG_ARRAY));
  }

  /** For a class object, the index is that of the class that it stands for. */
  public static long ofClass(long record, int classIndex) {
    return pack(record, classIndex, CLASS_OBJECT);
  }

  public static long record(long entry) {
    return entry >>> (CLASS_BITS + LENGTH_BITS);
  }

  public static int classIndex(long entry) {
    return (int) (entry >>> LENGTH_BITS) & ((1 << CLASS_BITS) - 1);
  }

  public static boolean isClass(long entry) {
    return lengthCode(entry) == CLASS_OBJECT;
  }

  /** An array's length, or -1 if it is too long to be here. */
  public static int shortLength(long entry) {
    return lengthCode(entry) < LONG_ARRAY ? lengthCode(entry) : -1;
  }

  /** A short length, or the code of a long array or of a class. */
  private static int lengthCode(long entry) {
    return (int) entry & ((1 << LENGTH_BITS) - 1);
  }

  /** The class and the length code together, counted from 0. */
  public static int shape(long entry) {
    return (int) entry & ((1 << (CLASS_BITS + LENGTH_BITS)) - 1);
  }

  private static long pack(long record, int classIndex, int length) {
    return (record << CLASS_BITS | classIndex) << LENGTH_BITS | length;
  }
}
