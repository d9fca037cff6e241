package dev.heapql.model;

import dev.heapql.graph.reachability.Reachability;
import dev.heapql.hprof.Header;
import dev.heapql.hprof.RootKind;
import dev.heapql.model.application.ApplicationCode;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.objects.Ref;
import dev.heapql.model.sizes.ObjectLayout;
import dev.heapql.model.sizes.Sizes;
import dev.heapql.model.values.DumpClock;
import dev.heapql.store.IntRanges;
import dev.heapql.work.Parallel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** What there is to know about a snapshot as a whole: its origin, totals, layout and damage. */
public final class Facts {
  private final Snapshot snapshot;
  private final List<Fact> facts = new ArrayList<>();

  /** A value is a String, a Long or a Boolean, or null if the dump does not tell. */
  public record Fact(String name, @Nullable Object value) {}

  private Facts(Snapshot snapshot) {
    this.snapshot = snapshot;
  }

  /** The facts, under the same names for every dump but for one row for each kind of root. */
  public static List<Fact> of(Snapshot snapshot) {
    Facts all = new Facts(snapshot);
    all.addOrigin();
    all.addTotals();
    all.addRoots();
    all.addLayout();
    all.addDamage();
    return List.copyOf(all.facts);
  }

  /** The name of the fact that counts the roots of a kind. A dump without any lacks that fact. */
  public static String nameOfCount(RootKind kind) {
    return "roots_" + kind.name().toLowerCase(Locale.ROOT);
  }

  private void addOrigin() {
    Header header = snapshot.catalog().hprof().header();
    add("file", snapshot.file().path().toString());
    add("format", snapshot.isHeapGraph() ? "Perfetto heap graph" : "hprof " + header.version());
    add("vm", snapshot.vm().name());
    add("java_version", snapshot.vm().isAndroid() ? null : javaVersion());
    add("android_api", snapshot.objects().staticValue("android.os.Build$VERSION", "SDK_INT"));
    addApplication();
    add("time", DumpClock.hasTime(snapshot) ? DumpClock.timeOf(snapshot).toString() : null);
    add("id_bytes", snapshot.isHeapGraph() ? null : Long.valueOf(header.idSize()));
    addNumber("snapshot", snapshot.catalog().facts().snapshot());
    addNumber("snapshots", snapshot.catalog().facts().snapshots());
  }

  private void addApplication() {
    List<String> packages =
        ApplicationCode.of(snapshot).packages().stream()
            .map(name -> name.isEmpty() ? "(unnamed)" : name)
            .toList();
    add("app_packages", packages.isEmpty() ? null : String.join(", ", packages));
  }

  private @Nullable String javaVersion() {
    return snapshot.withSecrets().texts().string(stringOfJavaVersion(snapshot.objects()));
  }

  /** The String that has the version of Java, or {@link HeapObjects#NONE}. */
  public static int stringOfJavaVersion(HeapObjects objects) {
    for (String holder : List.of("java.lang.VersionProps", "sun.misc.Version")) {
      for (String field : List.of("java_version", "VERSION")) {
        if (objects.staticValue(holder, field) instanceof Ref version) {
          return version.id();
        }
      }
    }
    return HeapObjects.NONE;
  }

  private void addTotals() {
    int objects = snapshot.objects().count();
    Reachability reachability = snapshot.reachability();
    addNumber("objects", objects);
    addNumber("classes", snapshot.classes().recorded().size());
    addNumber("heap_bytes", totalBytes());
    addNumber("unreachable_objects", objects - reachability.reachableCount());
    addNumber(
        "unreachable_bytes", reachability.unreachable().mapToLong(snapshot.sizes()::shallow).sum());
  }

  private long totalBytes() {
    Sizes sizes = snapshot.sizes();
    LongAdder total = new LongAdder();
    Parallel.forBlocks(
        snapshot.objects().count(),
        (from, to) -> total.add(Arrays.stream(sizes.shallow(IntRanges.of(from, to))).sum()));
    return total.sum();
  }

  private void addRoots() {
    Map<RootKind, Integer> counts = snapshot.roots().recordCounts();
    addNumber("roots", counts.values().stream().mapToLong(Integer::longValue).sum());
    counts.forEach((kind, count) -> addNumber(nameOfCount(kind), count));
  }

  private void addLayout() {
    ObjectLayout layout = snapshot.sizes().layout();
    addNumber("header_bytes", layout.headerBytes());
    addNumber("reference_bytes", layout.referenceBytes());
    addNumber("alignment_bytes", layout.alignment());
    add("layout", sourceOf(layout));
  }

  private String sourceOf(ObjectLayout layout) {
    SnapshotOptions options = snapshot.options();
    if (options.likeMat() && !snapshot.isHeapGraph()) {
      return "like MAT";
    }
    if (snapshot.vm().isAndroid()) {
      return "recorded";
    }
    if (options.headerBytes() != 0 || options.referenceBytes() != 0 || options.alignment() != 0) {
      return "overridden";
    }
    return layout.inferred() ? "inferred" : "assumed";
  }

  private void addDamage() {
    List<String> damage = snapshot.damage();
    addNumber("dangling_references", snapshot.danglingReferences());
    addNumber("dangling_roots", snapshot.roots().ofAbsentObjects());
    addNumber("roots_of_unknown_threads", snapshot.roots().ofUnknownThreads());
    add(
        "contents",
        snapshot.withSecrets().objects().contentState().name().toLowerCase(Locale.ROOT));
    add("damage", damage.isEmpty() ? null : String.join("; ", damage));
  }

  private void addNumber(String name, long value) {
    add(name, value);
  }

  private void add(String name, @Nullable Object value) {
    facts.add(new Fact(name, value));
  }
}
