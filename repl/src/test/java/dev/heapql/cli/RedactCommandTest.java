package dev.heapql.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.Heap;
import dev.heapql.cli.run.ExitCode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import shark.HeapField;
import shark.HeapGraph;

/** No planted secret gets into a redacted copy, a report or JUnit XML. */
class RedactCommandTest {
  private static final String ACCOUNTS = "instances(PlantedSecrets$Account)";

  private static String dump;
  private static String copy;

  @TempDir Path folder;

  @BeforeAll
  static void redact(@TempDir Path shared) throws IOException {
    dump = PlantedSecrets.dump();
    copy = shared.resolve("copy.hprof").toString();
    Run run = Run.of("redact", dump, copy);
    assertThat(run.output()).isEmpty();
    assertThat(run.err()).isEqualTo("Wrote " + copy + "\n");
  }

  @Test
  void theBytesOfTheCopyHaveNoSecret() throws IOException {
    assertThat(secretsIn(dump))
        .containsAll(PlantedSecrets.SECRETS)
        .contains("a cached hash", "a node's hash");

    assertThat(secretsIn(copy)).isEmpty();
  }

  @Test
  void reportsAndJUnitXmlHaveNone() throws IOException {
    for (String source : List.of(dump, copy)) {
      Path report = Files.createTempDirectory(folder, "run").resolve("report.html");
      Path xml = report.resolveSibling("junit.xml");
      Run.of(source, "--report", report.toString()).output();
      Run.of(
          source,
          "--junit",
          xml.toString(),
          "-e",
          "assert empty(select a, a.string, a.card, a.boxedInt, a.date, a.builder, json(a) from "
              + ACCOUNTS
              + " a); assert empty(threads()); assert empty(paths to "
              + ACCOUNTS
              + ")");

      assertThat(Files.readString(report)).contains("PlantedSecrets");
      assertThat(Files.readString(xml)).contains("<failure");
      for (Path file : List.of(report, xml)) {
        assertThat(Files.readString(file).replace(",", "")).doesNotContain(PlantedSecrets.SECRETS);
      }
    }
  }

  @Test
  void aQueryCannotTellARightGuess() {
    for (String guess :
        List.of(
            "string = '" + PlantedSecrets.PREFIX + "string'",
            "builder.text like '.*builder'",
            "card = " + PlantedSecrets.LONGS.get(0),
            "atomicLong = " + PlantedSecrets.LONGS.get(3),
            "boxedInt = " + PlantedSecrets.INTS.get(1),
            "bytes[0] = 122")) {
      String assertion = "assert empty(" + ACCOUNTS + " a where a." + guess + ")";

      Run.of(dump, "-e", assertion).error(ExitCode.ASSERTION_FAILED);
      assertThat(Run.of(copy, "-e", assertion).error(ExitCode.UNREADABLE_INPUT))
          .contains("this redacted copy lacks");
    }
  }

  @Test
  void harmlessNamesStay() {
    assertThat(
            Run.of(copy, "-e", "select name from threads(); select tier from " + ACCOUNTS).output())
        .contains("main", PlantedSecrets.THREAD + " …", "GET …", "GOLD");
  }

  @Test
  void sharkOpensTheCopyAndReadsItsNames() {
    try (Heap heap = Heap.open(Path.of(copy))) {
      HeapGraph graph = heap.sharkGraph();
      HeapField gold = graph.findClassByName(PlantedSecrets.Tier.class.getName()).get("GOLD");

      assertThat(
              gold.getValueAsInstance().get("java.lang.Enum", "name").getValue().readAsJavaString())
          .isEqualTo("GOLD");
    }
  }

  @Test
  void theFieldsThatARuleKeepsAreNamed() throws IOException {
    Path rules =
        Files.writeString(folder.resolve("r.heapql"), "define destroyed on Order = total > 9;");

    Run run =
        Run.of("redact", Run.SAMPLE, folder.resolve("out").toString(), "--rules", rules.toString());

    assertThat(run.output()).isEmpty();
    assertThat(run.err()).contains("as rules read them: com.example.shop.Order.total");
  }

  @Test
  @EnabledOnOs({OS.LINUX, OS.MAC})
  void noFileIsReplaced() throws IOException {
    Path in = Files.copy(Path.of(Run.SAMPLE), folder.resolve("in.hprof"));
    Path notes = Files.writeString(folder.resolve("notes.txt"), "mine");
    Path link = Files.createSymbolicLink(folder.resolve("link"), notes);

    for (Path out : List.of(in, notes, link, folder)) {
      assertThat(Run.of("redact", in.toString(), out.toString()).error(ExitCode.UNREADABLE_INPUT))
          .isEqualTo("error: cannot write " + out + ": a file is in the way\n");
    }
    assertThat(in).hasSameBinaryContentAs(Path.of(Run.SAMPLE));
    assertThat(notes).hasContent("mine");
  }

  @Test
  @EnabledOnOs({OS.LINUX, OS.MAC})
  void theCopyIsAsPrivateAsTheDump() throws IOException {
    Path in = Files.copy(Path.of(Run.SAMPLE), folder.resolve("in.hprof"));
    Files.setPosixFilePermissions(in, PosixFilePermissions.fromString("rw-------"));
    Path out = folder.resolve("out.hprof.gz");

    Run.of("redact", in.toString(), out.toString()).output();

    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(out)))
        .isEqualTo("rw-------");
  }

  @Test
  void badInputGetsOneMessageAndLeavesNoFile() throws IOException {
    String text = Files.writeString(folder.resolve("notes.txt"), "This is no dump.\n").toString();
    Path empty = Files.createDirectory(folder.resolve("out"));
    String out = empty.resolve("copy.hprof").toString();

    assertThat(Run.of("redact", dump).error(ExitCode.USAGE_ERROR)).contains("a name for its copy");
    assertThat(Run.of("redact", text, out).error(ExitCode.UNREADABLE_INPUT))
        .contains("a text file");
    assertThat(
            Run.of("redact", Run.SAMPLE, out, "--snapshot", "2").error(ExitCode.UNREADABLE_INPUT))
        .contains("has no snapshot 2");
    assertThat(empty).isEmptyDirectory();
  }

  private static List<String> secretsIn(String file) throws IOException {
    String bytes = Files.readString(Path.of(file), ISO_8859_1);
    List<String> found = new ArrayList<>();
    encodedSecrets()
        .forEach(
            (secret, encodings) -> {
              if (encodings.stream()
                  .anyMatch(each -> bytes.contains(new String(each, ISO_8859_1)))) {
                found.add(secret);
              }
            });
    return found;
  }

  /**
   * The ways in which each may be in a dump. A map's node has a hash code with its halves mixed.
   */
  private static Map<String, List<byte[]>> encodedSecrets() {
    Map<String, List<byte[]>> all = new LinkedHashMap<>();
    for (String text : PlantedSecrets.TEXTS) {

      all.put(text, Stream.of(ISO_8859_1, UTF_16BE, UTF_16LE).map(text::getBytes).toList());
    }
    int hash = (PlantedSecrets.PREFIX + "key").hashCode();
    all.put("a cached hash", List.of(bytesOf(hash)));
    all.put("a node's hash", List.of(bytesOf(hash ^ (hash >>> 16))));
    PlantedSecrets.INTS.forEach(number -> all.put("" + number, List.of(bytesOf(number))));
    PlantedSecrets.LONGS.forEach(number -> all.put("" + number, List.of(bytesOfLong(number))));
    PlantedSecrets.DOUBLES.forEach(
        number -> all.put("" + number, List.of(bytesOfLong(Double.doubleToLongBits(number)))));
    return all;
  }

  private static byte[] bytesOf(int number) {
    return ByteBuffer.allocate(Integer.BYTES).putInt(number).array();
  }

  private static byte[] bytesOfLong(long number) {
    return ByteBuffer.allocate(Long.BYTES).putLong(number).array();
  }
}
