package dev.heapql.gclog;

/** What a collection tells of the garbage in the old generation. */
public enum Coverage {
  /** Nothing by itself: a young or mixed collection, or a short pause of a concurrent cycle. */
  PARTIAL,
  /**
   * It ends the marking of the old generation. The garbage is freed in the collections that follow.
   */
  OLD_MARKED,
  /** It collected the whole heap. */
  WHOLE_HEAP
}
