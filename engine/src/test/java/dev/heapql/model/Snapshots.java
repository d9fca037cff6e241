package dev.heapql.model;

import dev.heapql.hprof.DumpFile;
import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.classes.Names;
import dev.heapql.model.collections.CustomLayouts;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.store.Store;
import dev.heapql.testing.DumpBuilder;
import dev.heapql.testing.DumpClass;
import dev.heapql.testing.DumpInstance;
import dev.heapql.testing.DumpObject;
import dev.heapql.testing.RootTag;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Shortcuts for tests that read a snapshot. */
public final class Snapshots {
  public static final SnapshotOptions LIKE_MAT =
      new SnapshotOptions(true, 0, 0, 0, 0, Names.AS_DUMPED, CustomLayouts.NONE, List.of());

  private Snapshots() {}

  public static Snapshot open(Path dump, SnapshotOptions settings) {
    return new Snapshot(DumpFile.open(dump), Store.temporary(), settings);
  }

  public static int id(Snapshot snapshot, DumpObject object) {
    return snapshot.objects().idOf(object.address());
  }

  /** The facts by name. */
  public static Map<String, Object> facts(Snapshot snapshot) {
    Map<String, Object> facts = new LinkedHashMap<>();
    Facts.of(snapshot).forEach(fact -> facts.put(fact.name(), fact.value()));
    return facts;
  }

  /** A line for each object, from every stage of the index. Equal heaps give equal lines. */
  public static List<String> contents(Snapshot snapshot) {
    return IntStream.range(0, snapshot.objects().count())
        .mapToObj(id -> describe(snapshot, id))
        .toList();
  }

  private static String describe(Snapshot snapshot, int id) {
    HeapObjects objects = snapshot.objects();
    HeapClass type = objects.classOf(id);
    List<Object> line = new ArrayList<>();
    line.add(objects.describe(id));
    line.add(objects.heap(id));
    line.add(snapshot.texts().text(id));
    line.add(snapshot.sizes().shallow(id));
    line.add(snapshot.retained(id));
    line.add(snapshot.reachability().of(id));
    line.add(snapshot.dominators().dominator(id));
    line.add(snapshot.roots().of(id).size());
    line.add(snapshot.catalog().stackTrace(objects.allocationTrace(id)));
    snapshot.links().forEach(id, link -> line.add(link.target()));
    HeapClass represented = objects.asClass(id);
    for (Field field : represented != null ? represented.statics() : type.fields()) {
      line.add(field.name() + "=" + (type.isArray() ? null : objects.value(id, field)));
    }
    if (type.isArray() && objects.length(id) > 0) {
      line.add(objects.element(id, objects.length(id) - 1));
    }
    return line.toString();
  }

  /** A dump with a little of everything, all of it reachable. */
  public static DumpBuilder furnish(DumpBuilder dump) {
    DumpClass cart = dump.defineClass("shop.Cart", "owner", "long total", "items", "next");
    DumpClass shop =
        dump.defineClass("shop.Shop").loadedBy(dump.root(RootTag.JNI_GLOBAL, dump.loader("app")));
    DumpInstance last = null;
    for (int i = 0; i < 8; i++) {
      last = cart.newInstance("owner Ʃ" + i, 100L * i, dump.arrayList(i, new int[] {i, 2}), last);
    }
    last.allocatedAt(shop, "open", "Shop.java", 12);
    shop.setStatic("last", last).setStatic("count", 8);
    shop.setStatic("cache", dump.softReference(dump.hashMap(Map.of("key", 1.5))));
    shop.setStatic("state", dump.defineEnum("shop.State", "OPEN").get("OPEN"));
    dump.thread("main").frame(shop, "main", "Shop.java", 3, dump.string("local"));
    return dump;
  }
}
