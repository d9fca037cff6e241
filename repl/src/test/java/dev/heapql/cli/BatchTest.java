package dev.heapql.cli;

import static dev.heapql.cli.Run.SAMPLE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.cli.run.Terminals;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.Element;

class BatchTest {
  private static final String JNI_LEAK =
      "paths from roots(JNI_GLOBAL) to instances(Activity where destroyed)";
  static final String ENDLESS =
      "select count(*) from objects() a, objects() b, objects() c where (a.@address ^ b.@address ^ c.@address) = 1";

  @TempDir Path folder;

  @Test
  void showsAPathAsALeakTrace() {
    assertThat(Run.onSample("-e", JNI_LEAK).output())
        .containsSubsequence(
            "┬ JNI global", "DecodeCallback", "this$0", "╰→ com.example.shop.ScannerActivity@0x");
  }

  @Test
  void theReadmeShowsTheWholeOutputOfItsFirstQuery() throws Exception {
    Run run = Run.onSample("-e", JNI_LEAK);
    String shown = "-e '" + JNI_LEAK + "'\n```\n\n```text\n" + run.output() + run.err() + "```";

    assertThat(Files.readString(Path.of("../README.md"))).containsIgnoringNewLines(shown);
  }

  @Test
  void givesAPathToProgramsAsTextOrStructure() {
    assertThat(Run.onSample("-e", JNI_LEAK, "--format", "csv").output().lines())
        .hasSize(2)
        .last()
        .asString()
        .containsSubsequence("JNI global → ", "this$0 → com.example.shop.ScannerActivity@0x");
    assertThat(Run.onSample("-e", JNI_LEAK, "--format", "jsonl").output())
        .containsSubsequence(
            "\"steps\":{\"origin\":\"JNI global\"",
            "\"class\":\"com.example.shop.ScannerActivity\"");
  }

  @Test
  void drawsWhatPathsShareOnce() {
    String graph = Run.onSample("-e", "paths to instances(Customer)", "--format", "dot").output();

    assertThat(graph)
        .startsWith("digraph heap {")
        .containsOnlyOnce("label=\"com.example.shop.OrderRepository@");
    assertThat(graph.lines().filter(line -> line.contains("fillcolor"))).hasSizeGreaterThan(1);
    assertThat(Run.onSample("-e", "select 1", "--format", "dot").error(2)).contains("paths");
  }

  @Test
  void runsQueriesAndFilesInOrderInOneSession() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("my query.HEAPQL"), "\uFEFF-- two\r\n\r\nlet b = a + 1;\r\n");

    Run run =
        Run.of(
            "-e", "let a = 1", "-f", file.toString(), "-e", "-- last\nselect b x", "--format=csv");

    assertThat(run.output()).isEqualTo("x\n2\n");
  }

  @Test
  void anUndecidedAssertionEndsTheRunWithCodeThreeOnceTheRestHaveRun() {
    Run run =
        Run.onSample(
            "-e",
            "assert empty(Order where customer = 'Ada') 'no orders'; assert false 'the next'");

    assertThat(run.error(3))
        .containsSubsequence(
            "assertion undecided: no orders",
            "doubt: 'customer = 'Ada''",
            "assertion failed: the next");
  }

  @Test
  void aQueryThatIsInDoubtStillGivesItsRows() {
    Run run = Run.onSample("-e", "select count(*) n from Activity", "--format", "csv");

    assertThat(run.output()).isEqualToNormalizingNewlines("n\n0\n");
    assertThat(run.err()).startsWith("doubt: only subclasses");
  }

  @Test
  void refusesToRunNothing() throws IOException {
    Path empty = Files.createFile(folder.resolve("gate.heapql"));

    assertThat(Run.onSample("-f", empty.toString()).error(2))
        .contains("gate.heapql has no statements");
    assertThat(Run.onSample().error(2)).contains("the input has no statements");
  }

  @Test
  void runsPipedInput() {
    Run run =
        Run.with(
            "select 1 a; select 2 b",
            Terminals.NONE,
            Map.of(),
            SAMPLE,
            "--format",
            "jsonl",
            "--timing");

    assertThat(run.output()).isEqualTo("{\"a\":1}\n{\"b\":2}\n");
    assertThat(run.err()).matches("(time: \\d+ ms\n){2}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          12        | 12
          -1.5      | -1.5
          2KB       | 2048
          true      | true
          "12"      | "12"
          007       | "007"
          1.2.3     | "1.2.3"
          a=b       | "a=b"
          x; select | "x; select"
          """)
  void typesAParameterAsAQueryWould(String given, String json) {
    assertThat(Run.of("-e", "select $p p", "--param", "p=" + given, "--format", "jsonl").output())
        .isEqualTo("{\"p\":" + json + "}\n");
  }

  @Test
  void goesOnAfterAFailedAssertionAndEndsWithOne() {
    Run run =
        Run.onSample("-e", "assert empty(instances(ScannerActivity)) 'it leaked'; select 42 later");

    assertThat(run.error(1)).contains("assertion failed: it leaked");
    assertThat(run.out()).containsSubsequence("ScannerActivity", "later", "42");
  }

  @Test
  void stopsAtAnErrorAndNamesItsFileAndLine() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("q.heapql"), "select 1 first;\ninstances(Custmer);\nselect 2 last");

    Run run = Run.onSample("-f", file.toString());

    assertThat(run.error(2)).contains("error: " + file + ":2:11: ", "^^^^^^^", "Customer");
    assertThat(run.out()).contains("first").doesNotContain("last");
  }

  @Test
  void makesOneTableOfSeveralDumpsAndOutlivesABadOne() throws IOException {
    Path copy = Files.copy(Path.of(SAMPLE), folder.resolve("copy.hprof"));
    Path bad = Files.writeString(folder.resolve("bad.hprof"), "not a dump");

    Run run =
        Run.of(
            SAMPLE,
            bad.toString(),
            copy.toString(),
            "--format",
            "csv",
            "-e",
            "select count(*) n from MainActivity; select 2 m");

    assertThat(run.error(3).lines()).singleElement().asString().contains("bad.hprof");
    assertThat(run.out().lines())
        .containsExactly(
            "dump,n", SAMPLE + ",1", copy + ",1", "", "dump,m", SAMPLE + ",2", copy + ",2");
  }

  @Test
  void writesAssertionsAndErrorsAsJUnitXml() throws Exception {
    Path report = folder.resolve("reports/heap.xml");

    Run.onSample(
            "--junit",
            report.toString(),
            "-e",
            "assert true 'fine'; assert false '<b> \\u001b'; instances(Nothing)")
        .error(2);

    Element suites =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(report.toFile())
            .getDocumentElement();
    assertThat(Stream.of("tests", "failures", "errors").map(suites::getAttribute))
        .containsExactly("3", "1", "1");
    assertThat(((Element) suites.getElementsByTagName("failure").item(0)).getAttribute("message"))
        .isEqualTo("<b> \\u001b");
  }

  @Test
  void neverWritesAReportOverADump() throws IOException {
    Path dump = Files.copy(Path.of(SAMPLE), folder.resolve("app.hprof"));

    assertThat(Run.of("--junit", dump.toString(), "-e", "select 1").error(2))
        .contains("would overwrite");
    assertThat(dump).hasSameBinaryContentAs(Path.of(SAMPLE));
  }

  @Test
  void stopsAStatementThatRunsOutOfTime() {
    assertThat(Run.onSample("--timeout", "200ms", "-e", ENDLESS).error(2))
        .isEqualTo("error: timed out after 200 ms\n");
  }

  @Test
  void endsQuietlyWhenThePipeClosesButPassesNoAssertionUnseen() {
    String endlessRows =
        "select a.@address, b.@address, c.@address from objects() a, objects() b, objects() c";

    assertThat(runIntoFailing("Broken pipe", endlessRows)).isEqualTo(new Run(0, "", ""));
    assertThat(runIntoFailing("Broken pipe", endlessRows + "; assert false"))
        .isEqualTo(new Run(141, "", ""));
    assertThat(runIntoFailing("No space left on device", "select 1").error(3))
        .contains("No space left");
  }

  private static Run runIntoFailing(String reason, String query) {
    OutputStream failing =
        new ByteArrayOutputStream() {
          @Override
          public void flush() throws IOException {
            throw new IOException(reason);
          }
        };
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int code = Main.run(List.of(SAMPLE, "-e", query), InputStream.nullInputStream(), failing, err);
    return new Run(code, "", err.toString(StandardCharsets.UTF_8));
  }

  @Test
  void coloursOnlyATerminalThatWantsIt() {
    Terminals terminal = new Terminals(false, true, true, 80);
    String[] arguments = {SAMPLE, "-e", JNI_LEAK};

    assertThat(Run.with("", terminal, Map.of("TERM", "xterm"), arguments).output())
        .contains("\033[");
    assertThat(Run.with("", terminal, Map.of("TERM", "xterm", "NO_COLOR", "1"), arguments).output())
        .doesNotContain("\033");
    assertThat(Run.with("", Terminals.NONE, Map.of("TERM", "xterm"), arguments).output())
        .doesNotContain("\033");
  }

  @Test
  void listsAndClearsTheCache() {
    String cache = "--cache-dir=" + folder.resolve("cache");
    Run.onSample(cache, "-e", "dominators() limit 1").output();

    assertThat(Run.of("cache", cache, "--format", "csv").output())
        .startsWith("dump,bytes,last_used\n")
        .contains("sample.hprof");
    assertThat(Run.of("cache", "clear", cache).error(0)).contains("Removed the indexes of 1 dump");
    assertThat(Run.of("cache", "list", cache).output()).doesNotContain("sample.hprof");
  }

  @Test
  void passesTheWayOfReadingOnToTheEngine() {
    String count = "select count(*) n from objects()";

    assertThat(number("--unreachable", count)).isGreaterThan(number("--threads=1", count));
    assertThat(Run.onSample("--snapshot=2", "-e", count).err()).contains("snapshot");
  }

  private static long number(String flag, String query) {
    return Long.parseLong(
        Run.onSample(flag, "--format=csv", "-e", query).output().lines().toList().get(1));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          --formt csv                 | 2 | Did you mean '--format'?
          --format xml -e 1           | 2 | there is no format 'xml'
          -e                          | 2 | -e needs a value
          --threads many -e 1         | 2 | --threads takes a whole number
          --threads 0 -e 1            | 2 | at least 1
          --header-bytes 9 -e 1       | 2 | 8, 12 or 16
          --timeout soon -e 1         | 2 | not a duration
          --timeout 5MB -e 1          | 2 | not a duration
          --param x -e 1              | 2 | name=value
          --pid 1 --adb app -e 1      | 2 | not both
          --save a.hprof -e 1         | 2 | needs --pid or --adb
          --baseline-mapping m -e 1   | 2 | needs --baseline
          cache purge                 | 2 | list or clear
          completion csh              | 2 | bash, zsh or fish
          --timing                    | 2 | no dump and no query
          -e :tree                    | 2 | only at the prompt
          pom.xml leaks()             | 2 | put -e before it
          missing(1).hprof -e 1       | 3 | no such file
          missing.hprof -e 1          | 3 | missing.hprof
          pom.xml -e 1                | 3 | pom.xml
          -f missing.heapql           | 3 | no such file
          -f ../examples/sample.hprof | 3 | not UTF-8
          """)
  void namesTheCauseOfAWrongCall(String arguments, int code, String message) {
    Run run = Run.of(arguments.split(" ", -1));

    assertThat(run.error(code)).startsWith("error: ").contains(message);
    assertThat(run.out()).isEmpty();
  }

  @Test
  void documentsEveryFlagEverywhere() throws IOException {
    String help = Run.of("--help").output();
    String manual = Files.readString(Path.of("../docs/batch.md"));

    assertThat(help.lines()).allMatch(line -> line.length() <= 80);
    assertThat(Run.of("--version").output()).matches("heapql \\d+\\.\\d+\\.\\d+.*\n");
    for (Flag flag : Flag.values()) {
      assertThat(List.of(help, manual))
          .allSatisfy(text -> assertThat(text).contains(flag.toString()));
    }
    for (String shell : List.of("bash", "zsh", "fish")) {
      assertThat(Run.of("completion", shell).output()).contains("baseline-mapping", "jsonl");
    }
  }
}
