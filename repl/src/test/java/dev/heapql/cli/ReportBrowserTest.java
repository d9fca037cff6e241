package dev.heapql.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Clicks through reports in Chromium. It needs {@code chromedriver} on the PATH. */
@Tag("browser")
class ReportBrowserTest {

  private static final String VISIBLE_CLASSES = "#histogram tbody tr:not([hidden], .folded)";
  private static final String BACKGROUND = "getComputedStyle(document.body).backgroundColor";

  @TempDir static Path folder;

  private static Browser browser;
  private static Path sample;

  @BeforeAll
  static void start() throws IOException {
    sample = folder.resolve("sample.html");
    Run.onSample("--report", sample.toString(), "--gclog", "../examples/logcat.txt").output();
    browser = new Browser(/* awaitsPages= */ true);
  }

  @AfterAll
  static void stop() {
    browser.close();
  }

  @BeforeEach
  void openTheSample() {
    browser.emulate(1300, "light");
    browser.open(sample);
  }

  @AfterEach
  void nothingWentWrongOrWasLoaded() {
    assertThat(browser.console()).isEqualTo("{\"value\":[]}");
    assertThat(browser.evaluate("performance.getEntriesByType('resource').length")).isEqualTo("0");
  }

  @Test
  void aFindingLeadsToItsSectionAndTracesUnfold() {
    browser.click(".findings a[href='#leaks']");
    assertThat(browser.evaluate("location.hash")).isEqualTo("#leaks");
    assertThat(browser.count("#leaks .suspect")).isPositive();

    int open = browser.count("#suspects details[open]");
    browser.click("#suspects details:not([open]) summary");
    assertThat(browser.count("#suspects details[open]")).isEqualTo(open + 1);
  }

  @Test
  void theTreeZoomsInAndOut() {
    browser.click(".box[aria-label^='ShopApplication']");
    browser.click(".box[aria-label^='OrderRepository']");
    assertThat(browser.text(".crumbs"))
        .isEqualTo("Reachable heap › ShopApplication › OrderRepository");
    assertThat(browser.text(".box")).startsWith("OrderRepository");
    assertThat(browser.evaluate("document.querySelector('.box').offsetWidth"))
        .isEqualTo(browser.evaluate("document.querySelector('.boxes').offsetWidth"));

    browser.type(".box", Browser.ESCAPE);
    assertThat(browser.text(".crumbs")).endsWith("ShopApplication");
    browser.click(".crumbs button");
    browser.click(".branches button");
    assertThat(browser.text(".crumbs")).isEqualTo("Reachable heap › class Analytics");
  }

  @Test
  void tablesUnfoldSortAndFilter() {
    int atFirst = browser.count(VISIBLE_CLASSES);
    browser.click("#histogram .tools button");
    assertThat(browser.count(VISIBLE_CLASSES))
        .isGreaterThan(atFirst)
        .isEqualTo(browser.count("#histogram tbody tr"));

    browser.click("#histogram th:nth-child(2) button");
    assertThat(browser.text(VISIBLE_CLASSES)).startsWith("java.lang.String");

    browser.type("#histogram input", "lineitem");
    assertThat(browser.count(VISIBLE_CLASSES)).isOne();
    assertThat(browser.text(VISIBLE_CLASSES)).startsWith("com.example.shop.LineItem");
  }

  @Test
  void theTreeIsOneTabStopAndTakesTheArrowKeys() {
    assertThat(browser.count(".box[tabindex='0'], .branches [tabindex='0']")).isEqualTo(2);
    assertThat(browser.count("button.box:not([tabindex]), .branches button:not([tabindex])"))
        .isZero();

    browser.tabTo(".box");
    browser.press(Browser.DOWN + Browser.RIGHT);
    String second = browser.text(".branches button:nth-child(2) .name");
    assertThat(browser.text(".about .name")).isEqualTo(second);
    browser.press(Browser.ENTER);
    assertThat(second).endsWith(browser.text(".crumbs button:last-child").replace("class ", ""));
  }

  @Test
  void aFilterIgnoresSpacesKeepsToACellAndSaysWhenNothingMatches() {
    browser.type("#histogram input", " lineitem");
    assertThat(browser.count(VISIBLE_CLASSES)).isOne();

    browser.type("#histogram input", browser.text(VISIBLE_CLASSES + " .number"));
    assertThat(browser.count(VISIBLE_CLASSES)).isZero();
    assertThat(browser.text("#histogram .status")).startsWith("None of ");
  }

  @Test
  void stacksFitAnyScreenAndSortByTheirDepth() throws IOException {
    browser.open(serverReport());
    browser.click("#threads th:last-child button");
    List<Integer> depths =
        Stream.of(
                browser
                    .evaluate(
                        "[...document.querySelectorAll('#threads .record > :first-child > :last-child')].map(cell => cell.textContent)")
                    .split(",", -1))
            .map(Integer::valueOf)
            .toList();
    assertThat(depths)
        .isSortedAccordingTo(Comparator.reverseOrder())
        .anyMatch(depth -> depth > 9)
        .anyMatch(depth -> depth > 1 && depth < 10);

    browser.click("#threads summary");
    for (int width : List.of(1280, 360)) {
      browser.emulate(width, "light");
      assertThat(
              browser.holds(
                  "[...document.querySelector('#threads .stack').children].every(frame => frame.offsetHeight > 0 && frame.scrollWidth <= frame.clientWidth && frame.getBoundingClientRect().right <= innerWidth)"))
          .as("at %d px", width)
          .isTrue();
    }
  }

  /** It needs Poppler's {@code pdftotext}. */
  @Test
  void thePrintedPageHasWhatTheScreenFoldsAway() throws IOException {
    browser.open(serverReport());
    String lateClass = browser.text("#histogram tbody tr:nth-child(40) .name");
    Path pdf = Files.write(folder.resolve("report.pdf"), browser.print());
    Process reader = new ProcessBuilder("pdftotext", "-raw", pdf.toString(), "-").start();
    String printed =
        new String(reader.getInputStream().readAllBytes(), UTF_8).replaceAll("\\s", "");

    assertThat(printed)
        .contains(
            lateClass.replaceFirst(".*\\.", ""),
            "AuditedServer.receive(AuditedServer.java:",
            "Reference$ReferenceHandler.run(");
    assertThat(browser.count("#threads details[open]")).isZero();
  }

  private static Path serverReport() throws IOException {
    Path page = folder.resolve("server.html");
    if (!Files.exists(page)) {
      Run.of(AuditedServer.dump(), "--report", page.toString()).output();
    }
    return page;
  }

  @Test
  void followsTheThemeAndFitsAPhone() {
    String light = browser.evaluate(BACKGROUND);
    browser.emulate(360, "dark");
    assertThat(browser.evaluate(BACKGROUND)).isNotEqualTo(light);
    assertThat(browser.evaluate("document.documentElement.scrollWidth <= innerWidth"))
        .isEqualTo("true");

    browser.click("nav .theme");
    assertThat(browser.evaluate(BACKGROUND)).isEqualTo(light);
  }

  @Test
  void markupInNamesStaysText() throws IOException {
    Path page = folder.resolve("nosy.html");
    Run.of(
            NosyProgram.dump(),
            "-e",
            NosyProgram.LIFECYCLE,
            "--report",
            page.toString(),
            "--report-strings")
        .output();
    browser.open(page);
    browser.click(".box[aria-label^='script><img>']");

    assertThat(browser.text("#threads")).contains(NosyProgram.THREAD);
    // A dump writes the dots of a class's name as slashes.
    assertThat(browser.text(".about")).contains(NosyProgram.CLASS.replace('/', '.'));
    assertThat(browser.count("img")).isZero();
    assertThat(browser.count("script")).isOne();
    assertThat(browser.evaluate("document.title")).isEqualTo("nosy.hprof · HeapQL report");
  }
}
