package dev.heapql.android;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.heapql.Heap;
import dev.heapql.HeapOptions;
import dev.heapql.HeapQlException;
import dev.heapql.Result;
import dev.heapql.testing.Corpus;
import dev.heapql.testing.DumpBuilder;
import dev.heapql.testing.DumpClass;
import dev.heapql.testing.DumpInstance;
import dev.heapql.testing.DumpObject;
import dev.heapql.testing.LesserDumps;
import dev.heapql.testing.RootTag;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The leak gate, on dumps that cannot tell whether some objects are destroyed. */
class UndecidedLeaksTest {
  private static final String GATE = "assert empty(leaks())";

  @TempDir Path folder;
  private final App app = new App();

  @Test
  void aDumpWithoutLifecyclesProvesNothing() {
    try (Heap heap =
        Heaps.open(DumpBuilder.hotSpot().writeTo(folder.resolve("jvm.hprof")), folder)) {
      assertUndecided(heap, GATE, "no class in this dump has a lifecycle");
    }
  }

  @Test
  @Tag("corpus")
  void norDoesOneOfArtWithoutTheFramework() {
    try (Heap heap = Heaps.open(Corpus.file("android/ahat-test-dump.hprof"), folder)) {
      assertUndecided(heap, GATE, "no class in this dump has a lifecycle");
    }
  }

  @Test
  void aFragmentIsFoundAfterSharksStripper() {
    DumpInstance destroyed =
        app.dump
            .defineEnum("androidx.lifecycle.Lifecycle$State", "DESTROYED", "INITIALIZED")
            .get("DESTROYED");
    DumpClass registry = app.dump.defineClass("androidx.lifecycle.LifecycleRegistry", "state");
    DumpClass fragment =
        app.dump.defineClass(
            "androidx.fragment.app.Fragment",
            "mLifecycleRegistry",
            "mFragmentManager",
            "boolean mCalled");
    app.statics.setStatic("last", fragment.newInstance(registry.newInstance(destroyed)));
    Path whole = app.dump.writeTo(folder.resolve("whole.hprof"));

    try (Heap heap =
        Heaps.open(LesserDumps.stripped(whole, folder.resolve("stripped.hprof")), folder)) {
      assertThat(Heaps.lines(heap, "select suspect from leaks()"))
          .containsExactly("static Statics.last");
      assertThat(
              Heaps.lines(heap, "select count(*) from LifecycleRegistry where state = DESTROYED"))
          .containsExactly("1");
      assertThat(heap.query(GATE).doubts()).isEmpty();
    }
  }

  @Test
  void aServiceIsUndecidedWithoutTheListOfServices() {
    app.statics.setStatic("service", serviceAsUnderRobolectric().newInstance());

    try (Heap heap = app.open(folder)) {
      assertUndecided(heap, GATE, "android.app.Service");
      assertUndecided(heap, "assert empty(instances(Service where destroyed))", "Robolectric");
      assertPasses(heap, "define destroyed on SyncService = stopped; " + GATE);
    }
  }

  @Test
  void aLeakThatIsFoundFailsTheGateWhateverElseIsInDoubt() {
    app.statics.setStatic("service", serviceAsUnderRobolectric().newInstance());
    app.statics.setStatic("screen", app.deadScreen());

    try (Heap heap = app.open(folder)) {
      Result result = heap.query(GATE);
      assertThat(result.kind()).isEqualTo(Result.Kind.ASSERTION_FAILED);
      assertThat(result.doubts()).hasSize(1);
    }
  }

  @Test
  void aRuleRaisesNoDoubtForAClassWithoutLiveInstances() {
    serviceAsUnderRobolectric().newInstance();
    app.dump.defineClass("androidx.fragment.app.Fragment", "a");
    app.statics.setStatic("screen", app.liveScreen());

    try (Heap heap = app.open(folder)) {
      assertPasses(heap, GATE + " and empty(instances(Object where destroyed))");
    }
  }

  @Test
  void anObfuscatedAppMayHideWhatGoesByName() {
    obfuscatedClasses(app.dump);
    app.dump.defineClass("android.app.Fragment", "mFragmentManager");

    try (Heap heap = app.open(folder)) {
      assertUndecided(heap, GATE, "mapping file");
      assertUndecided(heap, "assert empty(instances(Fragment where destroyed))", "mapping file");
      assertUndecided(heap, "assert empty(instances(app.*))", "mapping file");
      assertPasses(heap, "assert empty(instances(Activity where destroyed))");
    }
  }

  @Test
  void soMayOneThatRunsOnAJvm() {
    DumpBuilder dump = DumpBuilder.hotSpot();
    dump.defineClass("android.app.Activity", "boolean mDestroyed");
    obfuscatedClasses(dump);

    try (Heap heap = Heaps.open(dump.writeTo(folder.resolve("jvm.hprof")), folder)) {
      assertUndecided(heap, GATE, "mapping file");
    }
  }

  @Test
  void aWebViewsObfuscationIsNotTheApps() {
    app.screen.loadedBy(app.dump.root(RootTag.JNI_GLOBAL, app.dump.loader("app")));
    DumpObject webView = app.dump.root(RootTag.JNI_GLOBAL, app.dump.loader("webview"));
    obfuscatedClasses(app.dump).forEach(type -> type.loadedBy(webView));

    try (Heap heap = app.open(folder)) {
      assertPasses(heap, GATE + " and empty(instances(app.*))");
    }
  }

  @Test
  void anObfuscatedLibraryHidesNoFragmentThatHasItsName() {
    obfuscatedClasses(app.dump);
    app.dump.defineClass("androidx.fragment.app.Fragment", "mLifecycleRegistry");

    try (Heap heap = app.open(folder)) {
      assertPasses(heap, GATE + " and empty(instances(Fragment))");
    }
  }

  @Test
  void aMappingOfOneLineSaysThatOnlyLibrariesAreObfuscated() throws IOException {
    obfuscatedClasses(app.dump);
    Path mapping = Files.writeString(folder.resolve("none.map"), "app.Screen -> app.Screen:");
    Path dump = app.dump.writeTo(folder.resolve("debug.hprof"));

    try (Heap heap = Heaps.open(dump, folder, HeapOptions.defaults().withMapping(mapping))) {
      assertPasses(heap, GATE);
    }
  }

  @Test
  void aMappingOfWhichOnlyKeptNamesMatchIsOfAnotherBuild() throws IOException {
    obfuscatedClasses(app.dump);
    Path mapping =
        Files.write(
            folder.resolve("stale.map"),
            List.of("app.Screen -> app.Screen:", "androidx.fragment.app.Fragment -> q.a:"));
    Path dump = app.dump.writeTo(folder.resolve("repackaged.hprof"));

    try (Heap heap = Heaps.open(dump, folder, HeapOptions.defaults().withMapping(mapping))) {
      assertUndecided(heap, GATE, "p.a is obfuscated and not in it");
    }
  }

  @Test
  void aFieldOfAnUnboxedEnumDecidesNothing() {
    DumpClass session = app.dump.defineClass("app.Session", "int state");
    DumpClass presenter = app.dump.defineClass("app.Presenter", "session");
    app.dump.defineEnum("app.State", "OPEN", "CLOSED");
    app.statics.setStatic("presenter", presenter.newInstance(session.newInstance(2)));

    try (Heap heap = app.open(folder)) {
      assertUndecided(
          heap,
          "define destroyed on Presenter = session.state.ordinal = 1; " + GATE,
          "'ordinal' was only ever read from a primitive value");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"destroyed", "this.destroyed", "view = null and not destroyed"})
  void aRuleThatReadsItselfIsRefused(String rule) {
    app.dump.defineClass("app.Presenter", "view", "boolean mDestroyed");

    try (Heap heap = app.open(folder)) {
      assertThatExceptionOfType(HeapQlException.class)
          .isThrownBy(() -> heap.query("define destroyed on Presenter = " + rule))
          .withMessageContaining("the rule that is being defined");
    }
  }

  @Test
  void aRuleMayReadAFieldOfItsNameOrAnotherObjectsRule() {
    DumpClass presenter = app.dump.defineClass("app.Presenter", "boolean destroyed");
    DumpClass adapter = app.dump.defineClass("app.Adapter", "presenter");
    app.statics.setStatic("adapter", adapter.newInstance(presenter.newInstance(true)));

    try (Heap heap = app.open(folder)) {
      heap.query("define destroyed on Presenter = destroyed");
      heap.query("define destroyed on Adapter = presenter.destroyed");
      assertThat(Heaps.lines(heap, "select target.class, folded from leaks()"))
          .containsExactly("app.Adapter | 1");
    }
  }

  @Test
  void aFunctionIsNoRule() {
    try (Heap heap = app.open(folder)) {
      assertUndecided(heap, "define destroyed(x) = x.closed; " + GATE, "the function destroyed");
    }
  }

  private static List<DumpClass> obfuscatedClasses(DumpBuilder dump) {
    return Stream.of("p.a", "p.b", "p.c").map(dump::defineClass).toList();
  }

  private static void assertPasses(Heap heap, String assertion) {
    assertThat(heap.query(assertion).kind()).isEqualTo(Result.Kind.ASSERTION_PASSED);
  }

  private DumpClass serviceAsUnderRobolectric() {
    DumpClass thread = app.dump.defineClass("android.app.ActivityThread", "mServices");
    thread.setStatic("sCurrentActivityThread", thread.newInstance());
    return app.wrapper
        .subclass("android.app.Service")
        .subclass("app.SyncService", "boolean stopped");
  }

  private static void assertUndecided(Heap heap, String assertion, String reason) {
    assertThatExceptionOfType(HeapQlException.class)
        .isThrownBy(() -> heap.query(assertion))
        .satisfies(
            thrown -> {
              assertThat(thrown.kind()).isEqualTo(HeapQlException.Kind.UNDECIDED);
              assertThat(thrown.undecided().orElseThrow().doubts().toString()).contains(reason);
            });
  }
}
