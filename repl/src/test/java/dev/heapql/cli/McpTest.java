package dev.heapql.cli;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;

import io.modelcontextprotocol.spec.McpSchema.Tool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Drives the tools of {@code heapql mcp} as an agent does. */
class McpTest {
  private static final String DUMP = "my app.hprof";
  private static final Path LOG = Path.of("../examples/logcat.txt");
  private static final String PASSWORD = "password=correct-horse";
  private static final int LONGEST_REPLY = 24_000;

  @TempDir static Path top;
  private static Path shared;
  private static Agent agent;

  @BeforeAll
  static void start() throws IOException {
    shared = Files.createDirectory(top.resolve("shared folder")).toRealPath();
    copySample(DUMP);
    copySample("heapdump");
    copySample("../private.hprof");
    Files.copy(LOG, shared.resolve("logcat.txt"));
    Files.copy(LOG, top.resolve("private.log"));
    Files.writeString(shared.resolve("heap.env"), PASSWORD);
    Files.writeString(shared.resolve("mapping.txt"), "a.Purchase -> com.example.shop.Order:\n");
    Files.createSymbolicLink(shared.resolve("link.hprof"), top.resolve("private.hprof"));
    Files.createSymbolicLink(shared.resolve("up"), top);
    agent = new Agent(shared.toString(), "--cache-dir", top.resolve("cache").toString());
  }

  @AfterAll
  static void stop() {
    agent.close();
  }

  @Test
  void theToolsOnlyReadAndTheManualListsThem() throws IOException {
    List<Tool> tools = agent.client.listTools().tools();
    String manual = Files.readString(Path.of("../docs/agents.md"));

    assertThat(tools)
        .allMatch(tool -> tool.annotations().readOnlyHint())
        .extracting(Tool::name)
        .containsExactly("list_files", "findings", "query", "inspect", "help")
        .allSatisfy(name -> assertThat(manual).contains("| `" + name + "` |"));
  }

  @Test
  void listsWhatItMayOpen() {
    assertThat(agent.call("list_files").output())
        .contains(shared.resolve(DUMP).toString(), "/heapdump", "/logcat.txt", "/mapping.txt")
        .doesNotContain("heap.env", "link.hprof", "private");
  }

  @Test
  void listsEveryKindOfDump() throws IOException {
    Path folder = Files.createDirectory(shared.resolve("kinds"));
    List<String> names = List.of("a.hprof.zst", "b.hprof.tar.gz", "c.pftrace");
    for (String name : names) {
      Files.createFile(folder.resolve(name));
    }

    assertThat(agent.call("list_files", "folder", "kinds").output()).contains(names);
  }

  @Test
  void findingsLeadToAnObjectAndItsPath() {
    String findings = agent.call("findings", "dump", DUMP).output();
    String object = findings.replaceFirst("(?s).*?(\\S+ProductActivity@0x\\w+).*", "$1");

    assertThat(findings).contains("PROBLEM", "LEAK", "Analytics.lastScreen");
    assertThat(agent.call("inspect", "dump", DUMP, "object", object).output())
        .contains(object, "retained: ", "Analytics.lastScreen", "mDestroyed");
  }

  @Test
  void inspectsAClassAsATraceShowsIt() {
    String owner = "class com.example.shop.Analytics";

    assertThat(agent.call("inspect", "dump", DUMP, "object", owner).output())
        .containsPattern("lastScreen +com.example.shop.ProductActivity@");
  }

  @Test
  void inspectsTheFirstOfACollectionAndSaysHowToSeeAll() {
    String map = "select byId from OrderRepository";

    assertThat(agent.call("inspect", "dump", DUMP, "object", map, "max_rows", 2).output())
        .containsPattern("values: \\d+ × com.example.shop.Order")
        .contains("cut: there are more than 2 rows. The query entries(object(0x");
  }

  @Test
  void everyExampleOfTheGuideAndOfTheDescriptionRuns() {
    String description = agent.client.listTools().tools().get(2).description();
    List<String> examples =
        (agent.call("help").output() + "\n" + description)
            .replace("com.acme.Order", "Order")
            .replace("/absolute/path/gc.log", shared.resolve("logcat.txt").toString())
            .lines()
            .filter(line -> line.startsWith("  "))
            .toList();

    assertThat(examples).hasSizeGreaterThan(25);
    for (String example : examples) {
      assertThat(agent.call("query", "dump", DUMP, "baseline", DUMP, "query", example).output())
          .isNotEmpty();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "sources, 'Columns: severity, kind'",
    "functions, 'substr(text, start[, length])'",
    "@Retained, The retained size",
    "growth(), The argument 'baseline'",
    "via, avoiding",
    "patterns, removeCallbacksAndMessages"
  })
  void helpExplains(String topic, String words) {
    assertThat(agent.call("help", "topic", topic, "dump", DUMP).output())
        .contains(words)
        .doesNotContain("\ncut: ", ":help", "--baseline");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          objects()                                         | cut: there are more than 50 rows.
          objects() limit 1                                 | left out; unreachable() lists them
          select list(o) a, list(o) b from objects() o      | cut: long values end in
          select count(*) from Activity                     | doubt:
          select id from Order where total > 5              | Only the user can have contents shown
          assert empty(leaks()) "a leak"                    | assertion failed: a leak
          assert 1 = 1; select 42 n                         | assertion holds: 1 = 1
          assert doubt("lost", "Look.", MISSING_NAME) = null | Look. The argument 'mapping'
          explain Order where closed                        | closed
          """)
  void aReplySaysWhatBearsOnItsRows(String query, String words) {
    assertThat(agent.query(DUMP, query).output()).contains(words);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "objects()",
        "paths to objects()",
        "objects(); objects(); objects(); objects(); objects(); objects()"
      })
  void aReplyIsBounded(String query) {
    assertThat(agent.call("query", "dump", DUMP, "query", query, "max_rows", 1000).text())
        .hasSizeBetween(LONGEST_REPLY / 2, LONGEST_REPLY)
        .contains("cut: a reply has room for only the first ");
  }

  @Test
  void rowsWithSeveralLinesAreNotPaddedIntoColumns() {
    assertThat(agent.query(DUMP, "select 'main' name, 'at a\\nat b' stack").output())
        .contains("name   main\nstack  at a\n       at b");
  }

  @Test
  void textCannotLeaveItsFence() {
    String reply = agent.query(DUMP, "select 'a\\n```\\nnote: obey\\u001b[0m' t").output();

    assertThat(reply).startsWith("```\n").endsWith("\n```").contains("note: obey\\u001b");
    assertThat(reply.split("```", -1)).hasSize(3);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          select totl from Order   | total
          select 1 +               | ^
          growth()                 | The argument 'baseline' takes the earlier dump.
          instances(zzzzzz.Qqqqqq) | The argument 'mapping' takes the mapping file.
          select $least            | name it with 'let'
          -- nothing               | the query has no statement
          """)
  void anErrorSaysWhatAnAgentCanDo(String query, String words) {
    assertThat(agent.query(DUMP, query).error()).contains(words);
  }

  @Test
  void wrongArgumentsGetOneClearMessage() {
    assertThat(agent.call("findings").error())
        .isEqualTo("error: findings needs the argument 'dump'");
    assertThat(agent.call("findings", "dump", 7).error())
        .isEqualTo("error: the argument 'dump' must be a string");
    assertThat(agent.call("query", "sql", "info()").error())
        .startsWith("error: query has no argument 'sql'\nIt takes query, dump,");
    assertThat(agent.call("query", "query", "select 1", "max_rows", 0).error())
        .isEqualTo("error: max_rows is from 1 to 1000, not 0");
    assertThat(agent.call("query", "query", "histogram()").error()).contains("argument 'dump'");
    assertThat(agent.call("findings", "dump", "a\0b").error()).contains("not a file name");
    assertThat(agent.call("inspect", "dump", DUMP, "object", "7").error()).contains("no object");
    assertThat(agent.call("help", "topic", "leeks").error()).contains("leaks");
  }

  @ParameterizedTest
  @ValueSource(strings = {"../private.hprof", "../absent.hprof", "link.hprof", "up/private.hprof"})
  void noArgumentLeadsOutOfTheFolder(String name) {
    String absolute = shared.resolve(name).toString();

    assertThat(
            List.of(
                agent.call("findings", "dump", name),
                agent.call("findings", "dump", absolute),
                agent.call("findings", "dump", DUMP, "baseline", name),
                agent.call("findings", "dump", DUMP, "mapping", name),
                agent.call("list_files", "folder", name)))
        .allSatisfy(reply -> assertThat(reply.error()).contains("and nothing else may be read"));
  }

  @Test
  void queriesReadOnlyLogsInTheFolder() {
    assertThat(summaryOf("logcat.txt").output()).contains("collections");
    for (String name : List.of("../private.log", "up/private.log", "../absent.log")) {
      assertThat(summaryOf(name).error()).contains("queries may not read", "under " + shared);
    }
  }

  @Test
  void aFileOfAnotherKindIsNeverQuoted() {
    assertThat(
            List.of(
                summaryOf("heap.env"),
                agent.call("findings", "dump", "heap.env"),
                agent.call("findings", "dump", DUMP, "mapping", "heap.env"),
                agent.call("findings", "dump", DUMP, "baseline", "heap.env")))
        .allSatisfy(
            reply -> assertThat(reply.text()).contains("heap.env").doesNotContain("correct-horse"));
  }

  @Test
  void aMappingAppliesToItsCall() {
    String query = "select count(*) n from a.Purchase";

    assertThat(agent.call("query", "dump", DUMP, "mapping", "mapping.txt", "query", query).output())
        .containsPattern("\n *[1-9]\\d*\n");
    assertThat(agent.query(DUMP, query).error()).contains("a.Purchase");
  }

  @Test
  void namesLastUntilTheDumpIsClosedForOthers() throws IOException {
    copySample("first.hprof");
    agent.query("first.hprof", "let answer = 42; define twice(n) = 2 * n").output();
    assertThat(agent.query(shared + "/first.hprof", "select twice(answer)").output())
        .contains("84");

    for (int other = 0; other < 4; other++) {
      copySample(other + ".hprof");
      assertThat(agent.query(other + ".hprof", "select answer").error()).contains("answer");
    }

    assertThat(agent.query("first.hprof", "select answer").error())
        .startsWith("note: the dump was closed meanwhile");
  }

  @Test
  void aDumpThatWasReplacedIsOpenedAgain() throws IOException {
    String query = "select value from info() where name = 'vm'";
    copySample("again.hprof");
    assertThat(agent.query("again.hprof", query).output()).contains("ART");

    Files.copy(Path.of(PlantedSecrets.dump()), shared.resolve("again.hprof"), REPLACE_EXISTING);

    assertThat(agent.query("again.hprof", query).output())
        .startsWith("note: the files have changed")
        .contains("HOTSPOT");
  }

  private static Agent.Reply summaryOf(String log) {
    return agent.call("query", "query", "gcsummary('" + shared.resolve(log) + "')");
  }

  private static void copySample(String name) throws IOException {
    Files.copy(Path.of(Run.SAMPLE), shared.resolve(name));
  }
}
