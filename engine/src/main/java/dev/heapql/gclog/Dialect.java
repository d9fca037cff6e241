package dev.heapql.gclog;

/** One kind of log. It sees a file's lines in order, and reports each collection once complete. */
interface Dialect {
  /** Returns whether the line told something about a collection. */
  boolean read(String line, long lineNumber);

  /** Reports any collection that was waiting for more lines. */
  default void finish() {}
}
