package dev.heapql.android;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.Heap;
import dev.heapql.Result;
import dev.heapql.Row;
import dev.heapql.testing.DumpBuilder;
import dev.heapql.testing.DumpClass;
import dev.heapql.testing.DumpInstance;
import dev.heapql.testing.LesserDumps;
import dev.heapql.testing.RootTag;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which reference a leak is blamed on, and the rules that decide it. */
class LeakBlameTest {
  private static final String VERDICT = "select pattern, suspect, also_held from leaks()";

  @TempDir Path folder;
  private final App app = new App();
  private final DumpBuilder dump = app.dump;
  private final DumpInstance dead = app.deadScreen();

  @ParameterizedTest
  @CsvSource({
    "dismissed-dialog, ''",
    "fragment-never-added, ''",
    "cleared-viewmodel, STATIC_FIELD | static Holder.LAST | false",
    "back-stack-view, FRAGMENT_VIEW | Tab.binding → TabBinding.root | false"
  })
  void lifecyclesOfDialogsFragmentsAndViewModels(String name, String verdict)
      throws URISyntaxException {
    try (Heap heap =
        Heaps.open(Path.of(getClass().getResource(name + ".hprof.gz").toURI()), folder)) {
      assertThat(String.join("\n", Heaps.lines(heap, VERDICT))).isEqualTo(verdict);
      assertThat(Heaps.lines(heap.withoutSecrets(), VERDICT)).isEqualTo(Heaps.lines(heap, VERDICT));
      assertThat(Heaps.notes(heap, VERDICT)).noneMatch(note -> note.contains("cannot be decided"));
    }
  }

  @Test
  void twoWaysFromOneSuspectAreNoOtherHolder() {
    DumpClass lambda = dump.defineClass("app.Screen$2", "arg$1", "arg$2");
    app.statics.setStatic("task", lambda.newInstance(dead, app.view.newInstance(dead)));
    assertVerdicts("INNER_CLASS | static Statics.task → Screen$2.arg$1 | false");
  }

  @Test
  void aSecondHolderOfWhatCapturesTheObjectIsAnother() {
    DumpInstance inner = app.innerOf(dead);
    app.statics.setStatic("task", inner).setStatic("deep", dump.objectArray(inner));
    assertVerdicts("INNER_CLASS | static Statics.task → Screen$1.this$0 | true");
  }

  @Test
  void globalReferencesToDifferentClassesAreDifferentSuspects() {
    dump.root(RootTag.JNI_GLOBAL, dead);
    dump.root(RootTag.JNI_GLOBAL, app.activity.subclass("app.Other").newInstance(true));
    assertVerdicts(
        "JNI_GLOBAL | JNI global to app.Screen | false",
        "JNI_GLOBAL | JNI global to app.Other | false");
  }

  @Test
  void anObserverIsHeldByItsBinderOnADevice() {
    DumpClass transport =
        dump.defineClass("android.os.Binder")
            .subclass("android.database.ContentObserver$Transport", "mContentObserver");
    dump.root(RootTag.JNI_GLOBAL, transport.newInstance(app.innerOf(dead)));
    assertVerdicts(
        "CONTENT_OBSERVER | ContentObserver$Transport.mContentObserver → Screen$1.this$0 | false");
  }

  @ParameterizedTest
  @CsvSource({"target instanceof app.Other", "target.class = app.Other", "target in (app.Other)"})
  void aTestOfItsClassFindsAFoldedLeak(String condition) {
    DumpInstance folded = app.activity.subclass("app.Other").newInstance(true);
    app.statics.setStatic("last", dead.set("content", folded));
    try (Heap heap = app.open(folder)) {
      assertThat(
              Heaps.lines(
                  heap, "select hex(target.address), suspect from leaks() where " + condition))
          .containsExactly(folded.hex() + " | static Statics.last");
      assertThat(Heaps.lines(heap, "select folded from leaks()")).containsExactly("1");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "true, DOWNLOAD, Abort it. Then let go of it",
    "false, STATIC_FIELD, is Statics.last"
  })
  void aUsersMechanismNamesALeakOnlyWhileItIsActive(boolean open, String pattern, String advice) {
    DumpClass download = dump.defineClass("app.Download", "boolean open", "receiver");
    app.statics.setStatic("last", download.newInstance(open, app.innerOf(dead)));
    try (Heap heap = app.open(folder)) {
      heap.query(
          """
          define leak_advice_download() = "Abort it.";
          define leak_pattern on Download = "DOWNLOAD";
          define still_active on Download = open
          """);
      assertThat(Heaps.lines(heap, "select advice from leaks() where pattern = " + pattern))
          .singleElement()
          .asString()
          .contains(advice);
    }
  }

  @Test
  void aPatternThatIsNotDeclaredIsADoubt() {
    app.statics.setStatic("last", dump.defineClass("app.Download", "owner").newInstance(dead));
    try (Heap heap = app.open(folder)) {
      assertThat(Heaps.notes(heap, "define leak_pattern on Download = 'LISTNER'; leaks()"))
          .anyMatch(note -> note.contains("LISTNER, which is not declared"));
    }
  }

  @Test
  void aStrippedDumpStillTellsThatATaskHasFinished() {
    DumpInstance finished =
        dump.defineEnum("android.os.AsyncTask$Status", "PENDING", "RUNNING", "FINISHED")
            .get("FINISHED");
    DumpClass task =
        dump.defineClass("android.os.AsyncTask", "mStatus").subclass("app.Load", "owner");
    app.statics.setStatic("load", task.newInstance(dead, finished));
    Path stripped =
        LesserDumps.stripped(
            dump.writeTo(folder.resolve("app.hprof")), folder.resolve("stripped.hprof"));
    try (Heap heap = Heaps.open(stripped, folder)) {
      assertThat(Heaps.lines(heap, VERDICT))
          .containsExactly("STATIC_FIELD | static Statics.load → Load.owner | false");
      assertThat(heap.query("assert empty(leaks() where pattern = EXECUTOR_TASK)").kind())
          .isEqualTo(Result.Kind.ASSERTION_PASSED);
    }
  }

  @Test
  void aMechanismsRuleThatDoesNotFitRaisesNoDoubt() {
    DumpClass frame =
        dump.defineClass("kotlin.coroutines.jvm.internal.BaseContinuationImpl", "a")
            .subclass("app.Load", "owner");
    app.statics.setStatic("load", frame.newInstance(dead));
    try (Heap heap = app.open(folder)) {
      assertThat(heap.query("assert count(leaks()) = 1").kind())
          .isEqualTo(Result.Kind.ASSERTION_PASSED);
    }
  }

  /** Tracing each of these would take minutes. */
  @Test
  void eachOfALongChainOfLeaksHasItsOwnOtherHolders() {
    DumpClass node = dump.defineClass("app.Node", "screen", "next");
    DumpInstance head = node.newInstance(dead);
    for (int i = 0; i < 50_000; i++) {
      head = node.newInstance(app.deadScreen(), head);
    }
    app.statics.setStatic("head", head);
    dump.thread("worker").holds(RootTag.JAVA_FRAME, dump.objectArray(dead));
    try (Heap heap = app.open(folder)) {
      assertThat(Heaps.lines(heap, "select also_held, count(*) from leaks() group by 1"))
          .containsExactlyInAnyOrder("false | 50000", "true | 1");
      List<Row> leaks = heap.query("leaks()").toList();
      assertThat(leaks.get(25_000).getPath("steps").toString())
          .contains("Node.next ×", "Leaking: yes");
    }
  }

  private void assertVerdicts(String... verdicts) {
    try (Heap heap = app.open(folder)) {
      assertThat(Heaps.lines(heap, VERDICT)).containsExactlyInAnyOrderElementsOf(List.of(verdicts));
    }
  }
}
