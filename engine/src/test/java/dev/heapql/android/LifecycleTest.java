package dev.heapql.android;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.Heap;
import dev.heapql.testing.DumpBuilder;
import dev.heapql.testing.DumpClass;
import dev.heapql.testing.DumpInstance;
import dev.heapql.testing.DumpObject;
import dev.heapql.testing.RootTag;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The prelude's rules. */
class LifecycleTest {
  @TempDir Path folder;
  private final App app = new App();
  private final DumpBuilder dump = app.dump;
  private final Map<DumpObject, Boolean> expected = new LinkedHashMap<>();

  @Test
  void anActivityOrWindowSaysSoItself() {
    DumpClass window = dump.defineClass("android.view.Window", "boolean mDestroyed", "mContext");
    DumpClass shadowing = app.activity.subclass("app.Shadowing", "boolean mDestroyed");
    expect(true, app.deadScreen(), window.newInstance(true), shadowing.newInstance(false, true));
    expect(false, app.liveScreen(), window.newInstance(false), shadowing.newInstance(true, false));
    check();
  }

  @ParameterizedTest
  @ValueSource(strings = {"android.app.Fragment", "android.support.v4.app.Fragment"})
  void anOldFragmentHasLostItsManager(String name) {
    DumpClass fragment = dump.defineClass(name, "mFragmentManager");
    expect(true, fragment.newInstance());
    expect(false, fragment.newInstance(dump.object()));
    check();
  }

  @ParameterizedTest
  @CsvSource({"state, true", "mState, true", "mState, false"})
  void anAndroidXFragmentGoesByItsRegistry(String stateField, boolean replacesRegistry) {
    Map<String, DumpInstance> states =
        dump.defineEnum(
            "androidx.lifecycle.Lifecycle$State", "DESTROYED", "INITIALIZED", "RESUMED");
    DumpClass registry = dump.defineClass("androidx.lifecycle.LifecycleRegistry", stateField);
    DumpClass fragment =
        dump.defineClass(
            "androidx.fragment.app.Fragment",
            "mLifecycleRegistry",
            "mFragmentManager",
            "boolean mCalled",
            replacesRegistry ? "mMaxState" : "int mIndex");
    DumpInstance fresh = registry.newInstance(states.get("INITIALIZED"));
    expect(true, fragment.newInstance(registry.newInstance(states.get("DESTROYED"))));
    expect(replacesRegistry, fragment.newInstance(fresh, null, true));
    expect(
        false,
        fragment.newInstance(fresh, null, false),
        fragment.newInstance(fresh, dump.object(), true),
        fragment.newInstance(registry.newInstance(states.get("RESUMED")), dump.object(), true));
    check();
  }

  @Test
  void anUnboxedStateIsItsOrdinalPlusOne() {
    dump.defineEnum("app.StillBoxed", "ONE");
    DumpClass registry = dump.defineClass("androidx.lifecycle.LifecycleRegistry", "int mState");
    DumpClass fragment =
        dump.defineClass(
            "androidx.fragment.app.Fragment",
            "mLifecycleRegistry",
            "mFragmentManager",
            "boolean mCalled");
    expect(
        true,
        fragment.newInstance(registry.newInstance(1)),
        fragment.newInstance(registry.newInstance(2), null, true));
    expect(
        false,
        fragment.newInstance(),
        fragment.newInstance(registry.newInstance(2), null, false),
        fragment.newInstance(registry.newInstance(5), dump.object(), true));
    check();
  }

  @Test
  void aContextFollowsItsActivityAndMayGoInCircles() {
    DumpInstance dead = app.deadScreen();
    DumpInstance one = app.wrapper.newInstance();
    DumpInstance other = app.wrapper.newInstance(one);
    DumpInstance base = app.contextImpl.newInstance();
    DumpInstance application = app.wrapper.newInstance(base);
    expect(
        true,
        dead,
        app.wrapper.newInstance(app.wrapper.newInstance(dead)).get("mBase"),
        app.contextImpl.newInstance(dead));
    expect(true, app.wrapper.newInstance(app.contextImpl.newInstance(dead)));
    expect(
        false, one.set("mBase", other), other, base.set("mOuterContext", application), application);
    expect(false, app.wrapper.newInstance(app.liveScreen()), app.wrapper.newInstance());
    check();
  }

  @Test
  void aViewGoesWithItsActivityOrItsWindow() {
    DumpClass decor = app.view.subclass("com.android.internal.policy.DecorView");
    DumpInstance viewRoot =
        dump.defineClass("android.view.ViewRootImpl", "mView").newInstance(dump.object());
    DumpInstance live = app.liveScreen();
    DumpInstance attached = decor.newInstance(live, viewRoot, dump.object(), 1);
    expect(true, app.view.newInstance(app.wrapper.newInstance(app.deadScreen())));
    expect(
        true,
        decor.newInstance(live, null, null, 1),
        app.view.newInstance(live, viewRoot, null, 1));
    expect(false, attached, decor.newInstance(live, null, null, 0));
    // A recycled row, and one that was taken out of its list.
    expect(
        false,
        app.view.newInstance(live, attached, null, 1),
        app.view.newInstance(live, null, null, 1));
    expect(false, viewRoot);
    expect(true, viewRoot.type().newInstance());
    check();
  }

  @Test
  void aServiceLivesWhileTheActivityThreadHasIt() {
    DumpClass service = app.wrapper.subclass("android.app.Service");
    DumpInstance running = service.newInstance();
    DumpClass thread = dump.defineClass("android.app.ActivityThread", "mServices");
    thread.setStatic(
        "sCurrentActivityThread", thread.newInstance(dump.hashMap(Map.of(dump.object(), running))));
    expect(false, running);
    expect(true, service.newInstance());
    check();
  }

  @ParameterizedTest
  @ValueSource(strings = {"mQuitting", "mQuiting"})
  void aMessageQueueHasQuit(String spelling) {
    DumpClass queue = dump.defineClass("android.os.MessageQueue", "boolean " + spelling);
    expect(true, queue.newInstance(true));
    expect(false, queue.newInstance(false));
    check();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "androidx.fragment.app.Fragment",
        "android.support.v4.app.Fragment",
        "android.os.MessageQueue"
      })
  void aRuleWithoutItsFieldsGivesNullAndAHint(String name) {
    dump.root(RootTag.JNI_GLOBAL, dump.defineClass(name, "a").newInstance());
    try (Heap heap = app.open(folder)) {
      String query = "select destroyed from " + name;
      assertThat(Heaps.lines(heap, query)).containsExactly("null");
      assertThat(Heaps.notes(heap, query))
          .anyMatch(note -> note.contains(name) && note.contains("mapping file"));
      assertThat(Heaps.notes(heap, "leaks()")).anyMatch(note -> note.contains("mapping file"));
    }
  }

  private void expect(boolean destroyed, DumpObject... objects) {
    for (DumpObject object : objects) {
      expected.put(dump.root(RootTag.JNI_GLOBAL, object), destroyed);
    }
  }

  private void check() {
    try (Heap heap = app.open(folder)) {
      List<String> found =
          Heaps.lines(heap, "select hex(address) from instances(Object where destroyed)");
      expected.forEach(
          (object, destroyed) -> {
            assertThat(Heaps.lines(heap, "select destroyed from object(" + object.hex() + ")"))
                .as("%s", object)
                .containsExactly(destroyed.toString());
            assertThat(found.contains(object.hex())).as("%s", object).isEqualTo(destroyed);
          });
      assertThat(Heaps.notes(heap, "instances(Object where destroyed)"))
          .noneMatch(note -> note.contains("mapping file"));
    }
  }
}
