package dev.heapql.graph;

/** What an edge is, as far as the algorithms care. */
public enum EdgeKind {
  /** A strong reference that code made. */
  ORDINARY(0),
  /**
   * A strong reference that explains little, so that paths avoid it: a stack local, a loader, the
   * garbage collector's own lists.
   */
  LOW_PRIORITY(1),
  /** The reference from an object to its class. Strong, and of low priority too. */
  CLASS(2),
  /**
   * The referent of a {@code java.lang.ref.Reference}. Its strength depends on the source's class.
   */
  REFERENT(3);

  public static final int SHIFT = 30;
  private static final EdgeKind[] BY_CODE = values();

  private final int bits;

  EdgeKind(int code) {
    this.bits = code << SHIFT;
  }

  /** For an array of kinds, which unlike one of references is written without a GC barrier. */
  public byte code() {
    return (byte) (bits >>> SHIFT);
  }

  public static EdgeKind withCode(int code) {
    return BY_CODE[code];
  }

  int pack(int target) {
    return bits | target;
  }

  static EdgeKind unpack(int edge) {
    return withCode(edge >>> SHIFT);
  }

  static int targetOf(int edge) {
    return edge & ((1 << SHIFT) - 1);
  }

  public boolean isLowPriority() {
    return this == LOW_PRIORITY || this == CLASS;
  }
}
