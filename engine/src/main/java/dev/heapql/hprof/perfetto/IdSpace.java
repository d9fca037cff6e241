package dev.heapql.hprof.perfetto;

/**
 * The ids in the converted dump. Objects keep theirs. Above those come one that stands for any
 * higher id, which no object has, and then the classes that have no object.
 */
record IdSpace(long largestOfObjects) {
  /** More than a dump may have classes. */
  private static final long RESERVED = 1 << 24;

  int idSize() {
    return largestOfObjects + RESERVED < 1L << Integer.SIZE ? Integer.BYTES : Long.BYTES;
  }

  long firstUnused() {
    return largestOfObjects + 2;
  }

  /** The id to write for a reference, so that one which dangles cannot meet another's id. */
  long target(long id) {
    return id < 0 || id > largestOfObjects ? largestOfObjects + 1 : id;
  }
}
