package dev.heapql.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The explorer's pages, without a browser. */
class ExplorerTest {
  private static final int PAGES_OF_EACH_VIEW = 15;
  private static final String ENDLESS =
      "select count(*) from objects a, objects b, objects c, objects d where a.@address + b.@address + c.@address < d.@address";

  private static ServedDump sample;

  @TempDir Path folder;

  @BeforeAll
  static void start() {
    sample = new ServedDump(Run.SAMPLE, "--baseline", Run.SAMPLE);
  }

  @AfterAll
  static void stop() {
    sample.close();
  }

  @Test
  void everyLinkLeadsToAPageThatWorksAndShowsItsQuery() {
    List<String> links = new ArrayList<>(List.of("./"));
    Map<String, Integer> visits = new HashMap<>();
    for (int i = 0; i < links.size(); i++) {
      String link = links.get(i);
      String view = link.replaceFirst("\\?.*", "");
      if (visits.merge(view, 1, Integer::sum) <= PAGES_OF_EACH_VIEW) {
        String page = sample.get(link).body();
        assertThat(page).as(link).doesNotContain("class=\"damage\"").endsWith("</html>\n");
        assertThat(view.equals("./query") || page.contains("class=\"query\"")).as(link).isTrue();
        Markup.all("href=\"(\\./(?!export).*?)\"", page).stream()
            .filter(next -> !links.contains(next))
            .forEach(links::add);
      }
    }
    assertThat(visits)
        .containsKeys("./object", "./cleared", "./instances", "./map", "./growth", "./query");
  }

  @Test
  void anObjectsPageAgreesWithTheCommandLine() {
    String address = csv("select address from ProductActivity").get(0);
    String page = sample.page("object?at=" + address);

    assertThat(Markup.textOf(Markup.section("about", page)))
        .contains("Retained36.5 KB", "Retained, native3.0 MB", "Analytics.lastScreen");
    assertThat(Markup.textOf(Markup.section("fields", page)))
        .containsPattern("mTitle\\S+ Espresso cup");
    assertThat(Markup.textOf(Markup.section("path", page))).contains("static Analytics.lastScreen");

    String cleared =
        sample.page(Markup.all("href=\"(\\./cleared[^\"]*lastScreen.*?)\"", page).get(0));
    assertThat(Markup.textOf(cleared))
        .contains(
            "Freed36.5 KB + 3.0 MB native",
            "Objects" + csv("select count(*) from freed(Analytics.lastScreen)").get(0));
  }

  @Test
  void anObjectThatIsWeaklyHeldOrNotAtAllSaysSo() {
    String soft = sample.page("object?at=" + csv("select address from SearchActivity").get(0));
    String garbage = sample.page("object?at=" + csv("select address from unreachable()").get(0));

    assertThat(Markup.section("path", soft)).contains("through SOFT", "class=\"trace\"");
    assertThat(Markup.section("path", garbage)).contains("No recorded GC root reaches it");
    assertThat(soft + garbage).doesNotContain("class=\"damage\"");
  }

  @Test
  void pagesHaveEveryRowOnceAndSortAsAWhole() {
    String query = "select address, shallow from strings()";

    assertThat(addressesOnAllPages(ServedDump.queryLink(query)))
        .isEqualTo(csv("select address from strings()"));
    assertThat(
            addressesOnAllPages(
                ServedDump.queryLink("let s = strings();\r\nselect address from s; -- all")
                    + "&sort=-1"))
        .isEqualTo(csv("select address from strings() order by 1 desc"));
    assertThat(sample.page(ServedDump.queryLink(query) + "&page=999"))
        .contains("The rows end before this page");
  }

  @Test
  void theHistogramsFilterCoversAllPagesAndStaysText() {
    assertThat(Markup.all("instances\\?class=(.*?)\"", sample.page("histogram?filter=+LINEITEM")))
        .containsExactly("com.example.shop.LineItem");
    assertThat(sample.page("histogram?filter=%22)+or+true+or+(%5C"))
        .contains("No class with reachable objects matches");
  }

  @Test
  void anExportIsWhatTheCommandLineWrites() {
    String query = "select * from Order";
    List<String> links = Markup.all("href=\"(\\./export.*?)\"", sample.ask(query));

    assertThat(links).hasSize(5);
    for (String link : links) {
      String format = link.replaceFirst(".*format=", "");
      assertThat(sample.get(link).body())
          .isEqualTo(Run.onSample("-e", query, "--format", format).output());
    }
  }

  @Test
  void anExportThatFailsIsNoFile() {
    String late =
        "select case when row_number() over () < 50000 then 1 else 9223372036854775807 end + 1 from objects a, Order b limit 60000";

    assertThat(sample.get("export?format=csv&q=nosuch()").statusCode()).isEqualTo(400);
    assertThatThrownBy(() -> sample.get("export?format=csv&q=" + URLEncoder.encode(late, UTF_8)))
        .hasCauseInstanceOf(IOException.class);
  }

  @Test
  void everyKindOfStatementHasAnAnswer() {
    assertThat(sample.ask("select 1,\r\n totl from Order"))
        .contains("data-position=\"2 2 4\"", "^^^^", "Did you mean");
    assertThat(sample.ask("assert empty(Order) 'some'"))
        .contains("The assertion failed: some", "<table>");
    assertThat(sample.ask("assert true")).contains("The assertion holds");
    assertThat(sample.ask("assert empty(Order where customer = 'x')"))
        .contains("class=\"damage\"")
        .doesNotContain("holds");
    assertThat(sample.ask("Order where customer = 'x'")).contains("Doubt: ", "Undecided");
    assertThat(sample.ask("explain Order")).contains("<pre class=\"card\">");
    assertThat(sample.ask("select 1; select 2")).contains("only the last shows its rows");
    assertThat(sample.ask("describe Order")).contains("<table>");
    assertThat(sample.ask("select list(o) from Order o")).contains("./object?at=", " more");
  }

  @Test
  void aDefinitionChangesNoOtherPage() {
    assertThat(sample.ask("define destroyed on Order = true; let n = 1"))
        .contains("A definition lasts for one run");

    assertThat(sample.ask("select n")).contains("class=\"damage\"");
    assertThat(sample.page("leaks?again=1")).doesNotContain("class=com.example.shop.Order\"");
  }

  @Test
  void namesThatAreSharedAreNotMixedUp() throws IOException {
    try (ServedDump crowded = new ServedDump(CrowdedProgram.dump())) {
      String object =
          crowded.page(
              Markup.all(
                      "href=\"(\\./object.*?)\"", crowded.ask("select CrowdedProgram.SHADOWED s"))
                  .get(0));
      List<String> cleared =
          Markup.all("href=\"(\\./cleared.*?)\"", Markup.section("fields", object)).stream()
              .map(link -> Markup.textOf(crowded.page(link)))
              .toList();

      assertThat(cleared)
          .satisfiesExactly(
              own -> assertThat(own).contains("Freed2.0 KB"),
              inherited -> assertThat(inherited).contains("Freed1016 B"))
          .noneMatch(page -> page.contains("in every instance"));
      assertThat(crowded.page("instances?class=" + CrowdedProgram.Login.class.getName()))
          .contains("3 loaders each have a class of this name");
      assertThat(Markup.all("<code>(.*?)</code>", crowded.page("query")))
          .contains("leaks()")
          .noneMatch(code -> code.contains("Activity"));
    }
  }

  @Test
  void aWrongUrlGetsOneMessage() {
    assertThat(sample.get("nowhere").statusCode()).isEqualTo(404);
    assertThat(sample.get("object?at=pear").body())
        .startsWith("'at' in this URL must be an address");
    assertThat(sample.page("object?at=0x1"))
        .containsOnlyOnce("class=\"damage\"")
        .doesNotContain("^^^");
    assertThat(sample.page("histogram?page=x")).contains("must be a whole number");
  }

  @Test
  void aQueryStopsWhenItsReaderLeavesOrItsTimeIsUp() throws Exception {
    try (Socket socket = send(sample.root.getPath() + ServedDump.queryLink(ENDLESS), "localhost")) {
      assertThat(linesOf(socket).anyMatch(line -> line.contains("Running the query"))).isTrue();
      assertThat(isAnyTypedQueryRunning()).isTrue();
    }
    assertTimeoutPreemptively(
        Duration.ofMinutes(1),
        () -> {
          while (isAnyTypedQueryRunning()) {
            Thread.sleep(50);
          }
        });
    try (ServedDump hasty = new ServedDump(Run.SAMPLE, "--timeout", "100ms")) {
      assertThat(hasty.ask(ENDLESS)).contains("timed out after 100");
    }
  }

  @Test
  void onlyARequestWithTheTokenAndALoopbackHostIsAnswered() throws IOException {
    String root = sample.root.getPath();

    assertThat(root).matches("/\\p{XDigit}{32}/");
    assertThat(
            List.of(
                status(root, "localhost:9999"),
                status(root, "127.0.0.1"),
                status(root, "[::1]:80")))
        .containsOnly(200);
    assertThat(
            List.of(
                status("/", "localhost"),
                status("/" + "0".repeat(32) + "/", "localhost"),
                status(root, "rebound.example"),
                status(root, "localhost.rebound.example"),
                status(root, "")))
        .containsOnly(403);
    assertThat(sample.get("./").headers().map())
        .containsEntry("referrer-policy", List.of("no-referrer"))
        .containsEntry("cache-control", List.of("no-store"));
    try (ServedDump other = new ServedDump(Run.SAMPLE)) {
      assertThat(other.root.getPath()).isNotEqualTo(root);
    }
  }

  /** A server on all addresses would have taken the port on this one too. */
  @Test
  @EnabledOnOs(OS.LINUX)
  void listensOnOneLoopbackAddress() throws IOException {
    try (ServerSocket beside =
        new ServerSocket(
            sample.root.getPort(), 1, InetAddress.getByAddress(new byte[] {127, 0, 0, 2}))) {
      assertThat(beside.getLocalPort()).isEqualTo(sample.root.getPort());
    }
  }

  @Test
  void aPageReadsNoOtherFile() throws IOException {
    Path log =
        Files.copy(Path.of(Run.SAMPLE).resolveSibling("logcat.txt"), folder.resolve("logcat.txt"));
    String read = "gclog('" + log + "')";

    assertThat(sample.ask(read)).contains("class=\"damage\"").doesNotContain("<table>");
    assertThat(sample.get("export?format=csv&q=" + URLEncoder.encode(read, UTF_8)).statusCode())
        .isEqualTo(400);
    assertThat(
            sample.get("complete?q=" + URLEncoder.encode("gclog('" + folder + "/", UTF_8)).body())
        .contains("\"choices\":[]");
    assertThat(status(sample.root.getPath() + "../../.." + log, "localhost")).isEqualTo(404);
  }

  @Test
  void aDamagedDumpIsADoubtOnEveryPage() throws IOException {
    byte[] whole = Files.readAllBytes(Path.of(Run.SAMPLE));
    Path cut =
        Files.write(folder.resolve("cut off.hprof"), Arrays.copyOf(whole, whole.length * 3 / 4));

    try (ServedDump damaged = new ServedDump(cut.toString())) {
      String object =
          Markup.all("href=\"(\\./object.*?)\"", damaged.ask("objects() limit 1")).get(0);
      for (String link : List.of("./", "leaks", "histogram", "map", object)) {
        assertThat(Markup.all("Doubt: </strong>(.*?)</p>", damaged.page(link)))
            .as(link)
            .doesNotHaveDuplicates()
            .anyMatch(doubt -> doubt.startsWith("partial dump"));
      }
    }
  }

  @Test
  void wrongCallsAreNamed() {
    String taken = Integer.toString(sample.root.getPort());

    assertThat(Run.of("serve").error(2)).contains("takes one dump, not 0");
    assertThat(Run.of("serve", "absent.hprof").error(3)).contains("absent.hprof");
    assertThat(Run.of("serve", Run.SAMPLE, "-e", "leaks()").error(2))
        .contains("does not take --execute");
    assertThat(Run.of("serve", Run.SAMPLE, "--port", "70000").error(2)).contains("--port takes");
    assertThat(Run.of("serve", Run.SAMPLE, "--port", taken).error(3))
        .contains("cannot listen on port " + taken);
    assertThat(Run.onSample("--port", "1").error(2)).contains("is for heapql serve");
  }

  private static List<String> addressesOnAllPages(String first) {
    List<String> addresses = new ArrayList<>();
    for (List<String> next = List.of(first); !next.isEmpty(); ) {
      String page = sample.page(next.get(0));
      addresses.addAll(Markup.all("object\\?at=(.*?)\"", page));
      next = Markup.all("rel=\"next\" href=\"(.*?)\"", page);
    }
    return addresses;
  }

  private static List<String> csv(String query) {
    return Run.onSample("-e", query, "--format", "csv").output().lines().skip(1).toList();
  }

  private static boolean isAnyTypedQueryRunning() {
    return Thread.getAllStackTraces().values().stream()
        .flatMap(Arrays::stream)
        .anyMatch(frame -> frame.getClassName().endsWith("TypedQuery"));
  }

  /** The JDK's client does not let a caller choose the Host header. */
  private static Socket send(String path, String host) throws IOException {
    Socket socket = new Socket(sample.root.getHost(), sample.root.getPort());
    String header = host.isEmpty() ? "" : "Host: " + host + "\r\n";
    socket
        .getOutputStream()
        .write(("GET " + path + " HTTP/1.1\r\n" + header + "\r\n").getBytes(UTF_8));
    return socket;
  }

  private static int status(String path, String host) throws IOException {
    try (Socket socket = send(path, host)) {
      return Integer.parseInt(linesOf(socket).findFirst().orElseThrow().split(" ", -1)[1]);
    }
  }

  private static Stream<String> linesOf(Socket socket) throws IOException {
    return new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8)).lines();
  }
}
