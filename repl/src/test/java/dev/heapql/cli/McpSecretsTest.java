package dev.heapql.cli;

import static dev.heapql.cli.PlantedSecrets.PREFIX;
import static dev.heapql.cli.PlantedSecrets.SECRETS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.Builtin;
import dev.heapql.Cancellation;
import dev.heapql.Heap;
import dev.heapql.HeapOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Asks two servers about a real JVM's secrets. Only the one with {@code --strings} may tell. */
class McpSecretsTest {
  private static final String ACCOUNT = "PlantedSecrets$Account";
  private static final String ONE = "(" + ACCOUNT + " limit 1)";
  private static final String VALUES = "(select f.value from " + ONE + " a, fields(a) f)";

  /** A number may be shown rounded or with commas, and a text in another case. */
  private static final String[] TRACES =
      Stream.concat(
              SECRETS.stream(), Stream.of(PREFIX, "ZQ7", "1,593,572,8", "7,311,402", "48213."))
          .toArray(String[]::new);

  @TempDir static Path cache;
  private static String dump;
  private static Agent trusted;
  private static Agent agent;

  @BeforeAll
  static void start() throws IOException {
    dump = PlantedSecrets.dump();
    // The whole index has a code for each text, which must not become a way to compare them.
    try (Heap heap = Heap.open(Path.of(dump), HeapOptions.defaults().withCacheDirectory(cache))) {
      heap.buildIndex(new Cancellation());
    }
    String folder = Path.of(dump).getParent().toString();
    trusted = new Agent(folder, "--cache-dir", cache.toString(), "--strings");
    agent = new Agent(folder, "--cache-dir", cache.toString());
  }

  @AfterAll
  static void stop() {
    trusted.close();
    agent.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select a.* from " + ONE + " a",
        "select json(a) from " + ONE + " a",
        "select to_text(value), toString(value), value + '' from " + VALUES,
        "select a.ints[0], a.longs[0], decode(a.bytes, 0, 15), a.nio.hb.text from " + ONE + " a",
        "select format_number(a.pin), upper(a.string), a.balance / 1 from " + ONE + " a",
        "fields(PlantedSecrets.class)",
        "entries(PlantedSecrets.ACCOUNTS)",
        "select PlantedSecrets.staticText, PlantedSecrets.staticLong",
        "select text from unreachable(String) where length = 18",
        "select s.text, count(*) from strings() s group by 1 order by 2 desc limit 3",
        "select name from threads()",
        "stacks()",
        "thread_locals()",
        "properties() order by length(value) <> 19 limit 20",
        "duplicates() limit 3",
        "paths to " + ACCOUNT,
        "select holder from " + ACCOUNT,
        "baseline(select string, pin from " + ACCOUNT + ")",
        "let kept = select string, card from " + ACCOUNT + "; kept; _",
        "define told on " + ACCOUNT + " = string; select told from " + ACCOUNT,
        "define finding_x() = select 'NOTE' severity, string summary from "
            + ACCOUNT
            + "; findings()",
        "assert empty(select string from " + ACCOUNT + ")",
        "let guess = PlantedSecrets.staticInt + 0; explain " + ACCOUNT + " where pin > guess",
        "select card * card from " + ONE,
        "gclog(concat('/', PlantedSecrets.staticText))"
      })
  void whatIsToldWithStringsIsNotToldWithout(String query) {
    assertThat(ask(trusted, query)).containsAnyOf(TRACES);
    assertThat(ask(agent, query)).doesNotContain(TRACES);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        ONE,
        "PlantedSecrets.class",
        "PlantedSecrets.ACCOUNTS",
        "select builder from " + ONE,
        "select chars from " + ONE,
        "select longs from " + ONE,
        "select boxedInt from " + ONE,
        "threads() where starts_with(name, 'GET')"
      })
  void norDoesInspectTell(String object) {
    Object[] arguments = {"dump", dump, "object", object};

    assertThat(trusted.call("inspect", arguments).output()).containsAnyOf(TRACES);
    assertThat(agent.call("inspect", arguments).output()).doesNotContain(TRACES);
  }

  @Test
  @Tag("slow")
  void norDoesAnyBuiltIn() {
    for (Builtin builtin : Builtin.all()) {
      String name = builtin.name();
      List<String> queries =
          switch (builtin.category()) {
            case PROPERTY -> List.of("select v.value.@" + name + " from " + VALUES + " v");
            case SOURCE -> List.of(name + "()", name + "(" + VALUES + ")");
            default -> List.of("select " + name + "(value) from " + VALUES);
          };
      queries.forEach(query -> assertThat(ask(agent, query)).as(query).doesNotContain(TRACES));
    }
  }

  @Test
  void norDoARuleThatAnAnalysisRunsAndTheFindings() {
    reply(agent, "define destroyed on " + ACCOUNT + " = true").output();

    assertThat(ask(agent, "leaks(); signatures(); select signature, suspect, shape from leaks()"))
        .contains(ACCOUNT)
        .doesNotContain(TRACES);
    assertThat(agent.call("findings", "dump", dump, "baseline", dump).output())
        .doesNotContain(TRACES);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          strings() where text = '%s'                                 | zq7planted-string | zq7planted-strong
          strings() where text like '%s.*'                            | zq7p              | zq7q
          instances(char[]) where starts_with(text, '%s')             | zq7p              | zq7q
          PlantedSecrets$Account where contains(builder, '%s')        | planted           | plonted
          PlantedSecrets$Account where bytes[0] = %s                  | 122               | 123
          PlantedSecrets$Account where pin = %s                       | 1593572861        | 1593572862
          PlantedSecrets$Account where boxedLong = %s                 | 7311402958816002  | 7311402958816000
          PlantedSecrets$Account where %s in ints                     | 1593572865        | 1593572864
          PlantedSecrets$Account where unwrap(atomicInt) = %s         | 1593572867        | 1593572866
          PlantedSecrets$Account a join (select '%s' g) on g = a.wide | zq7planted-wide€  | zq7planted-wade€
          java.util.HashMap m where m['%s'] is not null               | zq7planted-key    | zq7planted-kay
          java.util.TreeMap m where m[%s] is not null                 | 7311402958816008  | 7311402958816000
          properties() where value = '%s'                             | zq7planted-property | zq7planted-praperty
          threads() where contains(name, '%s')                        | planted-url       | planted-irl
          (paths to PlantedSecrets$Account) where contains(to_text(steps), '%s') | planted-key | planted-kay
          baseline(select 1 from PlantedSecrets$Account where pin = %s) | 1593572861      | 1593572862
          """)
  void aRightGuessLooksLikeAWrongOne(String source, String right, String wrong) {
    String query = "select count(*) n from " + source;

    assertThat(guess(trusted, query, right)).isNotEqualTo(guess(trusted, query, wrong));
    assertThat(guess(agent, query, right)).isEqualTo(guess(agent, query, wrong));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select count(*) > 2 many from (select s.text from strings() s group by 1)",
        "select count(distinct text) > 2 many from strings()",
        "select max(pin) > 0 many from " + ACCOUNT
      })
  void contentsCannotBeComparedWithEachOther(String query) {
    assertThat(ask(trusted, query)).contains("true");
    assertThat(ask(agent, query)).contains("false");
  }

  private static String guess(Agent who, String query, String guess) {
    return reply(who, query.replace("%s", guess)).output().replace(guess, "GUESS");
  }

  private static String ask(Agent who, String query) {
    return reply(who, query).text();
  }

  private static Agent.Reply reply(Agent who, String query) {
    return who.call("query", "dump", dump, "baseline", dump, "query", query);
  }
}
