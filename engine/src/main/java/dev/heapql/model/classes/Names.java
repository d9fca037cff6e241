package dev.heapql.model.classes;

import dev.heapql.hprof.BasicType;
import dev.heapql.hprof.DumpCatalog;
import dev.heapql.work.Doubt;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Deobfuscates names, as {@code retrace} does. Class names are given and returned as in source. */
public interface Names {
  Names AS_DUMPED = new Names() {};

  /**
   * How well the names suit a dump.
   *
   * @param foreignLoaders those whose classes were obfuscated apart, and keep their dumped names
   */
  record Fit(Set<Integer> foreignLoaders, Optional<Doubt> doubt) {}

  default String className(String dumped) {
    return dumped;
  }

  /** A field that was moved from another class has that class's name and a dot before its own. */
  default String fieldName(String dumpedClass, String dumped, BasicType type) {
    return dumped;
  }

  /** The classes that are gone, and whose fields or methods this one took over. */
  default List<String> mergedInto(String dumpedClass) {
    return List.of();
  }

  /** Whether the class took over the constructor of another, and so stands in for it. */
  default boolean constructsOthers(String dumpedClass) {
    return false;
  }

  /** Restores a frame, whose class name is as dumped. */
  default DumpCatalog.Frame frame(DumpCatalog.Frame dumped) {
    return dumped;
  }

  /**
   * The cache key's suffix for the stages that were built with these names. Part of a file's name.
   */
  default String fingerprint() {
    return "";
  }

  /** Throws an {@code InputError} if these names are not meant for these classes. */
  default Fit fit(Supplier<Classes> asDumped) {
    return new Fit(Set.of(), Optional.empty());
  }
}
