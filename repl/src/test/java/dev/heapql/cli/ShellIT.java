package dev.heapql.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Drives the installed shell through a terminal. One shell serves most tests, as it would a user.
 */
@EnabledOnOs(OS.LINUX)
class ShellIT {
  private static final String COMMAND = "heapql examples/sample.hprof";
  private static final String CTRL_C = "\003";

  private static Installation installation;
  private static Pty shell;
  private static String welcome;

  @BeforeAll
  static void start() throws Exception {
    installation = Installation.shared();
    shell = new Pty(installation, COMMAND);
    welcome = shell.awaitPrompt();
    shell.enter("dominators() limit 1");
  }

  @AfterAll
  static void leave() throws Exception {
    try (Pty leaving = shell) {
      assertThat(leaving.leave()).isZero();
    }
  }

  @Test
  void welcomesWithTheDumpAndQueriesToTry() {
    assertThat(welcome)
        .contains("sample.hprof: ", " KB", "Try findings()", "leaks()")
        .doesNotContain("WARNING");
  }

  @Test
  void completesSourcesClassesAndFields() throws Exception {
    assertThat(shell.enter("instan\tMaAc\t)")).contains("com.example.shop.MainActivity");
    assertThat(shell.enter("from Order o where o.custo\t.ema\t = 'none'")).contains("(no rows)");
  }

  @Test
  void readsOnUntilAStatementIsComplete() throws Exception {
    assertThat(shell.enter("select (20 +\r22) answer")).containsPattern("answer\n─+\n +42");
    assertThat(shell.enter("select 6\033\r* 9 product")).containsPattern("product\n─+\n +54");
    assertThat(shell.enter("select 'stray\r")).contains("never closed");
  }

  @Test
  void numbersRowsForLaterUse() throws Exception {
    shell.enter("from Customer order by points limit 3");

    assertThat(shell.enter("select #3.email")).contains("customer3@example.com");
    assertThat(shell.enter("select #4")).contains("there is no row #4");
    assertThat(shell.enter(":inspect #2"))
        .containsSubsequence("Customer@0x", "retained", "┬", "╰→", "customer2@example.com");
  }

  @Test
  void groupsSiblingsByClassAndFitsTheScreen() throws Exception {
    try (Pty other = new Pty(installation, "heapql '" + ValuesProgram.dump() + "'")) {
      other.awaitPrompt();

      assertThat(other.enter(":tree"))
          .containsSubsequence("ValuesProgram", "1,000 × long[]", "2,000 × ", "Money")
          .doesNotContain("so far");
      String inspected = other.enter(":inspect ValuesProgram.MIXED");
      assertThat(inspected)
          .containsSubsequence("1,000 × long[], 7.6 MB", "2,000 × ", "Money[amount=101");
      assertThat(inspected.lines().count()).isLessThanOrEqualTo(24);
      assertThat(other.leave()).isZero();
    }
  }

  @Test
  void keepsAResultTrueToTheRowThatItNamedThoughItRenumbers() throws Exception {
    shell.enter("OrderRepository");
    shell.enter("select o.id, o from elements(#1.history) o");

    assertThat(shell.enter(":export history.csv")).containsPattern("Wrote [1-9]\\d rows");
    assertThat(shell.enter("_ limit 1")).contains("A-10");
  }

  @Test
  void pagesAndExportsAll() throws Exception {
    assertThat(shell.enter("select id from Order order by id limit 30"))
        .contains("A-1017", "17 rows so far")
        .doesNotContain("A-1018");
    assertThat(shell.enter(":export ids.csv")).contains("Wrote 30 rows");
    assertThat(shell.enter("")).contains("A-1018", "A-1030", "30 rows");
    assertThat(Files.readAllLines(installation.home.resolve("ids.csv"))).hasSize(31);
    assertThat(shell.enter(":export ids.csv")).contains("exists");
  }

  @Test
  void leaksOpenWithALineForEachCause() throws Exception {
    assertThat(shell.enter("leaks()"))
        .containsPattern(
            "#1 +ProductActivity +36.5 KB \\+ 3.0 MB native +static Analytics.lastScreen\n#2 +Scanner");
    assertThat(shell.enter("select #4.class")).contains("CheckoutActivity");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "leaks() | CheckoutActivity$TimeoutHandler",
        "paths to instances(Activity) | CheckoutActivity",
        "findings() | leaks() where target",
        "threads() | review-upload",
        ":help functions | upper",
        ":help patterns | removeCallbacksAndMessages"
      })
  void noPageIsTallerThanTheScreenAndNoneIsLost(String input, String expected) throws Exception {
    List<String> pages = new ArrayList<>(List.of(shell.enter(input)));
    while (pages.get(pages.size() - 1).contains("Enter shows more")) {
      pages.add(shell.enter(""));
    }

    assertThat(pages).hasSizeGreaterThan(1).allMatch(page -> page.lines().count() <= 24);
    assertThat(String.join("", pages)).contains(expected);
  }

  @Test
  void helpKnowsDestroyedAndEachPattern() throws Exception {
    assertThat(shell.enter(":help destroyed")).contains("define destroyed on");
    assertThat(shell.enter(":help JNI_GLOBAL")).contains("DeleteGlobalRef");
  }

  @Test
  void exportsOnePictureOrAll() throws Exception {
    shell.enter("bitmaps()");
    assertThat(shell.enter(":export one.png")).contains("exactly one bitmap");
    shell.enter("bitmaps() where width = 96");
    assertThat(shell.enter(":export one.png")).contains("Wrote the picture");
    assertThat(shell.enter(":export one.png")).contains("exists");
    assertThat(ImageIO.read(installation.home.resolve("one.png").toFile()).getWidth())
        .isEqualTo(96);
    assertThat(shell.enter(":bitmaps all of them")).contains("Wrote 5 pictures");
    assertThat(installation.home.resolve("all of them")).isNotEmptyDirectory();
  }

  @Test
  void survivesErrorsAndInterruptsWithItsVariables() throws Exception {
    shell.enter("let kept = 1234");

    assertThat(shell.enter("instances(Custmer)")).contains("error: ", "^^^^^^^");
    assertThat(shell.enter(":tre 0x8")).contains("error: ");
    assertThat(shell.enter(":open missing.hprof")).contains("error: ");
    startEndlessQuery();
    assertThat(interrupt()).contains("interrupted");
    assertThat(shell.enter("select kept + 1")).contains("1235");
  }

  /** Returns once the query has read a named pipe, and so is certain to be running. */
  private static void startEndlessQuery() throws Exception {
    Path pipe = installation.home.resolve("pipe");
    assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor()).isZero();
    shell.type(BatchTest.ENDLESS + " + count(gclog('" + pipe + "'))\r");
    assertTimeoutPreemptively(Duration.ofSeconds(90), () -> Files.write(pipe, new byte[0]));
  }

  private static String interrupt() throws Exception {
    shell.type(CTRL_C);
    return shell.awaitPrompt();
  }

  @Test
  void runsJavaScriptAndKeepsItsVariablesThroughAnInterrupt() throws Exception {
    assertThat(shell.enter(":js 6 * 7")).contains("42");
    shell.enter(":js");
    shell.enter("const main = heap.query(\r'MainActivity')");
    shell.type("print('spin' + 'ning'); for (;;) {}\r");
    shell.await("spinning");
    assertThat(interrupt()).contains("interrupted");
    assertThat(shell.enter("main.first().class")).contains("com.example.shop.MainActivity");
    shell.enter(":js");
    assertThat(shell.enter("select m.@class from main m"))
        .contains("com.example.shop.MainActivity");
  }

  @Test
  void changesSettings() throws Exception {
    shell.enter(":format jsonl");
    shell.enter(":timing");
    shell.enter(":set $n 2KB");
    String seen = shell.enter("select $n n");
    shell.enter(":format table");
    shell.enter(":timing off");

    assertThat(seen).contains("{\"n\":2048}").containsPattern("time: \\d+ ms");
  }

  @Test
  void knowsTheNamesOfAnExtension(@TempDir Path folder) throws Exception {
    try (Pty extended =
        new Pty(installation, COMMAND + " --extension '" + TestExtension.jarIn(folder) + "'")) {
      extended.awaitPrompt();

      assertThat(extended.enter(":help sho\t")).contains("shout(text)", "said loudly");
      assertThat(extended.enter("select shou\t'hey')")).contains("hey!");
      assertThat(extended.leave()).isZero();
    }
  }

  @Test
  void explainsItself() throws Exception {
    for (String habit : List.of("help", ".help", "\\?")) {
      assertThat(shell.enter(habit)).contains(":inspect", ":tree");
    }
    assertThat(shell.enter(":help growth")).contains("--baseline");
    assertThat(shell.enter(":help instances")).contains("instances(", "source");
    for (String topic : List.of("queries", "paths", "keys", "js", "sources", "properties")) {
      assertThat(shell.enter(":help " + topic)).doesNotContain("error: ").hasSizeGreaterThan(200);
    }
  }

  @Test
  void searchesTheHistoryOfEarlierRuns() throws Exception {
    shell.enter("select 111 * 9 remembered");

    try (Pty later = new Pty(installation, COMMAND)) {
      later.awaitPrompt();
      assertThat(later.enter("\022remem")).contains("999");
    }
  }

  /**
   * In a transcript, a line that starts with the prompt is typed, and the lines after it must
   * appear.
   */
  @ParameterizedTest
  @ValueSource(strings = {"repl.md", "../README.md"})
  void printsWhatTheManualShows(String page) throws Exception {
    List<String> transcripts = Manual.blocks(page, "console");

    assertThat(transcripts).isNotEmpty();
    for (String transcript : transcripts) {
      String[] exchanges = transcript.split("(?m)^heapql> ", -1);
      for (String exchange : Arrays.asList(exchanges).subList(1, exchanges.length)) {
        List<String> lines = exchange.lines().toList();
        String seen = shell.enter(lines.get(0));
        assertThat(seen).doesNotContain("error: ");
        lines.stream().skip(1).forEach(line -> assertThat(seen).contains(line + "\n"));
      }
    }
  }
}
