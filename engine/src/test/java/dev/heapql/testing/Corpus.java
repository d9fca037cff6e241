package dev.heapql.testing;

import static java.util.Objects.requireNonNull;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/** Real dumps and logs from elsewhere, kept beside the project. For tests tagged "corpus". */
public final class Corpus {
  private Corpus() {}

  /**
   * A file of the corpus, such as {@code gclog/android.txt}. Skips the test if there is no corpus.
   */
  public static Path file(String name) {
    Path corpus = projectRoot().resolveSibling("shared").resolve("corpus");
    assumeTrue(Files.isDirectory(corpus), "there is no corpus at " + corpus);
    return corpus.resolve(name);
  }

  /** The top of the checkout, whichever module's folder the test runs in. */
  public static Path projectRoot() {
    Path folder = Path.of("").toAbsolutePath();
    while (!Files.isDirectory(folder.resolve(".mvn"))) {
      folder = requireNonNull(folder.getParent(), "tests must run inside the project");
    }
    return folder;
  }
}
