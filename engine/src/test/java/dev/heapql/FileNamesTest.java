package dev.heapql;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.testing.Corpus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A class's simple name, in a stack trace or in the manual, must lead to one file. */
class FileNamesTest {
  @Test
  void noTwoMainSourceFilesOfAnyModulesShareAName() throws IOException {
    Map<String, List<Path>> byName =
        mainSources().stream().collect(groupingBy(file -> file.getFileName().toString()));

    assertThat(byName).containsKeys("Heap.java", "Main.java", "Syntax.java");
    assertThat(byName.values().stream().filter(files -> files.size() > 1))
        .as("Files that share a name")
        .isEmpty();
  }

  private static List<Path> mainSources() throws IOException {
    List<Path> sources = new ArrayList<>();
    try (Stream<Path> modules = Files.list(Corpus.projectRoot())) {
      for (Path root :
          modules
              .map(module -> module.resolve("src/main/java"))
              .filter(Files::isDirectory)
              .toList()) {
        try (Stream<Path> files = Files.walk(root)) {
          files.filter(FileNamesTest::isClass).forEach(sources::add);
        }
      }
    }
    return sources;
  }

  private static boolean isClass(Path file) {
    return file.toString().endsWith(".java") && !file.toString().endsWith("-info.java");
  }
}
