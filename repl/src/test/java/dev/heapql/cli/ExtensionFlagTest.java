package dev.heapql.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExtensionFlagTest {
  @TempDir Path folder;

  @Test
  void theFunctionsOfAJarWorkWithAndWithoutADump() throws IOException {
    String jar = TestExtension.jarIn(folder);

    assertThat(Run.onSample("--extension", jar, "-e", "select shout(id) from Order").output())
        .contains("A-1004!");
    assertThat(Run.of("--extension", jar, "-e", "select shout('hey')").output()).contains("hey!");
  }

  @Test
  void aScriptCannotReadFilesThroughAnExtension() throws IOException {
    Path script =
        Files.writeString(folder.resolve("a.js"), "heap.query('select size_of(\"a.js\")')");

    assertThat(
            Run.onSample("--extension", TestExtension.jarIn(folder), "-f", script.toString())
                .error(2))
        .contains("size_of() reads a file");
  }

  @Test
  void aJarThatCannotBeUsedIsNamedWithTheCause() throws IOException {
    Path text = Files.writeString(folder.resolve("notes.jar"), "no archive");

    assertThat(errorFor(folder.resolve("gone.jar").toString(), 3))
        .contains("gone.jar", "no such file");
    assertThat(errorFor(text.toString(), 3)).contains("cannot read the extension", "notes.jar");
    assertThat(errorFor(TestExtension.jarListing("", folder), 2))
        .contains("there is no extension in");
    assertThat(errorFor(TestExtension.jarListing("app.Gone", folder), 3))
        .contains("app.Gone not found");
  }

  private static String errorFor(String jar, int code) {
    return Run.onSample("--extension", jar, "-e", "select 1").error(code);
  }
}
