package dev.heapql.benchmarks;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A build of HeapQL to time.
 *
 * @param home the folder with its {@code bin} and {@code lib}
 * @param libraryJdk if there is one, each case runs through the library on this JDK, with no flags
 */
record HeapQlBuild(String name, Path home, @Nullable Path libraryJdk) {
  /** What the {@code heapql} script of a checkout builds. */
  static HeapQlBuild ofCheckout(Path root) {
    return new HeapQlBuild("this", root.resolve("target/heapql").toAbsolutePath(), null);
  }

  static HeapQlBuild other(Path home) {
    HeapQlBuild other = new HeapQlBuild("the other", home.toAbsolutePath(), null);
    requireFile(other.launcher());
    return other;
  }

  /** The same jars, as a program on this JDK would embed them. */
  HeapQlBuild asLibraryOn(Path jdk) {
    requireFile(JavaCommands.javaOf(jdk));
    return new HeapQlBuild("the embedded", home, jdk);
  }

  boolean isLibraryOnly() {
    return libraryJdk != null;
  }

  Path launcher() {
    return home.resolve("bin/heapql");
  }

  /** Its jars, as an entry of a class path. */
  String jars() {
    return home.resolve("lib") + File.separator + "*";
  }

  @Override
  public String toString() {
    return isLibraryOnly() ? "the library on " + libraryJdk : "the build in " + home.normalize();
  }

  private static void requireFile(Path file) {
    if (!Files.isRegularFile(file)) {
      throw new IllegalArgumentException("there is no file " + file);
    }
  }
}
