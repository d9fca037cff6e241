package dev.heapql.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Folders, {@code each(…)} and dumps on standard input, from the command line. */
class FleetCommandTest {
  @TempDir Path folder;

  @BeforeEach
  void copyTheSample() throws IOException {
    Files.copy(Path.of(Run.SAMPLE), folder.resolve("a.hprof"));
    Files.copy(Path.of(Run.SAMPLE), folder.resolve("b.hprof"));
  }

  @Test
  void aStatementWithEachRunsOnceAndAnyOtherOnEveryDump() {
    assertThat(
            csv(
                "let least = 9900; define big on Order = total > least;"
                    + " let counts = each(select count(*) n from Order where big);"
                    + " select count(*) dumps, min(n) = max(n) same from counts;"
                    + " select count(*) > 0 some from Order where big;"
                    + " select count(*) n from each(MainActivity); select n + 1 m from _"))
        .containsExactly(
            "dumps,same",
            "2,true",
            "dump,some",
            "a.hprof,true",
            "b.hprof,true",
            "n",
            "2",
            "m",
            "3");
  }

  @Test
  void aDumpThatCannotBeReadIsADoubtAndLeavesAnAssertionUndecided() throws IOException {
    Files.writeString(folder.resolve("c.hprof"), "no dump");
    Run rows =
        Run.of(
            folder.toString(),
            "-e",
            "define x on Order = 1; select count(*) from each(MainActivity)");

    assertThat(rows.output()).contains("2");
    assertThat(rows.err())
        .containsOnlyOnce("doubt: ")
        .contains("c.hprof is left out")
        .doesNotContain("error");
    assertThat(
            Run.of(folder.toString(), "-e", "assert empty(each(Order where total < 0))").error(3))
        .contains("assertion undecided");
  }

  @Test
  void aFailedAssertionQuotesNoSecretInJUnitXml() throws IOException {
    Path xml = folder.resolve("out.xml");

    Run.of(
            NosyProgram.dump(),
            Run.SAMPLE,
            "--junit",
            xml.toString(),
            "-e",
            "assert empty(each(strings() where length = 12))")
        .error(1);

    assertThat(xml).content().contains("<failure").doesNotContain(NosyProgram.SECRET);
  }

  @Test
  void oneDumpIsAFleetOfOneAndAReportStillTakesOne() {
    assertThat(
            Run.onSample("-e", "select count(*) n from each(MainActivity)", "--format", "jsonl")
                .output())
        .isEqualTo("{\"n\":1}\n");
    assertThat(Run.of(folder.toString(), "--report", folder.resolve("r.html").toString()).error(2))
        .contains("takes one dump, not 2");
  }

  @Test
  void aDumpComesFromStandardInputPlainOrCompressed() throws IOException {
    byte[] plain = Files.readAllBytes(Path.of(Run.SAMPLE));
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream gzip = new GZIPOutputStream(packed)) {
      gzip.write(plain);
    }
    String expected = Run.onSample("-e", "leaks()").output();
    Path kept = folder.resolve("kept.hprof");

    assertThat(piping(plain, "-", "-e", "leaks()", "--save", kept.toString()).output())
        .isEqualTo(expected);
    assertThat(kept).hasBinaryContent(plain);
    assertThat(piping(packed.toByteArray(), "-", "-e", "leaks()").output()).isEqualTo(expected);
    assertThat(
            piping(Arrays.copyOf(plain, 90_000), "-", "-e", "assert empty(Order where total < 0)")
                .error(3))
        .contains("damaged");
  }

  @Test
  void aScriptThatCallsEachRunsOnce() throws IOException {
    Path script =
        Files.writeString(
            folder.resolve("count.js"),
            "let n = heap.query('each(Order where big)'); print('ran');");

    assertThat(
            Run.of(
                    folder.toString(),
                    "-e",
                    "define big on Order = total > 9900",
                    "-f",
                    script.toString())
                .output())
        .isEqualTo("ran\n");
  }

  @Test
  void aDumpOnStandardInputCanBeRedactedButNotAsZstd() throws IOException {
    String copy = folder.resolve("copy.hprof.gz").toString();

    piping(Files.readAllBytes(Path.of(Run.SAMPLE)), "redact", "-", copy).output();

    assertThat(Run.of(copy, "-e", "leaks()").output()).contains("Analytics.lastScreen");
    assertThat(Run.of("redact", Run.SAMPLE, folder.resolve("copy.hprof.zst").toString()).error(2))
        .contains("plain or with gzip");
  }

  @Test
  void wrongUsesOfStandardInputAreNamed() {
    byte[] message = "cat: no such file\n".getBytes(UTF_8);

    assertThat(piping(new byte[0], "-", "-e", "leaks()").error(3))
        .contains("standard input is empty");
    assertThat(piping(message, "-", "-e", "leaks()").error(3)).contains("not a heap dump");
    assertThat(piping(message, "-").error(2)).contains("must come from -e or -f");
    assertThat(piping(message, "-", "-f", "-").error(2))
        .contains("both the dump and the statements");
  }

  private List<String> csv(String statements) {
    return Run.of(folder.toString(), "-e", statements, "--format", "csv")
        .output()
        .replace(folder + "/", "")
        .lines()
        .filter(line -> !line.isEmpty())
        .toList();
  }

  private static Run piping(byte[] input, String... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int code = Main.run(List.of(arguments), new ByteArrayInputStream(input), out, err);
    return new Run(code, out.toString(UTF_8), err.toString(UTF_8));
  }
}
