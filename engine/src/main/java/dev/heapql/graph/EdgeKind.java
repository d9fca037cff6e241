package dev.heapql.graph;

/** What an edge is, as far as the algorithms care. */
public enum EdgeKind {
  /** A strong reference that code made. */
  ORDINARY(0),
  /**
   * A strong reference that explains little: a stack local, a loader, the collector's own lists.
   */
  LAST_RESORT(1),
  /** The reference from an object to its class. Strong, and a last resort too. */
  CLASS(2),
  /** A reference that is less than strong. How much less depends on its source. */
  REFERENT(3);

  public static final int SHIFT = 30;
  private static final EdgeKind[] BY_CODE = values();

  private final int bits;

  EdgeKind(int code) {
    this.bits = code << SHIFT;
  }

  int pack(int target) {
    return bits | target;
  }

  static EdgeKind unpack(int edge) {
    return BY_CODE[edge >>> SHIFT];
  }

  public boolean isLastResort() {
    return this == LAST_RESORT || this == CLASS;
  }
}
