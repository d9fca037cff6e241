package dev.heapql.model;

import dev.heapql.hprof.Catalog;

/** Restores names that an obfuscator changed. Class names are given and returned as in source. */
public interface Names {
  Names AS_DUMPED = new Names() {};

  default String className(String dumped) {
    return dumped;
  }

  default String fieldName(String dumpedClass, String dumped) {
    return dumped;
  }

  /** Restores a frame, whose class name is as dumped. */
  default Catalog.Frame frame(Catalog.Frame dumped) {
    return dumped;
  }

  /** Tells apart the cached stages that were built with these names. Part of a file's name. */
  default String fingerprint() {
    return "";
  }

  /** Throws an {@code InputError} if these names are not meant for these classes. */
  default void requireFit(Classes classes) {}
}
