package dev.heapql.android;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.heapql.Heap;
import dev.heapql.HeapQlException;
import dev.heapql.Result;
import dev.heapql.testing.Corpus;
import dev.heapql.testing.DumpBuilder;
import dev.heapql.testing.DumpClass;
import dev.heapql.testing.DumpInstance;
import dev.heapql.testing.LesserDumps;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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
      assertThat(heap.query("define destroyed on SyncService = stopped; " + GATE).kind())
          .isEqualTo(Result.Kind.ASSERTION_PASSED);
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
      assertThat(heap.query(GATE + " and empty(instances(Object where destroyed))").kind())
          .isEqualTo(Result.Kind.ASSERTION_PASSED);
    }
  }

  @Test
  void anObfuscatedAppMayHideWhatGoesByName() {
    for (char name = 'a'; name <= 'z'; name++) {
      app.dump.defineClass("p." + name);
    }
    app.dump.defineClass("android.app.Fragment", "mFragmentManager");

    try (Heap heap = app.open(folder)) {
      assertUndecided(heap, GATE, "--mapping");
      assertUndecided(heap, "assert empty(instances(Fragment where destroyed))", "--mapping");
      assertUndecided(heap, "assert empty(instances(app.*))", "--mapping");
      assertThat(heap.query("assert empty(instances(Activity where destroyed))").kind())
          .isEqualTo(Result.Kind.ASSERTION_PASSED);
    }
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
