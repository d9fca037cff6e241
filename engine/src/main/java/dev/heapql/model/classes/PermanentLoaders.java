package dev.heapql.model.classes;

import java.util.List;

/** The loaders that live as long as the program. Why any other is alive may be the very leak. */
public final class PermanentLoaders {
  private static final List<String> PREFIXES =
      List.of(
          "jdk.internal.loader.ClassLoaders$",
          "sun.misc.Launcher$",
          "dalvik.system.PathClassLoader");

  private PermanentLoaders() {}

  public static boolean include(HeapClass loader) {
    return PREFIXES.stream().anyMatch(loader.name()::startsWith);
  }
}
