package dev.heapql.benchmarks;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The module of the {@code spring} workload's application, which is not part of the usual build.
 */
record ShopBuild(Path module) {
  private static final String JARS = "target/classpath.txt";

  static ShopBuild ofCheckout(Path root) {
    return new ShopBuild(root.resolve("benchmarks/shop").toAbsolutePath());
  }

  /** Fetches the frameworks, and compiles the application. */
  ProcessBuilder command() {
    return new ProcessBuilder(
            "mvn",
            "-B",
            "-q",
            "compile",
            "dependency:build-classpath",
            "-DincludeScope=runtime",
            "-Dmdep.outputFile=" + JARS)
        .directory(module.toFile());
  }

  String classPath() throws IOException {
    return module.resolve("target/classes")
        + File.pathSeparator
        + Files.readString(module.resolve(JARS));
  }

  /** Has Tomcat put its working folders where {@code mvn clean} removes them. */
  String temporaryFolderOption() {
    return "-Djava.io.tmpdir=" + module.resolve("target");
  }
}
