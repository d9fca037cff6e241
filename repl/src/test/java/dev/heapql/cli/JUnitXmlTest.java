package dev.heapql.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.cli.run.StdIo;
import dev.heapql.cli.run.Terminals;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

class JUnitXmlTest {
  @TempDir Path folder;
  private Path xml;

  @BeforeEach
  void leaveAPassingReport() {
    xml = folder.resolve("heap.xml");
    run(Run.SAMPLE, "-e", "assert true 'stale'").output();
  }

  @ParameterizedTest
  @CsvSource({
    "-f missing.heapql, cannot read missing.heapql",
    "--no-such-flag, there is no flag",
    "--timeout soon, soon",
    "--param nameless, --param takes",
    "--gclog a.log, --gclog needs --report",
    "--pid 1 --adb app, not both",
    "--threads none -e 1, --threads",
    "--mapping missing.map -e 1, missing.map",
    "-e, -e needs a value",
    "leaks(), put -e before it"
  })
  void aRunThatFailsEarlyTakesThePlaceOfThePassingReport(String flags, String problem)
      throws Exception {
    Stream<String> words = Stream.concat(Stream.of(Run.SAMPLE), Stream.of(flags.split(" ")));

    assertThat(run(words.toArray(String[]::new)).code()).isGreaterThan(1);

    assertThat(xml).content(UTF_8).doesNotContain("stale");
    assertThat(elements("error"))
        .singleElement()
        .extracting(Element::getTextContent)
        .asString()
        .contains(problem);
  }

  @Test
  void aReportThatIsAlsoNamedByAnotherFlagDoesNotStayPassing() throws Exception {
    assertThat(run(Run.SAMPLE, "--report", xml.toString()).error(2)).contains("also uses");

    assertThat(elements("error")).hasSize(1);
  }

  @Test
  void whileARunLastsItsReportSaysThatItDidNotFinish() {
    List<String> seen = new ArrayList<>();
    InputStream watching =
        new InputStream() {
          @Override
          public int read() throws IOException {
            seen.add(Files.readString(xml));
            return -1;
          }

          @Override
          public int read(byte[] buffer, int offset, int length) throws IOException {
            return read();
          }
        };

    run(watching, new ByteArrayOutputStream(), "-f", "-");

    assertThat(seen).first().asString().contains("errors=\"1\"", "did not finish");
  }

  @Test
  void checksThatAClosedPipeCutOffAreAnError() throws Exception {
    OutputStream closed =
        new OutputStream() {
          @Override
          public void write(int b) throws IOException {
            throw new IOException("Broken pipe");
          }
        };

    run(InputStream.nullInputStream(), closed, "-e", "assert true; select 1; assert false");

    assertThat(elements("error")).hasSize(1);
  }

  @Test
  void noTwoCasesHaveOneName() throws Exception {
    String gate = "assert true 'ok'; assert true 'ok (2)'; assert false 'ok'";
    run(Run.SAMPLE, "-e", gate).error(1);
    assertThat(caseNames()).containsExactly("ok", "ok (2)", "ok (3)");

    Path copy = Files.copy(Path.of(Run.SAMPLE), folder.resolve("copy.hprof"));
    run(Run.SAMPLE, copy.toString(), "-e", gate).error(1);
    assertThat(caseNames()).hasSize(6).doesNotHaveDuplicates().contains("ok [" + copy + "]");
  }

  @Test
  void anUndecidedAssertionIsAnErrorUnderItsOwnName() throws Exception {
    run(Run.SAMPLE, "-e", "assert empty(bitmaps() where copies > 9) 'few copies'; assert true 'on'")
        .error(3);

    assertThat(caseNames()).containsExactly("few copies", "on");
    assertThat(elements("error"))
        .singleElement()
        .extracting(Element::getTextContent)
        .asString()
        .contains("doubt: the dump lacks the pixels", "am dumpheap");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          assert empty(strings() where text like 's3cret-.*')                    | java.lang.String@0x
          assert empty(leaks())                                                  | static NosyProgram.SESSIONS[…]
          assert empty(select name from threads())                               | GET …
          assert empty(select title, card, shallow from NosyProgram$Screen)      | 32 B
          assert empty(select key, count(*) from entries(NosyProgram.SESSIONS) group by key) | hidden
          let all = select title.text t from NosyProgram$Screen; assert empty(all) | numbers from the heap are hidden
          let t = (select min(title.text) from NosyProgram$Screen); assert t = '' | hidden
          assert empty(properties() where name = 'db.password')                  | hidden
          assert empty(duplicates() limit 3)                                     | NosyProgram.SESSIONS
          """)
  void theWholeDumpDecidesButIsQuotedOnlyIfAsked(String gate, String kept) throws Exception {
    String[] arguments = {NosyProgram.dump(), "-e", NosyProgram.LIFECYCLE, "-e", gate};

    Run hidden = run(arguments);

    assertThat(hidden.code()).isPositive();
    String details = elements("testcase").get(0).getTextContent();
    assertThat(details).contains(kept);
    assertThat(Files.readString(xml).replace("s3cret-.*", ""))
        .doesNotContain(NosyProgram.SECRET, String.valueOf(NosyProgram.CARD));

    Run shown =
        run(
            Stream.concat(Stream.of(arguments), Stream.of("--report-strings"))
                .toArray(String[]::new));
    assertThat(shown.code()).isEqualTo(hidden.code());
    assertThat(elements("testcase").get(0).getTextContent()).contains(NosyProgram.SECRET);
  }

  @Test
  void anErrorIsQuotedOnlyIfTheViewGivesItToo() throws Exception {
    run(Run.SAMPLE, "-e", "instances(Activty)").error(2);
    assertThat(xml).content(UTF_8).contains("Activty", "Activity");

    run(NosyProgram.dump(), "-e", "select card * card from NosyProgram$Screen").error(2);
    assertThat(xml).content(UTF_8).contains("the statement on line 1 ended in an error");

    Path script =
        Files.writeString(
            folder.resolve("gate.js"),
            "throw new Error([...heap.query('select title.text t from NosyProgram$Screen')][0].t)");
    assertThat(run(NosyProgram.dump(), "-f", script.toString()).error(2))
        .contains(NosyProgram.SECRET);
    assertThat(xml)
        .content(UTF_8)
        .contains("the script ended in an error")
        .doesNotContain(NosyProgram.SECRET);
  }

  private Run run(String... arguments) {
    return Run.of(withReport(arguments));
  }

  private void run(InputStream in, OutputStream out, String... arguments) {
    OutputStream err = new ByteArrayOutputStream();
    Main.run(withReport(arguments), new StdIo(in, out, err, Terminals.NONE, Map.of()));
  }

  private String[] withReport(String... arguments) {
    return Stream.concat(Stream.of("--junit", xml.toString()), Stream.of(arguments))
        .toArray(String[]::new);
  }

  private List<String> caseNames() throws Exception {
    return elements("testcase").stream().map(element -> element.getAttribute("name")).toList();
  }

  private List<Element> elements(String tag) throws Exception {
    NodeList found =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(xml.toFile())
            .getElementsByTagName(tag);
    return IntStream.range(0, found.getLength()).mapToObj(i -> (Element) found.item(i)).toList();
  }
}
