package dev.heapql.android;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heapql.Heap;
import dev.heapql.testing.DumpBuilder;
import dev.heapql.testing.DumpClass;
import dev.heapql.testing.DumpInstance;
import dev.heapql.testing.DumpObject;
import java.nio.file.Path;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AndroidPropertiesTest {
  @TempDir Path folder;
  private final App app = new App();
  private final DumpBuilder dump = app.dump;

  @Test
  void nativeBytesAreThoseOfTheCleanersThatHaveNotRun() {
    DumpClass registry =
        dump.defineClass("libcore.util.NativeAllocationRegistry", "long size")
            .setStatic("IS_MALLOCED", 1L);
    DumpClass thunk =
        dump.defineClass("libcore.util.NativeAllocationRegistry$CleanerThunk", "this$0");
    DumpClass cleaner =
        dump.classNamed("java.lang.ref.PhantomReference")
            .subclass("sun.misc.Cleaner", "thunk", "next");
    BiFunction<DumpObject, Long, DumpInstance> register =
        (owner, size) ->
            cleaner.newInstance(thunk.newInstance(registry.newInstance(size)), null, owner);
    DumpInstance own = dump.object();
    DumpInstance shared = dump.object();
    DumpInstance freed = dump.object();
    DumpInstance hasRun = register.apply(freed, 8000L);
    app.statics
        .setStatic(
            "cleaners",
            dump.objectArray(
                register.apply(own, 101L),
                register.apply(own, 20L),
                register.apply(shared, 4000L),
                hasRun.set("next", hasRun)))
        .setStatic("all", dump.objectArray(own, shared, freed))
        .setStatic("shared", shared);
    try (Heap heap = app.open(folder)) {
      assertThat(Heaps.lines(heap, "select native from elements(app.Statics.`all`)"))
          .containsExactly("120", "4000", "0");
      assertThat(
              Heaps.lines(
                  heap,
                  "select app.Statics.`all`.retained_native, app.Statics.class.retained_native"))
          .containsExactly("120 | 4120");
    }
  }

  @Test
  void anObjectKnowsItsHeapAndWhereItWasAllocated() {
    dump.inHeap("zygote");
    DumpInstance shared = dump.object();
    dump.inHeap("app");
    DumpInstance own = dump.object();
    own.allocatedAt(app.screen, "onCreate", "Screen.kt", 12);
    app.statics.setStatic("both", dump.objectArray(shared, own));
    try (Heap heap = app.open(folder)) {
      assertThat(Heaps.lines(heap, "select heap, allocated_at from elements(app.Statics.both)"))
          .containsExactly("zygote | null", "app | app.Screen.onCreate(Screen.kt:12)");
      assertThatThrownBy(() -> heap.query("objects() where heap = 'ap'"))
          .hasMessageContaining("'ap'");
    }
  }

  @Test
  void artsReferencesGoThroughTheirStates() {
    DumpInstance dequeued = dump.phantomReference(null);
    DumpInstance queue =
        dump.defineClass("java.lang.ref.ReferenceQueue")
            .setStatic("sQueueNextUnenqueued", dequeued)
            .newInstance();
    DumpInstance last = dump.weakReference(null).set("queue", queue);
    DumpInstance unregistered = dump.weakReference(null);
    app.statics.setStatic(
        "references",
        dump.objectArray(
            dump.weakReference(queue),
            dump.weakReference(null).set("queue", queue).set("pendingNext", last),
            last.set("queueNext", last).set("pendingNext", last),
            dump.weakReference(null).set("queue", queue).set("queueNext", dequeued),
            unregistered.set("pendingNext", unregistered)));
    try (Heap heap = app.open(folder)) {
      assertThat(Heaps.lines(heap, "select state from elements(app.Statics.`references`)"))
          .containsExactly("ACTIVE", "PENDING", "ENQUEUED", "INACTIVE", "INACTIVE");
    }
  }

  @Test
  void finalizersThatAreDueComeFirst() {
    DumpInstance inUse = app.liveScreen().set("content", new byte[1000]);
    DumpInstance due = dump.object();
    app.statics
        .setStatic("inUse", inUse)
        .setStatic(
            "finalizers",
            dump.objectArray(
                dump.finalReference(inUse), dump.finalReference(null).set("zombie", due)));
    try (Heap heap = app.open(folder)) {
      assertThat(Heaps.lines(heap, "select class, pending, holder from finalizers()"))
          .containsExactly(
              "java.lang.Object | true | Statics.finalizers", "app.Screen | false | Statics.inUse");
    }
  }

  @Test
  void infoNamesTheDeviceAndCountsWhatIsReachable() {
    app.runsOn("Example", 34);
    app.deadScreen();
    DumpInstance screen = app.liveScreen().set("mBase", app.contextImpl.newInstance());
    app.statics.setStatic(
        "held",
        dump.objectArray(
            app.view.newInstance(screen),
            app.view.newInstance(screen),
            dump.defineClass("android.os.Binder").newInstance()));
    try (Heap heap = app.open(folder)) {
      assertThat(Heaps.lines(heap, "info()"))
          .contains(
              "android_api | 34",
              "device | Example One",
              "activities | 1",
              "views | 2",
              "view_root_impls | 0",
              "app_contexts | 1",
              "local_binders | 1");
    }
  }
}
