package dev.heapql.analysis.paths;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.Heap;
import dev.heapql.Result;
import dev.heapql.Session;
import dev.heapql.analysis.Answers;
import dev.heapql.query.Transcript;
import dev.heapql.testing.Corpus;
import dev.heapql.testing.DumpBuilder;
import dev.heapql.testing.DumpClass;
import dev.heapql.testing.DumpInstance;
import dev.heapql.testing.RootTag;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which root is to blame, in the ways that real programs leak. */
class RootBlameTest {
  private static final Path SAMPLE = Corpus.projectRoot().resolve("examples/sample.hprof");
  private static final String DESTROYED = " to instances(Activity where destroyed)";

  @TempDir Path folder;

  private final DumpBuilder dump = DumpBuilder.art();
  private final DumpInstance loader = dump.root(RootTag.JNI_GLOBAL, dump.loader("app"));
  private final DumpClass app = dump.defineClass("app.App").loadedBy(loader);
  private final DumpClass box = dump.defineClass("app.Box", "value").loadedBy(loader);
  private final DumpInstance leak = dump.defineClass("app.Leak").loadedBy(loader).newInstance();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          roots(JNI_GLOBAL)                                        | Scanner
          (roots() where kind = JNI_GLOBAL)                        | Scanner
          (roots(JNI_GLOBAL) where object is not null)             | Scanner
          (select * from roots(JNI_GLOBAL) order by object.@address) | Scanner
          (select kind, object from roots(JNI_GLOBAL))             | Scanner
          (roots(JNI_GLOBAL, JAVA_FRAME) except roots(JAVA_FRAME)) | Scanner
          globals                                                  | Scanner
          roots(STICKY_CLASS)                                      | Product
          roots(THREAD_OBJECT)                                     | Review
          roots(JNI_GLOBAL, THREAD_OBJECT)                         | Review Scanner
          (roots(JNI_GLOBAL) union roots(THREAD_OBJECT))           | Review Scanner
          roots(STICKY_CLASS, THREAD_OBJECT)                       | Checkout Product Review
          (roots() where kind != JNI_GLOBAL)                       | Checkout Product Review
          roots()                                                  | Checkout Product Review Scanner
          everything                                               | Checkout Product Review Scanner
          """)
  void eachKindFindsItsOwnLeaksHoweverItIsSpelt(String from, String screens) {
    try (Heap heap = Heap.open(SAMPLE)) {
      Session session = heap.newSession();
      session.query("let globals = roots(JNI_GLOBAL)");
      session.query("let everything = roots()");

      assertThat(
              Transcript.rows(
                  session.query("select target.class from paths from " + from + DESTROYED)))
          .map(name -> name.replaceAll(".*\\.|Activity", ""))
          .containsExactlyInAnyOrder(screens.split(" "));
    }
  }

  @Test
  void aViaOnTheWayToAClassDoesNotCountForItsStatics() {
    assertThat(
            Answers.of(
                SAMPLE, "select target.class from paths" + DESTROYED + " via android.os.Message"))
        .containsExactly("com.example.shop.CheckoutActivity");
  }

  @Test
  void aStaticBelongsToItsClassThoughJniGlobalsHoldTheClassAndItsLoader() {
    dump.root(RootTag.JNI_GLOBAL, app.setStatic("last", leak));

    assertThat(pathsFrom("roots(JNI_GLOBAL)")).isEmpty();
    assertThat(pathsFrom("roots(STICKY_CLASS)"))
        .containsExactly("class loaded by ClassLoader → static App.last | 1 | false");
    assertThat(Answers.of(dump, folder, "select root, root_kind, length from paths to Leak"))
        .containsExactly("app.App | STICKY_CLASS | 1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"object.name like 'app.*'", "object.name != 'java.lang.String'"})
  void aFilterOnStickyClassesCannotRuleOutTheStaticsOfOthers(String filter) {
    dump.classNamed("java.lang.String");
    app.setStatic("last", leak).setStatic("soft", dump.softReference(box.newInstance()));
    String from = "paths from (roots(STICKY_CLASS) where " + filter + ")";
    try (Heap heap = Heap.open(Answers.save(dump, folder))) {
      Result blind = heap.query(from + " to Leak");
      Result healthy = heap.query(from + " to Box");

      assertThat(blind.stream()).isEmpty();
      assertThat(blind.doubts()).singleElement().asString().contains("paths from classes(");
      assertThat(healthy.stream()).isEmpty();
      assertThat(healthy.doubts()).isEmpty();
      assertThat(Transcript.rows(heap.query("select shape from paths from classes(app.*) to Leak")))
          .containsExactly("static App.last → app.Leak");
    }
  }

  @Test
  void aRunningThreadIsNotTheFaultOfAJniGlobalOnIt() {
    DumpInstance thread =
        dump.classNamed("java.lang.Thread")
            .subclass("app.Upload", "screen")
            .newInstance()
            .set("name", "upload")
            .set("screen", leak);
    dump.start(thread).holds(RootTag.JAVA_FRAME, thread);
    dump.root(RootTag.JNI_GLOBAL, thread);

    assertThat(pathsFrom("roots(JNI_GLOBAL)")).isEmpty();
    assertThat(pathsFrom("roots(THREAD_OBJECT)"))
        .containsExactly("thread \"upload\" → Upload.screen | 1 | false");
    assertThat(pathsFrom("roots(JAVA_FRAME)"))
        .containsExactly("local variable of thread \"upload\" → Upload.screen | 1 | true");
  }

  @Test
  void whatTheThreadsOfAPoolShareIsAThreadLeak() {
    DumpInstance queue = box.newInstance(box.newInstance(leak));
    dump.thread("pool-1").holds(RootTag.JAVA_FRAME, queue);
    dump.thread("pool-2").holds(RootTag.JAVA_FRAME, queue);

    assertThat(pathsFrom("roots(THREAD_OBJECT)"))
        .containsExactly("thread \"pool-1\" → <local> → Box.value ×2 | 3 | false");
  }

  @Test
  void aSingletonIsAStaticLeakThoughTheMainThreadReachesItThroughAnother() {
    DumpInstance bus = box.newInstance(leak);
    DumpInstance activityThread = box.newInstance(box.newInstance(bus));
    app.setStatic("bus", bus).setStatic("current", activityThread);
    dump.thread("main").holds(RootTag.JAVA_FRAME, activityThread);

    assertThat(pathsFrom("roots(STICKY_CLASS)"))
        .containsExactly("class loaded by ClassLoader → static App.bus → Box.value | 2 | true");
    assertThat(pathsFrom("roots(THREAD_OBJECT)")).isEmpty();
  }

  @Test
  void bothAreToBlameForWhatAJniGlobalAndAStaticHold() {
    app.setStatic("binder", dump.root(RootTag.JNI_GLOBAL, box.newInstance(box.newInstance(leak))));

    assertThat(pathsFrom("roots(JNI_GLOBAL)"))
        .containsExactly("JNI global → Box.value ×2 | 2 | true");
    assertThat(pathsFrom("roots(STICKY_CLASS)")).singleElement().asString().endsWith("| 3 | true");
  }

  @ParameterizedTest
  @ValueSource(strings = {"paths", "all paths"})
  void ofSeveralKindsTheOneToBlameIsShownThoughItsPathIsLonger(String paths) {
    DumpInstance singleton = box.newInstance(leak);
    dump.root(RootTag.JNI_GLOBAL, box.newInstance(singleton));
    app.setStatic("holder", box.newInstance(box.newInstance(singleton)));
    dump.thread("main");

    assertThat(
            Answers.of(
                dump,
                folder,
                "select root_kind from " + paths + " from roots(JNI_GLOBAL, STICKY_CLASS) to Leak"))
        .containsExactly("STICKY_CLASS");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Bus", "Bus.listeners"})
  void aViaOpensASingletonAndWhatOnlyItHolds(String via) {
    DumpInstance bus = dump.defineClass("app.Bus", "listeners").newInstance(dump.arrayList(leak));
    app.setStatic("bus", bus);
    dump.root(RootTag.JNI_GLOBAL, box.newInstance(bus));
    String query = "select steps from paths from roots(JNI_GLOBAL) to Leak";

    assertThat(Answers.of(dump, folder, query)).isEmpty();
    assertThat(Answers.of(dump, folder, query + " via " + via))
        .containsExactly("JNI global → Box.value → Bus.listeners[0]");
  }

  @Test
  void aLeakedLoaderIsNotExplainedByItsOwnStatics() {
    DumpInstance plugin = dump.loader("plugin");
    DumpClass main = dump.defineClass("plugin.Main").loadedBy(plugin).setStatic("loader", plugin);
    app.setStatic("driver", main.newInstance());
    String to = " to object(" + plugin.hex() + ")";

    assertThat(Answers.of(dump, folder, "select steps from paths" + to))
        .containsExactly(
            "class loaded by ClassLoader → static App.driver → <class> → static Main.loader");
    assertThat(Answers.of(dump, folder, "select root from paths from roots(STICKY_CLASS)" + to))
        .isEmpty();
  }

  @Test
  void aTraceKeepsTheSoftReferenceThatAClassHangsBy() {
    DumpInstance plugin = dump.loader("plugin");
    dump.defineClass("plugin.Cache").loadedBy(plugin).setStatic("last", leak);
    app.setStatic("plugin", dump.softReference(plugin));

    assertThat(Answers.of(dump, folder, "select steps from paths to Leak through SOFT"))
        .containsExactly(
            "class loaded by ClassLoader → static App.plugin → Reference.referent"
                + " → <defined class> → static Cache.last");
  }

  private List<String> pathsFrom(String roots) {
    return Answers.of(
        dump, folder, "select steps, length, also_held from paths from " + roots + " to Leak");
  }
}
