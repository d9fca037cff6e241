package dev.heapql.query;

import dev.heapql.testing.DumpBuilder;
import dev.heapql.testing.DumpClass;
import dev.heapql.testing.DumpInstance;
import dev.heapql.testing.DumpObject;
import dev.heapql.testing.RootTag;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** The dumps of the golden files, small enough that each answer can be worked out by hand. */
public final class Fixtures {
  private Fixtures() {}

  /**
   * Customers, orders, and classes with awkward names.
   *
   * <pre>
   * name city  points referrer     id customer status total closed tags
   * ada  Paris 10     null         1  ada      PAID   100   true   [gift, rush]
   * bo   Oslo  20     ada          2  ada      NEW    250   false  []
   * cy   Paris null   ada          3  bo       PAID   40    true   [gift]
   * di   null  10     cy           4  cy       NEW    40    false  null
   *                                5  null     PAID   70    false  null
   *                                6  bo       PAID   500   false  null   (a RushOrder)
   * </pre>
   */
  public static DumpBuilder shop() {
    DumpBuilder dump = DumpBuilder.hotSpot();
    Map<String, DumpInstance> status = dump.defineEnum("shop.Status", "NEW", "PAID", "SHIPPED");
    DumpClass customer = dump.defineClass("shop.Customer", "name", "city", "points", "referrer");
    DumpInstance ada = customer.newInstance("ada", "Paris", 10);
    DumpInstance bo = customer.newInstance("bo", "Oslo", 20, ada);
    DumpInstance cy = customer.newInstance("cy", "Paris", null, ada);
    DumpInstance di = customer.newInstance("di", null, 10, cy);
    DumpClass order =
        dump.defineClass(
            "shop.Order", "int id", "customer", "status", "long total", "boolean closed", "tags");
    DumpClass rushOrder = order.subclass("shop.RushOrder", "int hours");
    DumpInstance orders =
        dump.arrayList(
            order.newInstance(
                1, ada, status.get("PAID"), 100L, true, dump.arrayList("gift", "rush")),
            order.newInstance(2, ada, status.get("NEW"), 250L, false, dump.arrayList()),
            order.newInstance(3, bo, status.get("PAID"), 40L, true, dump.arrayList("gift")),
            order.newInstance(4, cy, status.get("NEW"), 40L, false),
            order.newInstance(5, null, status.get("PAID"), 70L, false),
            rushOrder.newInstance(2, 6, bo, status.get("PAID"), 500L, false));
    dump.defineClass("shop.Store")
        .setStatic("VERSIONS", dump.hashMap(plugins(dump)))
        .setStatic("ORDERS", orders)
        .setStatic(
            "BY_NAME",
            dump.hashMap(new TreeMap<>(Map.of("ada", ada, "bo", bo, "cy", cy, "di", di))))
        .setStatic("NAME", "corner\nshop")
        .setStatic("LIMIT", 3)
        .setStatic("PRIMES", new int[] {2, 3, 5, 7})
        .setStatic("oddities", dump.objectArray(oddities(dump).toArray()));
    dump.thread("main")
        .frame(order, "total", "Order.java", 12, ada)
        .frame(order, "run", "Order.java", 3);
    return dump;
  }

  private static List<DumpObject> oddities(DumpBuilder dump) {
    dump.defineClass("shop.Priced");
    dump.defineClass("b.Note", "text");
    DumpClass draft = dump.defineClass("shop.Draft", "int id");
    draft.newInstance(2);
    draft.newInstance(3);
    DumpClass gauge =
        dump.defineClass(
            "shop.Gauge",
            "float ratio",
            "char grade",
            "double unknown",
            "address",
            "mLabel",
            "int from",
            "int group",
            "int $count",
            "int two words");
    DumpClass fromCache = dump.defineClass("shop.FromCache", "int hits");
    return List.of(
        draft.newInstance(1),
        gauge.newInstance(0.1f, 'A', Double.NaN, "1 Main St", "fuel", 1, 2, 3, 4),
        dump.defineClass("shop.Base", "int value")
            .subclass("shop.Derived", "int value")
            .newInstance(2, 1),
        fromCache.newInstance(1),
        fromCache.subclass("shop.FromDiskCache").newInstance(2),
        dump.defineClass("a.Item", "int id").newInstance(1),
        dump.defineClass("b.Item", "int id").newInstance(2),
        dump.defineClass("a.Note", "text").newInstance("hello"),
        dump.defineClass("android.app.Fragment", "mTag").newInstance("old"),
        dump.defineClass("androidx.fragment.app.Fragment", "mTag").newInstance("new"));
  }

  /** Two loaders have a copy each of one class, whose static holds an instance. */
  private static Map<DumpClass, Integer> plugins(DumpBuilder dump) {
    Map<DumpClass, Integer> versions = new LinkedHashMap<>();
    for (int version = 1; version <= 2; version++) {
      DumpClass plugin =
          dump.defineClass("ext.Plugin", "int version").loadedBy(dump.loader("v" + version));
      plugin.setStatic("INSTANCE", plugin.newInstance(version));
      versions.put(plugin, version);
    }
    return versions;
  }

  /**
   * Screens that are held in different ways. A Screen takes 24 bytes and its own pixels 120; a Box
   * or Cache takes 16.
   *
   * <pre>
   * static App.last ─────────────────────────────▶ 1
   * static App.cache ─▶ Cache.value ─────────────▶ 2 ◀─ Box.value ◀─ Box.value ◀─ JNI global
   * static App.first, App.second ─▶ a list each ─▶ 3
   * static App.softly ─▶ SoftReference ──────────▶ 4
   * static App.weakly ─▶ WeakReference ──────────▶ 5
   * nothing ─────────────────────────────────────▶ 6
   * a local of the thread "worker" ──────────────▶ 7
   * </pre>
   */
  static DumpBuilder holders() {
    DumpBuilder dump = DumpBuilder.hotSpot();
    DumpClass screen = dump.defineClass("app.Screen", "int id", "pixels");
    List<DumpInstance> screens =
        IntStream.rangeClosed(1, 7).mapToObj(id -> screen.newInstance(id, new byte[104])).toList();
    DumpClass box = dump.defineClass("app.Box", "value");
    DumpClass app =
        dump.defineClass("app.App")
            .setStatic("last", screens.get(0))
            .setStatic("cache", dump.defineClass("app.Cache", "value").newInstance(screens.get(1)))
            .setStatic("first", dump.arrayList(screens.get(2)))
            .setStatic("second", dump.arrayList("other", screens.get(2)))
            .setStatic("softly", dump.softReference(screens.get(3)))
            .setStatic("weakly", dump.weakReference(screens.get(4)));
    dump.root(RootTag.JNI_GLOBAL, box.newInstance(box.newInstance(screens.get(1))));
    dump.thread("worker").frame(app, "work", "App.java", 7, screens.get(6));
    return dump;
  }
}
