package dev.heapql.benchmarks;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A build of HeapQL to time.
 *
 * @param home the folder with its {@code bin} and {@code lib}
 */
record HeapQlBuild(String name, Path home) {
  /** What the {@code heapql} script of a checkout builds. */
  static HeapQlBuild ofCheckout(Path root) {
    return new HeapQlBuild("this", root.resolve("target/heapql").toAbsolutePath());
  }

  static HeapQlBuild other(Path home) {
    HeapQlBuild other = new HeapQlBuild("other", home.toAbsolutePath());
    if (!Files.isRegularFile(other.launcher())) {
      throw new IllegalArgumentException("there is no file " + other.launcher());
    }
    return other;
  }

  Path launcher() {
    return home.resolve("bin/heapql");
  }

  /** Its jars, as an entry of a class path. */
  String jars() {
    return home.resolve("lib") + File.separator + "*";
  }
}
