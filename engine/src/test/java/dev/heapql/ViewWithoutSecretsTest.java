package dev.heapql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heapql.query.Transcript;
import dev.heapql.testing.LiveDump;
import java.io.File;
import java.lang.Character.UnicodeScript;
import java.math.BigDecimal;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import shark.ObjectInspector;

/** Plants canaries all over a real JVM's heap, and looks for them in all that the view gives. */
class ViewWithoutSecretsTest {
  private static final String TEXT = "zqxcanary";
  private static final int NUMBER = 739_184_265;
  private static final char LETTER = '☃';
  private static final String[] CANARIES = {
    TEXT, String.valueOf(NUMBER), String.valueOf(LETTER), String.valueOf(TEXT.hashCode())
  };

  private static final String LIFECYCLE =
      "define destroyed on ViewWithoutSecretsTest$Screen = title = '" + TEXT + "' and pin > 0";
  private static final String PLANTED = "elements(ViewWithoutSecretsTest$Program.PLANTED)";

  @TempDir static Path cache;
  private static Heap whole;
  private static Heap view;

  static final class Screen {
    final String title = new String(TEXT.toCharArray());
    final int pin = NUMBER;
    final char initial = LETTER;
    final boolean open = true;
    final TimeUnit unit = TimeUnit.DAYS;
    final long[] payload = new long[100_000];
  }

  static final class Program {
    static final List<Object> PLANTED = new ArrayList<>();
    static final Map<Object, Screen> SCREENS = new HashMap<>();
    static final ThreadLocal<Object> LOCAL = new ThreadLocal<>();
    static long pin = NUMBER;

    @SuppressWarnings("UnnecessaryStringBuilder") // The builder itself is what is planted.
    public static void main(String[] threadNames) throws Exception {
      URL url = URI.create("http://localhost/" + TEXT).toURL();
      System.setProperty(TEXT, TEXT);
      LOCAL.set(TEXT);
      Stream.of(TEXT, NUMBER, (long) NUMBER, LETTER, TimeUnit.DAYS, Screen.class)
          .forEach(key -> SCREENS.put(key, new Screen()));
      PLANTED.addAll(List.of(TEXT, NUMBER, LETTER, url, url.toURI(), new File(TEXT), SCREENS));
      PLANTED.addAll(List.of(new StringBuilder(TEXT), TEXT.toCharArray(), new int[] {NUMBER}));
      PLANTED.addAll(List.of(new AtomicLong(NUMBER), new AtomicReference<>(TEXT), new Screen()));
      PLANTED.addAll(List.of(new BigDecimal(NUMBER), new ThreadGroup(TEXT), new Error(TEXT)));
      PLANTED.add(ByteBuffer.wrap(TEXT.getBytes(StandardCharsets.UTF_8)));
      PLANTED.add(new URLClassLoader(TEXT, new URL[] {url}, null));
      PLANTED.add(new TreeMap<>(Map.of(TEXT, NUMBER)).tailMap(TEXT));
      PLANTED.add(EnumSet.of(UnicodeScript.LATIN));
      for (String name : threadNames) {
        start(name);
      }
    }

    private static void start(String name) {
      CompletableFuture<Void> holding = new CompletableFuture<>();
      Runnable work =
          () -> {
            Screen local = new Screen();
            holding.complete(null);
            new CompletableFuture<>().join();
            LOCAL.set(local);
          };
      new Thread(work, name).start();
      holding.join();
    }
  }

  /** Each name, and what the view makes of it. */
  private static final Map<String, String> THREADS =
      Map.ofEntries(
          Map.entry("http-nio-8080-exec-12", "http-nio-8080-exec-12"),
          Map.entry("Binder:4711_1", "Binder:4711_1"),
          Map.entry("pool-1-thread-3", "pool-1-thread-3"),
          Map.entry("ForkJoinPool.commonPool-worker-1", "ForkJoinPool.commonPool-worker-1"),
          Map.entry("screen-uploader #2", "screen-uploader #2"),
          Map.entry("GET /reset?token=" + TEXT, "GET …"),
          Map.entry("POST /reset?token=" + TEXT + "1", "POST …"),
          Map.entry("POST /reset?token=" + TEXT + "2", "POST …"),
          Map.entry("sync mark@example.com", "sync …"),
          Map.entry(TEXT + "-worker-4", "…-worker-4"),
          Map.entry("job for user admin", "job for user …"),
          Map.entry("login-" + NUMBER, "login-…"),
          Map.entry("queue 4111-1111-1111-1111", "queue …"),
          Map.entry("client 10.20.30.40", "client …"),
          Map.entry("task-3fa85f64-5717-4562-b3fc-2c963f66afa6", "task-…"));

  @BeforeAll
  static void open() {
    Path dump =
        LiveDump.of(Program.class)
            .withArguments(THREADS.keySet().stream().sorted().toArray(String[]::new))
            .file();
    ObjectInspector nosy =
        reporter -> {
          reporter.getLabels().add(TEXT);
          reporter.getLeakingReasons().add(TEXT);
        };
    ObjectInspector failing =
        reporter -> {
          throw new IllegalStateException(TEXT);
        };
    HeapOptions options = HeapOptions.defaults().withCacheDirectory(cache).withBaseline(dump);
    whole = Heap.open(dump, options.withInspectors(List.of(nosy, failing)));
    whole.query(LIFECYCLE);
    view = whole.withoutSecrets();
  }

  @AfterAll
  static void close() {
    whole.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "strings()",
        "select o, to_text(o), o + '' from " + PLANTED + " o",
        "select toString(o), o.@displayName from " + PLANTED + " o",
        "select f.value from " + PLANTED + " o, fields(o) f",
        "select e.key, e.value from instances(Map) m, entries(m) e",
        "select e from `int[]` a, elements(a) e where a.length = 1",
        "select title, pin, initial, title.hash from ViewWithoutSecretsTest$Screen",
        "select ViewWithoutSecretsTest$Program.pin",
        "leaks()",
        "paths to instances(ViewWithoutSecretsTest$Screen)",
        "select holder from ViewWithoutSecretsTest$Screen",
        "threads()",
        "thread_locals()",
        "select name from loaders()",
        "properties()",
        "duplicates()",
        "baseline(strings())"
      })
  void whatTheDumpGivesAwayTheViewDoesNot(String query) {
    assertThat(allOf(whole, query)).containsAnyOf(CANARIES);
    assertThat(allOf(view, query)).doesNotContain(CANARIES);
  }

  @Test
  void noBuiltInGivesACanaryAway() {
    for (Builtin builtin : Builtin.all()) {
      String name = builtin.name();
      List<String> queries =
          switch (builtin.category()) {
            case PROPERTY -> List.of("select o.@" + name + " from " + PLANTED + " o");
            case SOURCE -> List.of(name + "()", name + "(" + PLANTED + ")");
            default -> List.of("select " + name + "(o) from " + PLANTED + " o");
          };
      queries.forEach(
          query -> assertThat(allOf(view, query + " limit 50")).as(query).doesNotContain(CANARIES));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          strings() where text = 'zqxcanary'
          strings() where text like 'zqx.*'
          ViewWithoutSecretsTest$Screen where title = 'zqxcanary'
          ViewWithoutSecretsTest$Screen where pin > 700000000
          java.lang.Integer i where i > 700000000
          instances(java.util.HashMap) m where m['zqxcanary'] != null
          instances(java.util.HashMap) m where m[739184265] != null
          instances(java.util.ArrayList) l where 'zqxcanary' in (elements(l))
          duplicates(strings() where length = 9)
          duplicates() where length = 9 and object != null
          """)
  void aRightGuessIsNotConfirmedAndRaisesADoubt(String guess) {
    String query = "select 1 from " + guess;
    assertThat(whole.query(query).toList()).isNotEmpty();

    Result result = view.query(query);

    assertThat(result.toList()).isEmpty();
    assertThat(result.doubts())
        .filteredOn(doubt -> doubt.code() == NoteCode.SECRETS_HIDDEN)
        .anyMatch(doubt -> doubt.cause().contains("view without secrets"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "histogram()",
        "info()",
        "select target.@address, pattern, suspect, retained from leaks()",
        "select open, unit, title.length, destroyed from ViewWithoutSecretsTest$Screen",
        "select address, state, stack from threads()",
        "select bytes, count, length from duplicates()",
        "select sum(bytes) from waste()",
        "select o.size from " + PLANTED + " o where o instanceof Map or o instanceof Set"
      })
  void allElseIsAsInTheDump(String query) {
    assertThat(Transcript.rows(view.query(query)))
        .isNotEmpty()
        .isEqualTo(Transcript.rows(whole.query(query)));
  }

  @Test
  void keysThatAreNamesInTheCodeStay() {
    assertThat(allOf(view, "paths to instances(ViewWithoutSecretsTest$Screen)"))
        .contains("SCREENS[DAYS]", "Screen.class]", "SCREENS[…]");
  }

  @Test
  void threadsKeepTheHarmlessPartOfTheirNames() {
    Map<Long, String> shown = new HashMap<>();
    String query = "select address, name from threads()";
    view.query(query).forEach(row -> shown.put(row.getLong("address"), row.getString("name")));
    Map<String, String> byName = new HashMap<>();
    whole
        .query(query)
        .forEach(row -> byName.put(row.getString("name"), shown.get(row.getLong("address"))));

    assertThat(byName).containsAllEntriesOf(THREADS);
    assertThat(List.of("main", "Reference Handler", "Finalizer", "Common-Cleaner"))
        .allMatch(name -> name.equals(byName.get(name)));
  }

  @Test
  void aRuleThatIsMadeInTheViewReadsOnlyTheView() {
    Session own = view.newSession();
    own.query(LIFECYCLE.replace("pin > 0", "true"));

    assertThat(own.query("leaks()").toList()).isEmpty();
    assertThat(view.withoutSecrets().query("leaks()").toList()).isNotEmpty();
  }

  @Test
  void whatATrustedRuleHasReadStaysWithIt() {
    try (Heap owner =
        Heap.open(whole.file().orElseThrow(), HeapOptions.defaults().withCacheDirectory(cache))) {
      owner.query("define word on ViewWithoutSecretsTest$Screen = title.text");
      owner.query("let known = '" + TEXT + "'");
      owner.query("define destroyed on ViewWithoutSecretsTest$Screen = word = known");
      Heap hidden = owner.withoutSecrets();
      hidden.query(
          "define both on ViewWithoutSecretsTest$Screen = case when destroyed then word end");

      assertThat(hidden.variables()).isEmpty();
      assertThat(
              Transcript.rows(
                  hidden.query(
                      "select distinct destroyed, both from ViewWithoutSecretsTest$Screen")))
          .containsExactly("true | null");
    }
  }

  @Test
  void anIndexThatTheViewBuiltServesTheDump(@TempDir Path empty) {
    String query = "select holder, count(*) from objects() group by holder order by 1";
    try (Heap fresh =
        Heap.open(whole.file().orElseThrow(), HeapOptions.defaults().withCacheDirectory(empty))) {
      fresh.withoutSecrets().buildIndex(new Cancellation());

      assertThat(Transcript.rows(fresh.query(query)))
          .anyMatch(row -> row.contains(TEXT + "1"))
          .anyMatch(row -> row.contains(TEXT + "2"));
    }
  }

  @Test
  void objectsOfTheViewHideTooAndSharksGraphIsRefused() {
    HeapObject screen =
        view.query("instances(ViewWithoutSecretsTest$Screen)")
            .toList()
            .get(0)
            .object()
            .orElseThrow();

    assertThat(screen.get("pin")).isNull();
    assertThat(String.valueOf(screen.get("title"))).startsWith("java.lang.String@");
    assertThatThrownBy(view::sharkGraph).isInstanceOf(HeapQlException.class);
  }

  /** The rows with whole traces, the notes and the doubts; or the error. */
  private static String allOf(Heap heap, String query) {
    StringBuilder all = new StringBuilder();
    try {
      Result result = heap.query(query);
      for (Row row : result) {
        for (int column = 0; column < result.columns().size(); column++) {
          all.append(row.get(column)).append('\n');
        }
      }
      return all.append(result.notes()).toString();
    } catch (HeapQlException e) {
      return all.append(e.render()).toString();
    }
  }
}
