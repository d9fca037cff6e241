package dev.heapql.hprof.perfetto;

import static dev.heapql.hprof.perfetto.ArtGraphEncoder.root;
import static dev.heapql.hprof.perfetto.TraceFiles.interned;
import static dev.heapql.hprof.perfetto.TraceFiles.object;
import static dev.heapql.hprof.perfetto.TraceFiles.type;

import dev.heapql.hprof.RootKind;
import java.util.List;
import java.util.stream.Stream;

/**
 * A small app, in four packets: roots, two of objects, and names.
 *
 * <pre>
 * class Shop ─ screens → ArrayList → [destroyed Screen, live Screen, null]
 *            ─ cache → HashMap → [null, Node] → String, byte[100]
 *            ─ weak → WeakReference → a
 *            ─ (runtime internal) → Bitmap
 * </pre>
 */
final class ShopGraph {
  static final long SECOND = 1_000_000_000L;

  private static final List<String> FIELDS =
      List.of(
          "java.util.List com.shop.Shop.screens",
          "java.util.Map com.shop.Shop.cache",
          "java.lang.ref.WeakReference com.shop.Shop.weak",
          "java.lang.Object[] java.util.ArrayList.elementData",
          "java.util.HashMap$Node[] java.util.HashMap.table",
          "java.lang.Object java.util.HashMap$Node.key",
          "java.util.HashMap$Node java.util.HashMap$Node.next",
          "java.lang.Object java.util.HashMap$Node.value",
          "java.lang.Object java.lang.ref.Reference.referent",
          "android.app.FragmentController android.app.Activity.mFragments",
          "android.view.Window android.app.Activity.mWindow",
          "android.app.FragmentHostCallback android.app.FragmentController.mHost",
          "android.app.FragmentManagerImpl android.app.FragmentHostCallback.mFragmentManager",
          "android.app.FragmentHostCallback android.app.FragmentManagerImpl.mHost",
          "java.lang.Object a.b");

  private ShopGraph() {}

  static List<ProtoMessage> packets(int sequence, int pid, long nanos) {
    ProtoMessage roots = new ProtoMessage().message(7, root(RootKind.STICKY_CLASS, 1));
    return TraceFiles.packets(
        sequence, pid, nanos, List.of(roots, screens(), caches(), typesAndNames()));
  }

  static byte[] trace() {
    return TraceFiles.of(packets(1, 4711, SECOND));
  }

  private static ProtoMessage screens() {
    return objects(
        object(1, 3, 2, 20, 30).number(3, 200).packed(4, 1, 2, 3).packed(10, 40).number(9, 1),
        object(2, 4, 3),
        object(3, 5, 4, 8, 0).number(3, 24),
        object(4, 14, 5, 12),
        object(5, 15, 6),
        object(6, 16, 7),
        object(7, 17, 0),
        object(8, 14, 9, 12),
        object(9, 15, 10),
        object(10, 16, 11),
        object(11, 17, 10),
        object(12, 1));
  }

  private static ProtoMessage caches() {
    ProtoMessage map = new ProtoMessage().number(7, 8).number(2, 6).packed(5, 21);
    return objects(
        map,
        object(21, 7, 0, 1).number(6, 21).number(3, 20),
        object(22, 8, 23, 0, 24),
        object(23, 9).number(3, 32),
        object(24, 10).number(3, 112),
        object(30, 12, 31),
        object(31, 18, 0),
        object(40, 19).number(13, 640).number(14, 480),
        object(50, 1).number(9, 2));
  }

  private static ProtoMessage objects(ProtoMessage... objects) {
    ProtoMessage graph = new ProtoMessage();
    Stream.of(objects).forEach(object -> graph.message(2, object));
    return graph;
  }

  private static ProtoMessage typesAndNames() {
    ProtoMessage graph = new ProtoMessage().message(9, type(1, "java.lang.Object", 8));
    Stream.of(
            type(2, "com.shop.Shop", 8),
            type(3, "java.lang.Class<com.shop.Shop>", 0),
            type(4, "java.util.ArrayList", 20, 4),
            type(5, "java.lang.Object[]", 0),
            type(6, "java.util.HashMap", 40, 5),
            type(7, "java.util.HashMap$Node[]", 0),
            type(8, "java.util.HashMap$Node", 24, 6, 7, 8),
            type(9, "java.lang.String", 0),
            type(10, "byte[]", 0),
            type(11, "java.lang.ref.Reference", 24, 9),
            type(13, "android.app.Activity", 300, 10, 11),
            type(15, "android.app.FragmentController", 12, 12),
            type(16, "android.app.FragmentHostCallback", 40, 13),
            type(17, "android.app.FragmentManagerImpl", 100, 14),
            type(18, "a", 12, 15).number(2, 1),
            type(19, "android.graphics.Bitmap", 46))
        .forEach(type -> graph.message(9, type.number(5, 1)));
    graph.message(9, type(12, "java.lang.ref.WeakReference", 24).number(5, 11));
    graph.message(9, type(14, "com.shop.Screen", 320).number(5, 13));
    graph.message(8, interned(1, "/data/app/~~x==/com.shop-y==/base.apk"));
    for (int i = 0; i < FIELDS.size(); i++) {
      graph.message(4, interned(i + 1, FIELDS.get(i)));
    }
    return graph;
  }
}
