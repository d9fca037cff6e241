package dev.heapql;

import java.util.List;

/**
 * Lets the module {@code dev.heapql} use Shark. Shark's jars share a package, so they stay on the
 * class path, which no {@code requires} can name.
 */
final class SharkAccess {
  private SharkAccess() {}

  static void grant() {
    Module library = SharkAccess.class.getModule();
    if (!library.isNamed()) {
      return;
    }
    for (String name : List.of("shark.HeapGraph", "okio.Buffer")) {
      try {
        library.addReads(Class.forName(name, false, library.getClassLoader()).getModule());
      } catch (ClassNotFoundException e) {
        throw Failures.wrongCall(
            ErrorCode.INVALID_CALL,
            "the module dev.heapql cannot find " + name,
            "Put the jars of Shark and Okio on the class path.");
      }
    }
  }
}
