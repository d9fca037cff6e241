package dev.heapql.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WrittenFilesTest {
  private static final String RELEASED_XML =
      """
      <?xml version="1.0" encoding="UTF-8"?>
      <testsuites name="heapql" tests="0" failures="0" errors="0" time="0.000">
      </testsuites>
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "--junit, pom.xml, <?xml version='1.0'?><project/>",
    "--junit, TEST-App.xml, <?xml version='1.0'?><testsuites name='app'/>",
    "--report, index.html, <!DOCTYPE html><title>Our HeapQL report</title>"
  })
  void someoneElsesFileIsRefused(String flag, String name, String content) throws IOException {
    Path file = Files.writeString(folder.resolve(name), content);

    assertThat(Run.onSample("-e", "assert true", flag, file.toString()).error(2))
        .contains("would overwrite");
    Run.onSample("--no-such-flag", flag, file.toString()).error(2);

    assertThat(file).hasContent(content);
    assertThat(folder.toFile().list()).containsExactly(name);
  }

  @Test
  void anEarlierReportOrAnEmptyFileIsReplaced() throws IOException {
    Path xml = folder.resolve("out.xml");
    for (String old : List.of(RELEASED_XML, RELEASED_XML.replace("\n", "\r\n"), "")) {
      Files.writeString(xml, old);
      Run.of("-e", "assert true 'new'", "--junit", xml.toString()).output();
      assertThat(xml).content(UTF_8).contains("new");
    }
  }

  @Test
  void aFileThatTwoFlagsNameIsNotMade() {
    String file = folder.resolve("out").toString();
    String same = folder.resolve("sub/../out").toString();

    assertThat(Run.onSample("--junit", file, "--report", same).error(2)).contains("also uses");
    assertThat(Run.of("-f", file, "--junit", file).error(2)).contains("also uses");

    assertThat(folder).isEmptyDirectory();
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void nothingIsMoreReadableThanTheDump() throws IOException {
    Path dump = Files.copy(Path.of(Run.SAMPLE), folder.resolve("private.hprof"));
    Files.setPosixFilePermissions(dump, PosixFilePermissions.fromString("rw-------"));
    Path out = folder.resolve("out");
    String[] reports = {"--junit", out + "/a.xml", "--report", out + "/a.html"};

    Run.onSample(reports[0], reports[1], reports[2], reports[3], "--baseline", dump.toString())
        .output();
    Run.of(dump.toString(), "--export-bitmaps", out.toString()).output();

    try (Stream<Path> files = Files.list(out)) {
      assertThat(files)
          .hasSize(7)
          .allSatisfy(
              file ->
                  assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                      .isEqualTo("rw-------"));
    }
  }
}
