package dev.heapql.android;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heapql.Heap;
import dev.heapql.HeapOptions;
import dev.heapql.HeapQlException;
import dev.heapql.testing.DumpBuilder;
import dev.heapql.testing.DumpClass;
import dev.heapql.testing.DumpInstance;
import dev.heapql.testing.RootTag;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import shark.ObjectInspector;

/** Grouping, folding, watching, and what Shark adds. */
class LeaksTest {
  @TempDir Path folder;
  private final App app = new App();
  private final DumpBuilder dump = app.dump;

  @Test
  void leaksOfOneCauseComeTogetherAndTheLargestCauseFirst() {
    app.statics.setStatic(
        "all", dump.arrayList(deadScreenOf(10), deadScreenOf(3000), deadScreenOf(20)));
    app.statics.setStatic("last", deadScreenOf(1000));
    try (Heap heap = app.open(folder)) {
      assertThat(
              Heaps.lines(
                  heap,
                  "select suspect, target.content.length, retained = target.retained from leaks()"))
          .containsExactly(
              "static Statics.all[…] | 3000 | true",
              "static Statics.all[…] | 20 | true",
              "static Statics.all[…] | 10 | true",
              "static Statics.last | 1000 | true");
    }
  }

  @Test
  void whatLeaksOnlyThroughAnotherIsFoldedIntoIt() {
    DumpInstance outer =
        app.deadScreen().set("content", app.deadScreen().set("content", app.deadScreen()));
    dump.root(RootTag.JNI_GLOBAL, outer);
    try (Heap heap = app.open(folder)) {
      assertThat(Heaps.lines(heap, "select hex(target.address), folded from leaks()"))
          .containsExactly(outer.hex() + " | 2");
      assertThat(Heaps.onlyTrace(heap).toString()).contains("Leaking only through this: 2 Screen");
      assertThat(Heaps.notes(heap, "leaks()")).isEmpty();
    }
  }

  @Test
  void aShortPathThroughAnotherLeakDoesNotHideAnObjectsOwn() {
    DumpInstance second = app.deadScreen();
    dump.root(RootTag.JNI_GLOBAL, app.deadScreen().set("content", second));
    dump.thread("worker").holds(RootTag.JAVA_FRAME, dump.objectArray(dump.objectArray(second)));
    try (Heap heap = app.open(folder)) {
      assertThat(Heaps.lines(heap, "select pattern, also_held from leaks()"))
          .containsExactlyInAnyOrder("JNI_GLOBAL | false", "RUNNING_THREAD | true");
    }
  }

  @Test
  void aSecondHolderIsPointedOut() {
    DumpInstance dead = app.deadScreen();
    app.statics.setStatic("one", dead).setStatic("other", dead);
    try (Heap heap = app.open(folder)) {
      assertThat(Heaps.lines(heap, "select also_held from leaks()")).containsExactly("true");
    }
  }

  @Test
  void onlyTheReferencesBetweenTheLivingAndTheDeadAreUnderlined() {
    DumpInstance box =
        dump.defineClass("app.Box", "value").newInstance(app.view.newInstance(app.deadScreen()));
    app.statics.setStatic("foreground", app.liveScreen().set("content", box));
    try (Heap heap = app.open(folder)) {
      assertThat(Heaps.onlyTrace(heap).steps())
          .extracting(step -> step.reference() + (step.suspect() ? "!" : ""))
          .containsExactly(
              "", "static Statics.foreground", "Screen.content!", "Box.value!", "View.mContext");
    }
  }

  @Test
  void theClassesOfADestroyedLoaderAreNotRightlyAlive() {
    DumpBuilder server = DumpBuilder.hotSpot();
    DumpInstance loader =
        server
            .classNamed("java.lang.ClassLoader")
            .subclass("host.PluginLoader", "boolean closed")
            .newInstance(true);
    DumpClass plugin = server.defineClass("plugin.Driver").loadedBy(loader);
    server.defineClass("host.Drivers").setStatic("current", plugin.newInstance());
    try (Heap heap = Heaps.open(server.writeTo(folder.resolve("server.hprof")), folder)) {
      assertThat(
              Heaps.lines(
                  heap,
                  "define destroyed on PluginLoader = closed; select pattern, suspect from leaks()"))
          .containsExactly("STATIC_FIELD | static Drivers.current");
    }
  }

  @Test
  void aLongChainOfLeaksIsExplainedOnce() {
    DumpBuilder server = DumpBuilder.hotSpot();
    DumpClass node = server.defineClass("app.Node", "job", "next");
    DumpClass job = server.defineClass("app.Job", "boolean done");
    DumpInstance head = null;
    for (int i = 0; i < 50_000; i++) {
      head = node.newInstance(job.newInstance(true), head);
    }
    server.defineClass("app.Jobs").setStatic("head", head);
    try (Heap heap = Heaps.open(server.writeTo(folder.resolve("server.hprof")), folder)) {
      assertThat(
              Heaps.lines(
                  heap,
                  "define destroyed on app.Job = done; select pattern, count(*) from leaks() group by 1"))
          .containsExactly("STATIC_FIELD | 50000");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"leakcanary", "com.squareup.leakcanary"})
  void aWatchedObjectLeaksOnceItIsRetained(String leakCanary) {
    DumpClass watch =
        dump.classNamed("java.lang.ref.WeakReference")
            .subclass(
                leakCanary + ".KeyedWeakReference", "long retainedUptimeMillis", "description");
    DumpInstance retained = dump.object();
    DumpInstance recent = dump.object();
    app.statics.setStatic("retained", retained).setStatic("recent", recent);
    app.statics.setStatic(
        "watches",
        dump.objectArray(
            watch.newInstance(5L, "was closed", retained),
            watch.newInstance(-1L, "", recent),
            watch.newInstance(5L)));
    try (Heap heap = app.open(folder)) {
      assertThat(Heaps.lines(heap, "select hex(address) from watched()"))
          .containsExactly(retained.hex());
      assertThat(Heaps.onlyTrace(heap).toString())
          .contains("static Statics.retained", "Watched by LeakCanary: was closed");
    }
  }

  @Test
  void anObfuscatedAppIsAskedForItsMapping() {
    "abcdefghij".chars().forEach(letter -> dump.defineClass("app." + (char) letter));
    try (Heap heap = app.open(folder)) {
      assertThat(Heaps.notes(heap, "leaks()")).singleElement().asString().contains("mapping file");
    }
  }

  @Test
  void anEmptyAnswerSaysIfNothingCouldHaveLeaked() {
    try (Heap heap =
        Heaps.open(DumpBuilder.hotSpot().writeTo(folder.resolve("server.hprof")), folder)) {
      assertThat(Heaps.notes(heap, "leaks()")).anyMatch(note -> note.contains("define destroyed"));
      assertThat(Heaps.notes(heap, "watched()")).anyMatch(note -> note.contains("LeakCanary"));
    }
  }

  @ParameterizedTest
  @CsvSource({"21, true", "30, false"})
  void theCatalogueMarksALeakOnTheVersionsThatHaveIt(int apiLevel, boolean known) {
    holdInTextLineCache(app.deadScreen(), apiLevel);
    try (Heap heap = app.open(folder)) {
      assertThat(
              Heaps.lines(
                  heap, "select known_leak, advice like '.*TextLine.sCached.*' from leaks()"))
          .containsExactly(known + " | " + known);
    }
  }

  @Test
  void aKnownLeakDoesNotHideTheAppsOwn() {
    DumpInstance dead = app.deadScreen();
    holdInTextLineCache(dead, 21);
    app.statics.setStatic("deep", dump.arrayList(dump.arrayList(dead)));
    try (Heap heap = app.open(folder)) {
      assertThat(
              Heaps.lines(
                  heap,
                  "select known_leak, also_held, suspect like 'static Statics.deep.*' from leaks()"))
          .containsExactly("false | true | true");
    }
  }

  @Test
  void anEmbeddersInspectorLabelsStepsAndNarrowsTheSuspects() {
    app.statics.setStatic(
        "box", dump.defineClass("app.Box", "value").newInstance(app.deadScreen()));
    ObjectInspector boxes =
        reporter -> {
          shark.HeapObject.HeapInstance instance = reporter.getHeapObject().getAsInstance();
          if (instance != null && instance.instanceOf("app.Box")) {
            reporter.getNotLeakingReasons().add("a singleton");
            reporter
                .getLabels()
                .add(
                    instance
                        .getInstanceClass()
                        .getInstances()
                        .iterator()
                        .next()
                        .getInstanceClassName());
          }
        };
    try (Heap heap = app.open(folder, HeapOptions.defaults().withInspectors(List.of(boxes)))) {
      assertThat(Heaps.lines(heap, "select suspect from leaks()")).containsExactly("Box.value");
      assertThat(Heaps.onlyTrace(heap).steps().get(1).labels())
          .contains("Leaking: no (a singleton)", "app.Box");
    }
  }

  @Test
  void anInspectorThatThrowsCostsOnlyItsLabels() {
    // Shark's inspector of views expects each to have a context.
    app.statics.setStatic("view", app.view.newInstance().set("mListener", app.deadScreen()));
    ObjectInspector broken =
        reporter -> {
          throw new IllegalStateException("out of order");
        };
    try (Heap heap = app.open(folder, HeapOptions.defaults().withInspectors(List.of(broken)))) {
      assertThat(Heaps.onlyTrace(heap).toString()).contains("Activity#mDestroyed is true");
      assertThat(Heaps.notes(heap, "leaks()"))
          .satisfiesExactlyInAnyOrder(
              note -> assertThat(note).contains("out of order"),
              note -> assertThat(note).contains("inspector VIEW"));
    }
  }

  @Test
  void aDumpThatSharkCannotReadStillHasItsLeaks() {
    app.statics
        .setStatic("context", app.deadScreen())
        .setStatic("blank", dump.emptyArray("byte", 9).withoutData());
    ObjectInspector any = reporter -> reporter.getLabels().add("seen");
    try (Heap heap = app.open(folder, HeapOptions.defaults().withInspectors(List.of(any)))) {
      assertThat(Heaps.onlyTrace(heap).toString())
          .contains("static Statics.context")
          .doesNotContain("seen");
      assertThat(Heaps.notes(heap, "leaks()"))
          .anyMatch(note -> note.contains("Shark cannot read this dump"));
      assertThatThrownBy(heap::sharkGraph)
          .isInstanceOf(HeapQlException.class)
          .hasMessageContaining("Shark cannot read");
    }
  }

  @Test
  void embeddersGetSharksGraphOfAPackedDumpToo() throws IOException {
    DumpInstance dead = app.deadScreen();
    Path packed = folder.resolve("app.hprof.gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(packed))) {
      Files.copy(dump.writeTo(folder.resolve("app.hprof")), out);
    }
    try (Heap heap = Heaps.open(packed, folder)) {
      assertThat(
              heap.sharkGraph()
                  .findObjectById(dead.address())
                  .getAsInstance()
                  .getInstanceClassName())
          .isEqualTo("app.Screen");
    }
  }

  private DumpInstance deadScreenOf(int bytes) {
    return app.deadScreen().set("content", new byte[bytes]);
  }

  private void holdInTextLineCache(DumpInstance screen, int apiLevel) {
    app.runsOn("Example", apiLevel);
    dump.defineClass("android.text.TextLine").setStatic("sCached", dump.objectArray(screen));
  }
}
