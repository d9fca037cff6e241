package dev.heapql.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.AcceptedLeaks;
import dev.heapql.Heap;
import dev.heapql.HeapOptions;
import dev.heapql.Query;
import dev.heapql.Result;
import dev.heapql.analysis.Answers;
import dev.heapql.testing.Corpus;
import dev.heapql.testing.DumpBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Runs each query of docs/cookbook.md, as it stands there, on a dump that has an answer. */
class CookbookTest {
  private static final Path SAMPLE = Corpus.projectRoot().resolve("examples/sample.hprof");
  private static final Pattern RECIPE = Pattern.compile("(?ms)^### (.*?)$.*?^```\\w+\\R(.*?)^```$");
  private static final String GATE = "Failing a build on a new leak or a broken budget";

  @TempDir static Path folder;

  private static final Map<String, String> QUERIES = new HashMap<>();
  private static Heap server;
  private static Heap sample;
  private static Heap animated;

  /** The rows that a recipe must give, with {@code *} for any text and {@code …} for more rows. */
  private record Answer(String recipe, Heap heap, List<String> rows) {}

  @BeforeAll
  static void open() throws IOException {
    RECIPE
        .matcher(Files.readString(Corpus.projectRoot().resolve("docs/cookbook.md")))
        .results()
        .forEach(recipe -> QUERIES.put(recipe.group(1), recipe.group(2)));
    server = openWithBaseline(CookbookDumps.server(10), CookbookDumps.server(4));
    animated = openWithBaseline(CookbookDumps.animatedApp(true), CookbookDumps.animatedApp(false));
    sample = Heap.open(SAMPLE, HeapOptions.defaults().withBaseline(SAMPLE));
  }

  @AfterAll
  static void close() {
    Stream.of(server, animated, sample).forEach(Heap::close);
  }

  private static Heap openWithBaseline(DumpBuilder dump, DumpBuilder baseline) {
    return Heap.open(
        Answers.save(dump, folder),
        HeapOptions.defaults().withBaseline(Answers.save(baseline, folder)));
  }

  private static Answer answer(String recipe, Heap heap, String... rows) {
    return new Answer(recipe, heap, List.of(rows));
  }

  private static List<Answer> answers() {
    return List.of(
        answer(
            "The fields that own the heap",
            server,
            "App.listeners | 11 | 100488",
            "local variable of thread \"http50000\" at com.acme.App.render(App.java:9) | 5 | 50088",
            "…"),
        answer(
            "The entries of one map, by retained size",
            server,
            "large | long[]@ | 100000",
            "small | long[]@ | 200"),
        answer("The fields of one object", server, "table | java.util.HashMap$Node[]@", "size | 2"),
        answer("The retained size of a set of objects", server, "1048"),
        answer(
            "What only a soft reference or a finalizer keeps",
            server,
            "SOFT | long[] | 1 | 800",
            "FINALIZER | com.acme.Socket | 1 | 16"),
        answer("The owners of off-heap memory", server, "App.arena | 65536"),
        answer(
            "The path from a GC root to one object", server, "* → static App.repositories[1] | *"),
        answer(
            "The few reasons behind many objects",
            server,
            "static App.orders[] → com.acme.Order | 10 | *",
            "static App.lastOrder → com.acme.Order | 1 | *"),
        answer(
            "The next holder, once a field is cleared",
            server,
            "* → static App.cache → Cache.last → Upload.files | *"),
        answer("What a fix would free", server, "100504 | 0"),
        answer(
            "Repeated text, and the fields with the copies",
            server,
            "EUR | Order.currency | 11",
            "…"),
        answer(
            "Collections with unused capacity",
            server,
            "Order.notes | 11 | 176",
            "App.listeners | 1 | 14"),
        answer(
            "The request that each of the largest threads was serving",
            server,
            "http50000 | 50* | /export",
            "http104 | * | /login"),
        answer("The cost of each ThreadLocal", server, "java.lang.ThreadLocal@ | 2 | 800"),
        answer("The owners of thread pools", server, "com.acme.Client | pool | 6"),
        answer(
            "Virtual threads, by where they wait",
            server,
            "at com.acme.App.fetch(App.java:21) | java.util.concurrent.Semaphore$FairSync | 2 | 4096"),
        answer("Statements that were never closed", server, "select 1 | 2", "commit | 1"),
        answer(
            "Everything that holds an undeployed web application",
            server,
            "* → static App.timerLoader | *",
            "* → static App.driver → <class> → <loader> | *"),
        answer(
            "Classes that are loaded more than once",
            server,
            "shop.Driver | [*WebappClassLoaderBase@, *WebappClassLoaderBase@]"),
        answer(
            "Destroyed screens, and the reference to blame",
            sample,
            "com.example.shop.ProductActivity | STATIC_FIELD | static Analytics.lastScreen | 1",
            "com.example.shop.ScannerActivity | JNI_GLOBAL | *.this$0 | 1",
            "com.example.shop.ReviewActivity | RUNNING_THREAD | Thread.target → * | 1",
            "com.example.shop.CheckoutActivity | HANDLER_MESSAGE | Message.target → * | 1"),
        answer(
            "The message or animator that holds a destroyed screen",
            animated,
            "com.acme.Splash@ | android.animation.ObjectAnimator@",
            "com.acme.Login@ | android.os.Message@"),
        answer(
            "Bitmaps that are huge, or decoded twice",
            sample,
            "32 | 32 | * | 2 | 8192 | [ImageCache.thumbnails, CheckoutActivity$TimeoutHandler.this$0]"),
        answer(
            "What native code pins",
            sample,
            "0x… | *$ApplicationThread | true | 1",
            "0x… | *$DecodeCallback | false | 1"),
        answer(
            "What grew, and under which field",
            server,
            "Order.notes | java.util.HashMap$Node[] | 6 | 480",
            "…"));
  }

  @TestFactory
  Stream<DynamicTest> eachRecipeGivesItsAnswer() {
    return answers().stream()
        .map(answer -> DynamicTest.dynamicTest(answer.recipe(), () -> check(answer)));
  }

  private static void check(Answer answer) {
    List<String> rows = Transcript.rows(answer.heap().query(QUERIES.get(answer.recipe())));
    String expected = String.join("\n", answer.rows());

    assertThat(String.join("\n", rows))
        .as(answer.recipe())
        .matches(
            Pattern.quote(expected).replace("*", "\\E.*\\Q").replace("\n…", "\\E(?s:\n.*)\\Q"));
  }

  @Test
  void theGatePassesAcceptedLeaksAndFailsANewOne() {
    Path file = folder.resolve("accepted.txt");
    AcceptedLeaks accepted = AcceptedLeaks.update(file);
    Path earlier = Answers.save(CookbookDumps.animatedApp(false), folder);
    try (Heap heap = Heap.open(earlier)) {
      accepted.add(heap);
    }
    accepted.write();

    HeapOptions options = HeapOptions.defaults().withAcceptedLeaks(file);
    try (Heap same = Heap.open(earlier, options);
        Heap later = Heap.open(animated.file().orElseThrow(), options)) {
      assertThat(outcomes(same)).containsExactly("ASSERTION_PASSED", "ASSERTION_PASSED");
      assertThat(outcomes(later))
          .containsExactly("ASSERTION_FAILED com.acme.Login", "ASSERTION_PASSED");
    }
  }

  private static List<String> outcomes(Heap heap) {
    List<String> outcomes = new ArrayList<>();
    for (Query statement : heap.newSession().prepare(QUERIES.get(GATE)).statements()) {
      Result result = statement.run();
      boolean failed = result.kind() == Result.Kind.ASSERTION_FAILED;
      Stream<String> leaked =
          failed
              ? result.stream().map(row -> " " + row.getObject("target").className())
              : Stream.empty();
      outcomes.add(result.kind() + leaked.collect(Collectors.joining()));
    }
    return outcomes;
  }

  @Test
  void noRecipeGoesUnchecked() {
    assertThat(Stream.concat(answers().stream().map(Answer::recipe), Stream.of(GATE)))
        .containsExactlyInAnyOrderElementsOf(QUERIES.keySet());
  }
}
