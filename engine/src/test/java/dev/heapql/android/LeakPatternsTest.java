package dev.heapql.android;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.Heap;
import dev.heapql.testing.DumpBuilder;
import dev.heapql.testing.DumpClass;
import dev.heapql.testing.DumpInstance;
import dev.heapql.testing.RootTag;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Android's patterns, and what is no leak. Those of any JVM are in {@link LiveLeaksTest}. */
class LeakPatternsTest {
  @TempDir Path folder;
  private final App app = new App();
  private final DumpBuilder dump = app.dump;
  private final DumpInstance dead = app.deadScreen();

  @Test
  void aStaticContext() {
    app.statics.setStatic("context", dead);
    assertLeak("STATIC_FIELD | static Statics.context");
  }

  @Test
  void aStaticViewLeaksItsActivity() {
    DumpInstance button = app.view.newInstance(app.wrapper.newInstance(dead));
    app.statics.setStatic("button", button);
    dead.set("content", button);
    assertLeak("STATIC_FIELD | static Statics.button");
  }

  @Test
  void anInnerClass() {
    app.statics.setStatic("task", app.innerOf(dead));
    assertLeak("INNER_CLASS | static Statics.task → Screen$1.this$0");
  }

  @Test
  void aDelayedMessageShowsWhatItIsAndWhenItIsDue() {
    DumpClass message =
        dump.defineClass(
            "android.os.Message", "next", "callback", "int what", "long when", "target");
    DumpInstance delayed = message.newInstance(null, app.innerOf(dead), 7, 91_000L);
    DumpClass queue = dump.defineClass("android.os.MessageQueue", "mMessages", "boolean mQuitting");
    app.statics.setStatic(
        "queue", queue.newInstance(message.newInstance(message.newInstance(delayed))));
    dump.defineClass("leakcanary.KeyedWeakReference").setStatic("heapDumpUptimeMillis", 1_000L);
    String trace = assertLeak("HANDLER_MESSAGE | Message.callback → Screen$1.this$0");
    assertThat(trace).contains("what = 7, callback = app.Screen$1, due in 1m 30s");
  }

  @Test
  void aJniGlobal() {
    dump.root(
        RootTag.JNI_GLOBAL, dump.defineClass("app.NativeCallback", "owner").newInstance(dead));
    assertLeak("JNI_GLOBAL | NativeCallback.owner");
  }

  @Test
  void aRootThatHoldsTheObjectItself() {
    dump.root(RootTag.JNI_GLOBAL, dead);
    assertLeak("JNI_GLOBAL | JNI global to app.Screen");
  }

  @Test
  void aLocalVariable() {
    dump.thread("worker").frame(app.statics, "run", "Statics.java", 3, dead);
    assertLeak("RUNNING_THREAD | local variable in app.Statics.run");
  }

  @Test
  void aBinderStub() {
    dump.root(
        RootTag.JNI_GLOBAL,
        dump.defineClass("android.os.Binder").subclass("app.Stub", "this$0").newInstance(dead));
    assertLeak("BINDER_STUB | Stub.this$0");
  }

  @Test
  void aFieldOfWhatIsRightlyAlive() {
    dump.root(RootTag.JNI_GLOBAL, app.liveScreen().set("content", dead));
    assertLeak("FIELD | Screen.content");
  }

  @Test
  void aRunningAnimatorKeepsItsWeakTarget() {
    animate(true);
    assertLeak(
        "OBJECT_ANIMATOR | static Statics.animations[…] → ObjectAnimator.mTarget → Reference.referent");
  }

  @Test
  void anAnimatorIsBlamedOnlyAsALastResort() {
    animate(true);
    Object chain = dead;
    for (int i = 0; i < 6; i++) {
      chain = dump.objectArray(chain);
    }
    app.statics.setStatic("nested", chain);
    try (Heap heap = app.open(folder)) {
      assertThat(Heaps.lines(heap, "select pattern from leaks()")).containsExactly("STATIC_FIELD");
    }
  }

  @Test
  void aStoppedAnimatorIsNoLeak() {
    animate(false);
    assertNoLeak();
  }

  @Test
  void aViewsOwnClickListenerIsNoLeak() {
    DumpInstance live = app.liveScreen();
    for (DumpInstance screen : List.of(live, dead)) {
      screen.set("content", app.view.newInstance(screen).set("mListener", app.innerOf(screen)));
    }
    app.statics.setStatic("foreground", live);
    assertNoLeak();
  }

  @Test
  void aCycleThatNoRootReachesIsNoLeak() {
    dead.set("content", app.deadScreen().set("content", dead));
    assertNoLeak();
  }

  @Test
  void whatIsSoftlyOrWeaklyHeldIsNoLeak() {
    app.statics
        .setStatic("soft", dump.softReference(dead))
        .setStatic("weak", dump.weakReference(app.deadScreen()));
    assertThat(assertNoLeak()).anyMatch(note -> note.startsWith("left out: 2 destroyed"));
  }

  @Test
  void whatWaitsForItsFinalizerIsNoLeak() {
    app.statics.setStatic("finalizers", dump.finalReference(dead));
    DumpInstance beingFinalized = app.deadScreen();
    dump.thread("FinalizerDaemon").holds(RootTag.JAVA_FRAME, beingFinalized);
    app.statics.setStatic(
        "daemon",
        dump.defineClass("java.lang.Daemons$FinalizerDaemon", "finalizingObject")
            .newInstance(beingFinalized));
    assertNoLeak();
  }

  private void animate(boolean running) {
    DumpClass animator =
        dump.defineClass("android.animation.Animator", "mListeners")
            .subclass("android.animation.ObjectAnimator", "mTarget", "boolean mRunning");
    app.statics.setStatic(
        "animations",
        dump.arrayList(
            animator.newInstance(dump.weakReference(app.view.newInstance(dead)), running)));
    app.statics.setStatic("shortcut", dump.weakReference(dead));
  }

  private String assertLeak(String patternAndSuspect) {
    try (Heap heap = app.open(folder)) {
      assertThat(
              Heaps.lines(
                  heap, "select hex(target.address), also_held, pattern, suspect from leaks()"))
          .containsExactly(dead.hex() + " | false | " + patternAndSuspect);
      return Heaps.onlyTrace(heap).toString();
    }
  }

  private List<String> assertNoLeak() {
    try (Heap heap = app.open(folder)) {
      assertThat(Heaps.lines(heap, "leaks()")).isEmpty();
      return Heaps.notes(heap, "leaks()");
    }
  }
}
