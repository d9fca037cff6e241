package dev.heapql.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.NumberFormats;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
  private static final String LOG = Path.of(Run.SAMPLE).resolveSibling("logcat.txt").toString();

  @TempDir Path folder;

  @Test
  void hasEverySectionAndEachQueryRunsAsShown() throws IOException {
    String page = report(Run.SAMPLE, "--baseline", NosyProgram.dump(), "--gclog", LOG);

    assertThat(all("<section id=\"(\\w+)\"", page))
        .containsSubsequence(
            "summary",
            "suspects",
            "leaks",
            "growth",
            "gc",
            "tree",
            "histogram",
            "threads",
            "waste",
            "duplicates",
            "bitmaps");
    assertThat(page)
        .contains(
            "static Analytics.lastScreen",
            "review-upload",
            "+6.4 MB/min",
            "<polyline",
            "since nosy.hprof")
        .doesNotContain("class=\"damage\"", Path.of(Run.SAMPLE).getParent().toString());
    for (String section : all("(?s)<section (.*?)</section>", page)) {
      List<String> queries = all("<div class=\"query\"[^>]*><code>(.*?)</code>", section);
      assertThat(queries).isNotEmpty();
      for (String shown : queries) {
        String query =
            shown.replace("&quot;", "\"").replace("&gt;", ">").replace("logcat.txt", LOG);
        assertThat(Run.onSample("--baseline", Run.SAMPLE, "-e", query).output()).isNotEmpty();
      }
    }
  }

  @Test
  void showsNoSecretUnlessAsked() throws IOException {
    String[] arguments = {
      NosyProgram.dump(), "-e", NosyProgram.LIFECYCLE, "--baseline", Run.SAMPLE
    };

    assertThat(report(arguments))
        .contains("2 leaks", "static NosyProgram.SESSIONS[…]", "could be saved by sharing")
        .contains("GET …", "mail-worker-7 …", "Reference Handler")
        .doesNotContain(NosyProgram.SECRET, "4111111111111111", "db.password", "quotes the heap");
    assertThat(
            report(
                Stream.concat(Stream.of(arguments), Stream.of("--report-strings"))
                    .toArray(String[]::new)))
        .contains("quotes the heap", "4111111111111111", "db.password")
        .contains(
            "s3cret-key", "s3cret-property", "s3cret-duplicate", "s3cret-chars", "s3cret-url");
  }

  @Test
  void namesStayTextAndThePageLoadsNothing() throws IOException {
    String page = report(NosyProgram.dump(), "--report-strings");

    assertThat(page)
        .contains(
            "&lt;/script&gt;&lt;img src=x onerror=&quot;",
            "script&gt;&lt;img&gt;",
            "default-src 'none'")
        .containsOnlyOnce("</script>")
        .doesNotContain("<img", "unsafe-inline", "url(", "@import", "innerHTML");
    assertThat(all(" (?:href|src)=\"(.*?)\"", page))
        .isNotEmpty()
        .allMatch(link -> link.startsWith("#"));
  }

  @Test
  void theHeadlineOfDuplicatesCountsThemAll() throws IOException {
    String total =
        Run.of(NosyProgram.dump(), "-e", "select sum(bytes) from duplicates()", "--format", "csv")
            .output()
            .lines()
            .toList()
            .get(1);

    assertThat(report(NosyProgram.dump(), "--threads", "1"))
        .contains(
            NumberFormats.bytes(Double.parseDouble(total))
                + "</strong> <span>could be saved by sharing");
  }

  @Test
  void leaksThatAreUndecidedAreNotCalledNone() throws IOException {
    String rule = "define destroyed on java.lang.Thread = doubt('no telling', 'Ask again.')";

    assertThat(report(NosyProgram.dump(), "-e", rule))
        .containsSubsequence(
            "Not all could be decided.",
            "href=\"#leaks\"",
            "id=\"leaks\"",
            "Doubt: </strong>no telling",
            "Undecided: no leaks found")
        .doesNotContain("No destroyed or watched object");
  }

  @Test
  void aProgramWithoutLifecyclesIsNeitherClearedNorInDoubt() throws IOException {
    assertThat(report(NosyProgram.dump()))
        .contains("Not checked: no class in this dump has a lifecycle")
        .doesNotContain("Not all could be decided.", "No destroyed or watched object");
  }

  @Test
  void aDamagedDumpIsMarked() throws IOException {
    byte[] whole = Files.readAllBytes(Path.of(Run.SAMPLE));
    Path cut = Files.write(folder.resolve("cut.hprof"), Arrays.copyOf(whole, whole.length * 3 / 4));

    assertThat(report(cut.toString())).contains("This dump is damaged.", "id=\"histogram\"");
  }

  @Test
  void aLogAloneMakesAReport() throws IOException {
    assertThat(all("<section id=\"(\\w+)\"", report("--gclog", LOG))).containsExactly("gc");
    Path empty = Files.writeString(folder.resolve("empty.log"), "nothing\n");
    assertThat(report("--gclog", empty.toString()))
        .contains("empty.log holds no garbage collections")
        .doesNotContain(folder.toString());
  }

  @Test
  void aFailedAssertionStillLeavesAReport() {
    Path page = folder.resolve("new folder/out.html");

    Run.onSample("-e", "assert false", "--report", page.toString()).error(1);

    assertThat(page).content(UTF_8).endsWith("</html>\n");
  }

  @Test
  void neverOverwritesAnInputOrWhatIsNoPage() throws IOException {
    Path dump = Files.copy(Path.of(Run.SAMPLE), folder.resolve("dump.html"));
    Path link = Files.createSymbolicLink(folder.resolve("link.html"), dump);
    Path other = Files.copy(dump, folder.resolve("other.hprof"));

    assertThat(Run.of(dump.toString(), "--report", link.toString()).error(2)).contains("also uses");
    for (String flag : List.of("--baseline", "--gclog", "--mapping", "--junit")) {
      assertThat(Run.onSample(flag, dump.toString(), "--report", dump.toString()).error(2))
          .contains("also uses");
    }
    assertThat(Run.of("--report", other.toString(), Run.SAMPLE).error(2)).contains("not a report");
    assertThat(Run.onSample("--report", folder.toString()).error(2)).contains("not a report");
    assertThat(List.of(dump, other))
        .allSatisfy(file -> assertThat(file).hasSameBinaryContentAs(Path.of(Run.SAMPLE)));
  }

  @Test
  void aRunThatFailsLeavesTheOldReport() throws IOException {
    String old = report("--gclog", LOG);
    Path page = folder.resolve("out.html");

    assertThat(Run.onSample("--report", page.toString(), "--gclog", "absent.log").error(3))
        .contains("cannot read absent.log");
    assertThat(Run.of(NosyProgram.dump(), "--report", page.toString(), "--timeout", "1ms").error(2))
        .contains("timed out");

    assertThat(page).content(UTF_8).isEqualTo(old);
    assertThat(folder.toFile().list()).containsExactly("out.html");
  }

  @Test
  void wrongCallsAreNamed() {
    String page = folder.resolve("out.html").toString();

    assertThat(Run.onSample("--gclog", LOG).error(2)).contains("--gclog needs --report");
    assertThat(Run.of("--report", page).error(2)).contains("takes one dump, not 0");
    assertThat(Run.onSample("other.hprof", "--report", page).error(2))
        .contains("takes one dump, not 2");
  }

  private String report(String... arguments) throws IOException {
    Path page = folder.resolve("out.html");
    Run run =
        Run.of(
            Stream.concat(Stream.of(arguments), Stream.of("--report", page.toString()))
                .toArray(String[]::new));
    assertThat(run.output()).isEmpty();
    assertThat(run.err()).contains("Wrote " + page);
    return Files.readString(page);
  }

  private static List<String> all(String pattern, String text) {
    return Pattern.compile(pattern).matcher(text).results().map(match -> match.group(1)).toList();
  }
}
