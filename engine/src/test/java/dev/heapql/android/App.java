package dev.heapql.android;

import dev.heapql.Heap;
import dev.heapql.HeapOptions;
import dev.heapql.testing.DumpBuilder;
import dev.heapql.testing.DumpClass;
import dev.heapql.testing.DumpInstance;
import java.nio.file.Path;

/** An Android app's heap under construction, with as much of the framework as Shark reads. */
final class App {
  final DumpBuilder dump = DumpBuilder.art();
  final DumpClass context = dump.defineClass("android.content.Context");
  final DumpClass wrapper = context.subclass("android.content.ContextWrapper", "mBase");
  final DumpClass contextImpl = context.subclass("android.app.ContextImpl", "mOuterContext");
  final DumpClass activity = wrapper.subclass("android.app.Activity", "boolean mDestroyed");
  final DumpClass view =
      dump.defineClass(
          "android.view.View",
          "mContext",
          "mParent",
          "mAttachInfo",
          "int mWindowAttachCount",
          "int mID",
          "mListener");
  final DumpClass screen = activity.subclass("app.Screen", "content");

  /** For static fields. */
  final DumpClass statics = dump.defineClass("app.Statics");

  private final DumpClass inner = dump.defineClass("app.Screen$1", "this$0");

  DumpInstance deadScreen() {
    return screen.newInstance().set("mDestroyed", true);
  }

  DumpInstance liveScreen() {
    return screen.newInstance();
  }

  DumpInstance innerOf(DumpInstance outer) {
    return inner.newInstance(outer);
  }

  void runsOn(String manufacturer, int apiLevel) {
    dump.defineClass("android.os.Build")
        .setStatic("MANUFACTURER", manufacturer)
        .setStatic("MODEL", "One")
        .setStatic("ID", "TEST");
    dump.defineClass("android.os.Build$VERSION").setStatic("SDK_INT", apiLevel);
  }

  Heap open(Path folder) {
    return open(folder, HeapOptions.defaults());
  }

  Heap open(Path folder, HeapOptions options) {
    return Heaps.open(dump.writeTo(folder.resolve("app.hprof")), folder, options);
  }
}
