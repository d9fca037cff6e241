package dev.heapql.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.NumberFormats;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the report says is true of the dump, and what it leaves out it says so. */
class ReportContentTest {
  @TempDir static Path folder;

  private static String crowded;

  @BeforeAll
  static void writeTheReport() throws IOException {
    crowded = report(CrowdedProgram.dump(), "-e", CrowdedProgram.LIFECYCLE);
  }

  @Test
  void eachClassThatLeaksThroughOneListHasItsOwnSize() {
    assertThat(text("leaks"))
        .contains("2 classes, through")
        .containsPattern("2 × \\S+Cart, 19.6 KB")
        .containsPattern("1 × \\S+Search, 19.6 KB");
  }

  @Test
  void aLeakWithASecondHolderHasItsTraceAndQuery() {
    String card =
        Markup.all("<article(.*?)</article>", Markup.section("leaks", crowded)).stream()
            .filter(each -> each.contains("holds it too"))
            .findFirst()
            .orElseThrow();

    assertThat(Markup.all("<details(.*?)</details>", card)).hasSize(2);
    assertThat(card)
        .contains(
            "static CrowdedProgram.lastScreen",
            "static CrowdedProgram.OTHERS[2]",
            "all paths to object(0x");
  }

  @Test
  void aClosedLoaderIsALeakWhereNothingHasALifecycle() throws IOException {
    assertThat(Markup.section("leaks", report(CrowdedProgram.dump())))
        .contains("static CrowdedProgram.PLUGINS[0]", "Not checked");
  }

  @Test
  void suspectsUnderOneFieldAreAddedUp() throws IOException {
    List<String> shares =
        Run.of(
                CrowdedProgram.dump(),
                "--format",
                "csv",
                "-e",
                "select share from suspects() where holder = 'CrowdedProgram.REGISTRY'")
            .output()
            .lines()
            .skip(1)
            .toList();
    String total = NumberFormats.percent(shares.stream().mapToDouble(Double::parseDouble).sum());

    assertThat(shares).hasSize(2);
    assertThat(Markup.textOf(crowded))
        .contains(total + " of the heap is held by CrowdedProgram.REGISTRY");
    assertThat(Markup.all("<h3.*?>(.*?)</h3>", Markup.section("suspects", crowded)))
        .doesNotHaveDuplicates();
    assertThat(text("suspects")).contains("ArrayList of 2 elements").doesNotContain("Bound it");
  }

  @Test
  void threadsThatAreCutAreCountedAndMainIsNotAmongThem() {
    assertThat(text("threads")).containsPattern("The page has the first 500 of 5\\d\\d threads");
    assertThat(Markup.all("<tbody class=\"record\"><tr>(.*?)</td>", crowded).get(0))
        .contains(">main<");
  }

  @Test
  void theJdksOwnImageIsNoDirectMemoryOfTheProgram() throws IOException {
    assertThat(Run.of(CrowdedProgram.dump(), "-e", "select holder from buffers()").output())
        .contains("BasicImageReader");
    assertThat(text("buffers")).startsWith("Direct buffers1.0 MB outside the heap");
  }

  @Test
  void aLoadersTwoSizesStandSideBySide() {
    assertThat(text("loaders")).contains("BytesRetained", "what the loader object retains alone");
  }

  @Test
  void theFastestClimbersHaveChartsAndTheOthersARow() throws IOException {
    StringBuilder log = new StringBuilder();
    for (int minute = 10; minute < 40; minute++) {
      for (int pid = 1; pid <= 6; pid++) {
        log.append(
            "01-05 10:%d:00.000  %d  %d I art     : Explicit concurrent mark sweep GC freed 100(1MB) AllocSpace objects, 0(0B) LOS objects, 20%% free, %dMB/900MB, paused 1ms total 20ms\n"
                .formatted(minute, pid, pid, 20 + pid * (minute - 9)));
      }
    }
    String page = report("--gclog", Files.writeString(folder.resolve("six.txt"), log).toString());

    assertThat(Markup.all("<h3>Process (\\d)", page)).containsExactly("6", "5", "4", "3");
    assertThat(Markup.textOf(page)).contains("The charts are of 4 of 6 runs");
  }

  @Test
  void aShortRunThatStartsLateHasThreeLabelsAndNoSizeThatItLacks() throws IOException {
    String collection = "[%s][info][gc] GC(%d) Pause Full (System.gc()) 90M->%dM(256M) 5.000ms\n";
    Path late =
        Files.writeString(
            folder.resolve("late.log"),
            collection.formatted("9000.100s", 0, 10) + collection.formatted("9000.900s", 1, 11));
    Path sizeless =
        Files.writeString(
            folder.resolve("sizeless.log"), "[1.000s][info][gc] GC(0) Pause Init Mark 0.500ms\n");

    assertThat(
            Markup.all(
                "<text class=\"(?:first|middle|last)\".*?>(.*?)<",
                report("--gclog", late.toString())))
        .hasSize(3)
        .doesNotHaveDuplicates();
    assertThat(Markup.textOf(report("--gclog", sizeless.toString()))).contains("FreedNot logged");
  }

  @Test
  void aCopiedCommandRepeatsTheQueryWithItsFlagsAndDefinitions() throws IOException {
    Path rules =
        Files.writeString(folder.resolve("my rules.heapql"), "define big on Order = total > 9000;");
    String page =
        report(
            Run.SAMPLE,
            "--rules",
            rules.toString(),
            "--unreachable",
            "-e",
            "let token = 'hunter2'; let least = 9990; define destroyed on Order = big and total > least and id != 'x'");
    String command = Markup.all("data-command=\"(.*?)\"", Markup.section("leaks", page)).get(0);

    assertThat(command)
        .startsWith(
            "heapql sample.hprof --rules 'my rules.heapql' --unreachable -e 'let least = 9990' -e 'define ");
    assertThat(page).doesNotContain("hunter2", folder.toString());
    Process shell =
        new ProcessBuilder("sh", "-c", "heapql() { printf '%s\\n' \"$@\"; }; " + command).start();
    String[] words =
        shell
            .inputReader(UTF_8)
            .lines()
            .map(
                word ->
                    word.replace("sample.hprof", Run.SAMPLE)
                        .replace("my rules.heapql", rules.toString()))
            .toArray(String[]::new);
    assertThat(Run.of(words).output()).contains("com.example.shop.Order");
  }

  @Test
  void withoutScriptsTheTreeHasItsSizes() {
    assertThat(text("tree")).contains("long[] 16.0 MB");
  }

  private static String text(String section) {
    return Markup.textOf(Markup.section(section, crowded));
  }

  private static String report(String... arguments) throws IOException {
    Path page = folder.resolve("out.html");
    Run.of(
            Stream.concat(Stream.of(arguments), Stream.of("--report", page.toString()))
                .toArray(String[]::new))
        .output();
    return Files.readString(page);
  }
}
