package dev.heapql.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Headless Chromium, driven through the few WebDriver commands that the tests need. */
final class Browser implements AutoCloseable {
  private static final Pattern STARTED = Pattern.compile("started successfully on port (\\d+)");
  private static final String ELEMENT = "element-6066-11e4-a52e-4f735466cecf";
  private static final List<String> FLAGS =
      List.of(
          "--headless",
          "--disable-gpu",
          "--disable-quic",
          "--no-first-run",
          "--disable-background-networking",
          "--disable-component-update",
          "--disable-sync",
          "--window-size=1300,900");

  private static final int MOST_TAB_STOPS = 300;

  // WebDriver's codes for keys.
  static final String TAB = "\uE004";
  static final String ENTER = "\uE007";
  static final String ESCAPE = "\uE00C";
  static final String RIGHT = "\uE014";
  static final String DOWN = "\uE015";

  private final HttpClient http = HttpClient.newHttpClient();
  private final Process driver;
  private final String session;

  /**
   * Starts the {@code chromedriver} on the PATH, which finds its own browser.
   *
   * @param awaitsPages whether each command first waits until the page has loaded
   */
  Browser(boolean awaitsPages) throws IOException {
    // Chromium may still be letting go of its profile when the tests end, so Maven cleans it up.
    Path profile = Files.createTempDirectory(Path.of("target").toAbsolutePath(), "browser");
    driver = new ProcessBuilder("chromedriver", "--port=0").redirectErrorStream(true).start();
    try {
      String sessions = "http://127.0.0.1:" + port() + "/session";
      session =
          sessions + "/" + field("sessionId", post(sessions, capabilities(profile, awaitsPages)));
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  void open(Path page) {
    open(page.toUri());
  }

  void open(URI page) {
    command("/url", "{\"url\":%s}", page.toString());
  }

  void back() {
    command("/back", "{}");
  }

  /** Presses keys one after another, wherever the focus is. */
  void press(String keys) {
    List<String> actions =
        keys.chars()
            .mapToObj(
                key ->
                    "{\"type\":\"keyDown\",\"value\":%1$s},{\"type\":\"keyUp\",\"value\":%1$s}"
                        .formatted(quote(Character.toString(key))))
            .toList();
    post(
        session + "/actions",
        "{\"actions\":[{\"type\":\"key\",\"id\":\"keys\",\"actions\":" + actions + "}]}");
  }

  /** Presses Tab until the focus is on an element that matches. */
  void tabTo(String selector) {
    for (int i = 0; !holds("document.activeElement.matches(" + quote(selector) + ")"); i++) {
      assertThat(i).as("Tab presses before " + selector).isLessThan(MOST_TAB_STOPS);
      press(TAB);
    }
  }

  boolean holds(String condition) {
    return evaluate("Boolean(" + condition + ")").equals("true");
  }

  void await(String condition) {
    assertTimeoutPreemptively(
        Duration.ofMinutes(1),
        () -> {
          while (!holds(condition)) {
            Thread.sleep(20);
          }
        },
        condition);
  }

  void awaitElement(String selector) {
    await("document.querySelector(" + quote(selector) + ")");
  }

  /** The page as a PDF file. */
  byte[] print() {
    return Base64.getDecoder().decode(field("value", command("/print", "{}")));
  }

  void click(String selector) {
    command("/element/" + find(selector) + "/click", "{}");
  }

  void type(String selector, String keys) {
    command("/element/" + find(selector) + "/value", "{\"text\":%s}", keys);
  }

  /** The value of a JavaScript expression, as text. */
  String evaluate(String expression) {
    return field(
        "value",
        command(
            "/execute/sync", "{\"args\":[],\"script\":%s}", "return String(" + expression + ")"));
  }

  String text(String selector) {
    return evaluate("document.querySelector(" + quote(selector) + ").textContent");
  }

  int count(String selector) {
    return Integer.parseInt(evaluate("document.querySelectorAll(" + quote(selector) + ").length"));
  }

  void emulate(int width, String colourScheme) {
    devTools(
        "Emulation.setDeviceMetricsOverride",
        "{\"width\":" + width + ",\"height\":800,\"deviceScaleFactor\":1,\"mobile\":false}");
    devTools(
        "Emulation.setEmulatedMedia",
        "{\"features\":[{\"name\":\"prefers-color-scheme\",\"value\":"
            + quote(colourScheme)
            + "}]}");
  }

  /**
   * What the console has shown since the last call, as JSON: errors, and what the policy refused.
   */
  String console() {
    return command("/se/log", "{\"type\":\"browser\"}");
  }

  @Override
  public void close() {
    List<ProcessHandle> browser = driver.descendants().toList();
    browser.forEach(ProcessHandle::destroyForcibly);
    driver.destroyForcibly().onExit().join();
  }

  private String port() {
    return driver
        .inputReader(UTF_8)
        .lines()
        .flatMap(line -> STARTED.matcher(line).results())
        .findFirst()
        .orElseThrow()
        .group(1);
  }

  private static String capabilities(Path profile, boolean awaitsPages) {
    List<String> flags = new ArrayList<>(FLAGS);
    flags.add("--user-data-dir=" + profile);
    // Chromium will not start as root with its sandbox on.
    if (System.getProperty("user.name").equals("root")) {
      flags.add("--no-sandbox");
    }
    return "{\"capabilities\":{\"alwaysMatch\":{\"pageLoadStrategy\":%s,\"goog:chromeOptions\":{\"args\":%s}}}}"
        .formatted(
            quote(awaitsPages ? "normal" : "none"), flags.stream().map(Browser::quote).toList());
  }

  private void devTools(String name, String parameters) {
    post(
        session + "/goog/cdp/execute",
        "{\"cmd\":" + quote(name) + ",\"params\":" + parameters + "}");
  }

  private String find(String selector) {
    return field(
        ELEMENT, command("/element", "{\"using\":\"css selector\",\"value\":%s}", selector));
  }

  private String command(String path, String template, String... texts) {
    return post(session + path, template.formatted(Stream.of(texts).map(Browser::quote).toArray()));
  }

  private String post(String url, String json) {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(url))
            .version(HttpClient.Version.HTTP_1_1)
            .timeout(Duration.ofMinutes(1))
            .POST(HttpRequest.BodyPublishers.ofString(json))
            .build();
    HttpResponse<String> response =
        http.sendAsync(request, HttpResponse.BodyHandlers.ofString()).join();
    if (response.statusCode() != 200) {
      throw new IllegalStateException(json + " gave " + response.body());
    }
    return response.body();
  }

  /** The first text under a name, at any depth. */
  private static String field(String name, String json) {
    try (JsonParser parser = new JsonFactory().createParser(json)) {
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        if (token == JsonToken.VALUE_STRING && name.equals(parser.currentName())) {
          return parser.getText();
        }
      }
      throw new IllegalStateException("no " + name + " in " + json);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String quote(String text) {
    return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
  }
}
