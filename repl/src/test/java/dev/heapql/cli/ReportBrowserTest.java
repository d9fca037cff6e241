package dev.heapql.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.AnnotatedElementContext;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.io.TempDirFactory;

/** Clicks through reports in Chromium. It needs {@code chromedriver} on the PATH. */
@Tag("browser")
class ReportBrowserTest {
  private static final String ESCAPE = "\uE00C";
  private static final String VISIBLE_CLASSES = "#histogram tbody tr:not([hidden])";
  private static final String BACKGROUND = "getComputedStyle(document.body).backgroundColor";

  @TempDir(cleanup = CleanupMode.NEVER, factory = InTarget.class)
  static Path folder;

  private static Browser browser;
  private static Path sample;

  /** Chromium may still be letting go of its profile when the tests end, so Maven cleans it up. */
  static final class InTarget implements TempDirFactory {
    @Override
    public Path createTempDirectory(AnnotatedElementContext element, ExtensionContext context)
        throws IOException {
      return Files.createTempDirectory(Path.of("target").toAbsolutePath(), "browser");
    }
  }

  @BeforeAll
  static void start() throws IOException {
    sample = folder.resolve("sample.html");
    Run.onSample("--report", sample.toString(), "--gclog", "../examples/logcat.txt").output();
    browser = new Browser(folder.resolve("profile"));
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

    browser.type(".box", ESCAPE);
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
