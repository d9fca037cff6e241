package dev.heapql.model.references;

import dev.heapql.hprof.DumpCatalog;
import dev.heapql.hprof.RootKind;
import dev.heapql.hprof.RootRecord;
import dev.heapql.model.classes.Classes;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.work.Job;
import dev.heapql.work.Lazy;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The GC roots of a snapshot. */
public final class Roots {
  private final List<Root> all = new ArrayList<>();
  private final Int2IntOpenHashMap traceOfThread = new Int2IntOpenHashMap();
  private final Lazy<Int2ObjectMap<List<Root>>> byObject = new Lazy<>(this::indexByObject);
  private final Map<RootKind, Integer> recordCounts = new EnumMap<>(RootKind.class);
  private final boolean lost;
  private int ofAbsentObjects;
  private int ofUnknownThreads;

  public Roots(
      DumpCatalog catalog,
      Classes classes,
      HeapObjects objects,
      boolean likeMat,
      Supplier<IntStream> unreferenced) {
    traceOfThread.defaultReturnValue(RootRecord.NONE);
    addRecorded(catalog.roots(), objects, likeMat);
    this.lost = catalog.rootsAreLost();
    if (lost || !likeMat) {
      addClasses(classes);
    }
    if (lost) {
      unreferenced.get().forEach(id -> addImplied(RootKind.UNKNOWN, id));
    }
  }

  /** The roots in the order of the dump, then the implied ones. An object may be in several. */
  public List<Root> all() {
    return Collections.unmodifiableList(all);
  }

  /** The roots that a query sees: the dump's records, or their substitutes if those are lost. */
  public List<Root> listed() {
    return all.stream().filter(root -> root.recorded() || lost).toList();
  }

  /**
   * The root that stands for the static fields of a class. HotSpot and ART record none for a
   * program's own classes, so it may be none of {@link #all}.
   */
  public Root ofStatics(int classObject) {
    return of(classObject).stream()
        .filter(Root::isStickyClass)
        .findFirst()
        .orElseGet(() -> implied(RootKind.STICKY_CLASS, classObject));
  }

  /** Whether there are sticky classes among the {@link #listed} roots, and some roots have all. */
  public boolean hasEveryStickyClass(Set<Root> some) {
    List<Root> sticky = listed().stream().filter(Root::isStickyClass).toList();
    return !sticky.isEmpty() && some.containsAll(sticky);
  }

  public List<Root> of(int object) {
    return byObject.get().getOrDefault(object, List.of());
  }

  /** Whether the dump lacks its roots, so that classes and unreferenced objects stand in. */
  public boolean areLost() {
    return lost;
  }

  /** The serial number of a thread's stack trace, or -1. */
  public int stackTraceOf(int thread) {
    return traceOfThread.get(thread);
  }

  /** The number of root records of each kind, whether or not their objects are in the dump. */
  public Map<RootKind, Integer> recordCounts() {
    return Collections.unmodifiableMap(recordCounts);
  }

  public int ofAbsentObjects() {
    return ofAbsentObjects;
  }

  public int ofUnknownThreads() {
    return ofUnknownThreads;
  }

  private void addRecorded(List<RootRecord> records, HeapObjects objects, boolean likeMat) {
    Int2IntOpenHashMap threads = new Int2IntOpenHashMap();
    threads.defaultReturnValue(HeapObjects.NONE);
    if (!likeMat) {
      // MAT knows only the threads that came before a local's record.
      records.forEach(record -> noteThread(record, objects, threads));
    }
    for (RootRecord record : records) {
      Job.checkpoint(all.size());
      recordCounts.merge(record.kind(), 1, Integer::sum);
      noteThread(record, objects, threads);
      int object = objects.idOf(record.address());
      if (object == HeapObjects.NONE) {
        ofAbsentObjects++;
        continue;
      }
      int thread = record.kind() == RootKind.THREAD_OBJECT ? object : threads.get(record.thread());
      boolean local = record.kind().isLocal();
      if (local && thread == HeapObjects.NONE) {
        ofUnknownThreads++;
      }
      all.add(
          new Root(
              record.kind(),
              object,
              thread,
              local ? record.frame() : -1,
              true,
              local && thread != HeapObjects.NONE));
    }
  }

  private void noteThread(RootRecord record, HeapObjects objects, Int2IntOpenHashMap threads) {
    if (record.kind() == RootKind.THREAD_OBJECT) {
      int thread = objects.idOf(record.address());
      threads.put(record.thread(), thread);
      traceOfThread.put(thread, record.frame());
    }
  }

  /** No loader holds the boot loader's classes, and the dump does not list all of them as roots. */
  private void addClasses(Classes classes) {
    IntSet sticky = new IntOpenHashSet();
    all.stream()
        .filter(root -> root.kind() == RootKind.STICKY_CLASS)
        .forEach(root -> sticky.add(root.object()));
    for (HeapClass type : classes.recorded()) {
      if ((lost || type.loader() == HeapObjects.NONE)
          && !sticky.contains(type.objectId())
          && !classes.isUnloaded(type)) {
        addImplied(RootKind.STICKY_CLASS, type.objectId());
      }
    }
  }

  private void addImplied(RootKind kind, int object) {
    all.add(implied(kind, object));
  }

  private static Root implied(RootKind kind, int object) {
    return new Root(kind, object, HeapObjects.NONE, -1, false, false);
  }

  private Int2ObjectMap<List<Root>> indexByObject() {
    Int2ObjectMap<List<Root>> index = new Int2ObjectOpenHashMap<>();
    for (Root root : all) {
      index.computeIfAbsent(root.object(), object -> new ArrayList<>(1)).add(root);
    }
    return index;
  }
}
