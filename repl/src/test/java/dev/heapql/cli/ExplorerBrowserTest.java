package dev.heapql.cli;

import static dev.heapql.cli.Browser.DOWN;
import static dev.heapql.cli.Browser.ENTER;
import static dev.heapql.cli.Browser.ESCAPE;
import static dev.heapql.cli.Browser.TAB;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Works through incidents in the explorer, in Chromium. It needs {@code chromedriver} on the PATH.
 */
@Tag("browser")
class ExplorerBrowserTest {
  private static final String ENDLESS =
      "select count(*) from objects a, objects b, objects c, objects d where a.@address + b.@address + c.@address < d.@address";

  private static Browser browser;
  private static ServedDump server;
  private static ServedDump app;

  private boolean usesKeyboard;

  @BeforeAll
  static void start() throws IOException {
    server =
        new ServedDump(
            AuditedServer.dump(), "--baseline", AuditedServer.earlier(AuditedServer.dump()));
    app = new ServedDump(Run.SAMPLE);
    browser = new Browser(/* awaitsPages= */ false);
  }

  @AfterAll
  static void stop() {
    browser.close();
    server.close();
    app.close();
  }

  @BeforeEach
  void useAWideScreen() {
    browser.emulate(1300, "light");
  }

  @AfterEach
  void nothingWentWrong() {
    assertThat(browser.console()).isEqualTo("{\"value\":[]}");
  }

  @ParameterizedTest
  @CsvSource({"1300, light, false", "360, dark, true"})
  void aServersFindingLeadsToTheFieldAndTheLine(int width, String theme, boolean keyboard) {
    begin(server, width, theme, keyboard);
    assertThat(browser.text(".card h3")).isEqualTo("AuditedServer$AuditTrail.uploads");

    follow(".card .subject a");
    follow("#path li:nth-last-child(3) a");
    follow("#fields tbody a");
    assertThat(browser.text("#elements")).contains("200 elements", "Upload[path=/files/1,");
    assertThat(browser.text("#path")).contains("AuditTrail.uploads");
    follow("#referrers a.action");
    assertThat(browser.text(".tiles")).contains("Freed19.");

    follow("nav a[href='./threads']");
    navigate(() -> browser.type(".tools input", "upload" + ENTER));
    follow("tbody a");
    assertThat(browser.text("#stack li:has(strong) + li:has(strong)"))
        .contains("AuditedServer.receive", "AuditedServer.java:", "/files/200");

    follow("nav a[href='./growth']");
    assertThat(browser.text("tbody tr")).contains("Upload.body", "+19.");
  }

  @ParameterizedTest
  @CsvSource({"1300, dark, true", "360, light, false"})
  void anAndroidLeakLeadsToItsPictureAndBackAgain(int width, String theme, boolean keyboard) {
    begin(app, width, theme, keyboard);
    follow("nav a[href='./leaks']");
    assertThat(browser.text(".suspect")).contains("static Analytics.lastScreen");

    follow(".trace li:last-child a");
    assertThat(browser.text("#about h2")).contains("ProductActivity");
    assertThat(browser.text("#fields")).contains("mDestroyedtrue");
    follow("#fields tbody a");
    assertThat(browser.text("#about h2")).contains("Bitmap");

    navigate(browser::back);
    assertThat(browser.text("#about h2")).contains("ProductActivity");
    follow("nav a[href='./bitmaps']");
    browser.evaluate("document.querySelector('.gallery figure:last-child').scrollIntoView()");
    browser.await("[...document.images].some(image => image.naturalWidth > 0)");
  }

  @Test
  void theMapZoomsWithAUrlForEachStepAndLeadsToObjects() {
    load(app, "map");
    browser.click(".box[aria-label^='OrderRepository']");
    String zoomed = browser.evaluate("location.href");
    browser.back();
    browser.await("document.querySelector('.crumbs').textContent === 'Reachable heap'");

    load(app, "histogram");
    load(app, zoomed);
    assertThat(browser.text(".crumbs")).endsWith("OrderRepository");
    follow(".about a");
    assertThat(browser.text("#about h2")).contains("OrderRepository");
  }

  @Test
  void theHistogramLeadsToPagesOfInstances() {
    load(app, "histogram");
    follow("a[href$='class=java.lang.String']");
    follow("a[rel=next]");
    assertThat(browser.text(".pager")).startsWith("Rows 101 to 200");
    follow("th:nth-child(2) a");
    assertThat(browser.text("th[aria-sort=descending]")).isEqualTo("Retained");
  }

  @Test
  void theQueryBoxCompletesAndSelectsWhatIsWrong() {
    load(app, "./");
    browser.press("/select totl from LineIt");
    browser.await(
        "document.querySelector('.choices:not([hidden]) li')?.textContent.startsWith('LineItem')");
    browser.press(DOWN + TAB);
    navigate(() -> browser.press(ENTER));
    assertThat(browser.text(".damage")).contains("select totl from LineItem", "^^^^");

    // The wrong name is selected, so what is typed replaces it.
    navigate(() -> browser.press("product " + ENTER));
    assertThat(browser.count("tbody a[href^='./object']"))
        .isEqualTo(browser.count("tbody tr"))
        .isPositive();
    assertThat(browser.count(".export a")).isPositive();
  }

  @Test
  void aQueryIsCancelledByItsButtonOrByEscape() {
    for (Runnable cancel :
        List.<Runnable>of(() -> browser.click(".cancel"), () -> browser.press(ESCAPE))) {
      load(app, "./");
      browser.open(app.root.resolve(ServedDump.queryLink(ENDLESS)));
      browser.awaitElement(".waiting + .waiting");
      assertThat(
              browser.evaluate(
                  "[...document.querySelectorAll('.waiting')].filter(line => line.offsetParent).length"))
          .isEqualTo("1");
      cancel.run();
      browser.awaitElement(".cancelled");
      assertThat(
              browser.holds(
                  "[...document.querySelectorAll('.waiting')].every(line => !line.offsetParent)"))
          .isTrue();
    }
  }

  @Test
  void theThemeFollowsTheSystemUntilItIsSwitchedAndThenStays() {
    String background = "getComputedStyle(document.body).backgroundColor";
    load(server, "./");
    String light = browser.evaluate(background);
    browser.emulate(1300, "dark");
    assertThat(browser.evaluate(background)).isNotEqualTo(light);

    browser.click(".theme");
    follow("nav a[href='./leaks']");
    assertThat(browser.evaluate(background)).isEqualTo(light);
    browser.evaluate("sessionStorage.clear()");
  }

  @Test
  void markupFromTheDumpOrTheUrlStaysText() throws IOException {
    String markup = NosyProgram.CLASS.replace('/', '.');
    try (ServedDump nosy = new ServedDump(NosyProgram.dump())) {
      assertIsText(nosy, "threads", NosyProgram.THREAD);
      assertIsText(nosy, "map", "script><img>");
      assertIsText(nosy, "histogram?filter=script%3E%3C", markup);
      follow("tbody a");
      follow("tbody a");
      assertThat(browser.text("#about h2")).contains(markup);
      assertIsText(
          nosy,
          ServedDump.queryLink("select name, '</textarea><img>' from threads()"),
          "</textarea><img>");
    }
  }

  private void assertIsText(ServedDump dump, String link, String text) {
    load(dump, link);
    assertThat(browser.text("#result")).contains(text);
    assertThat(browser.count("img")).isZero();
    assertThat(browser.evaluate("document.title")).endsWith("nosy.hprof · HeapQL");
  }

  private void begin(ServedDump dump, int width, String theme, boolean keyboard) {
    usesKeyboard = keyboard;
    browser.emulate(width, theme);
    load(dump, "./");
  }

  private void load(ServedDump dump, String link) {
    navigate(() -> browser.open(dump.root.resolve(link)));
  }

  private void follow(String selector) {
    if (usesKeyboard) {
      browser.tabTo(selector);
    }
    navigate(usesKeyboard ? () -> browser.press(ENTER) : () -> browser.click(selector));
  }

  /** Waits for the page that an action leads to, which must fit the screen. */
  private void navigate(Runnable action) {
    String before = browser.evaluate("performance.timeOrigin");
    action.run();
    browser.await(
        "performance.timeOrigin !== "
            + before
            + " && document.querySelector('footer') && document.readyState === 'complete'");
    assertThat(browser.holds("document.documentElement.scrollWidth <= innerWidth"))
        .as(browser.evaluate("location.href"))
        .isTrue();
  }
}
