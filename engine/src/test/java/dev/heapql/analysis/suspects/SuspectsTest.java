package dev.heapql.analysis.suspects;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.Heap;
import dev.heapql.Row;
import dev.heapql.analysis.Answers;
import dev.heapql.model.Snapshot;
import dev.heapql.testing.DumpArray;
import dev.heapql.testing.DumpBuilder;
import dev.heapql.testing.DumpClass;
import dev.heapql.testing.DumpInstance;
import dev.heapql.testing.DumpObject;
import dev.heapql.testing.DumpThread;
import dev.heapql.testing.RootTag;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SuspectsTest {
  private static final String FIGURES = "select class, count, holder, bytes from suspects()";

  @TempDir Path folder;

  private final DumpBuilder dump = DumpBuilder.hotSpot();
  private final DumpClass app = dump.defineClass("app.App");
  private final DumpClass item = dump.defineClass("app.Item", "data");

  /** An array that takes exactly so many bytes. */
  private DumpArray bytes(int size) {
    return dump.emptyArray("byte", size - 16);
  }

  /** Items that each retain so many bytes. */
  private Object[] items(int count, int retained) {
    return Stream.generate(() -> item.newInstance(bytes(retained - 16))).limit(count).toArray();
  }

  private List<String> ask(String query) {
    return Answers.of(dump, folder, query);
  }

  @Test
  void twoPilesUnderOneObjectAreTwoSuspects() {
    DumpClass service = dump.defineClass("app.Service", "cache", "buffer");
    app.setStatic("service", service.newInstance(dump.arrayList(items(100, 1000)), bytes(60_000)));

    assertThat(ask(FIGURES))
        .containsExactly(
            "java.util.ArrayList | 1 | Service.cache | " + (24 + 416 + 100_000),
            "byte[] | 1 | Service.buffer | 60000");
  }

  @Test
  void aSearchThatHasEndedIsNotKept() {
    app.setStatic("items", dump.arrayList(items(100, 1000)));
    Snapshot snapshot = Snapshot.openUncached(dump.writeTo(folder.resolve("items.hprof")));

    assertThat(Suspects.in(snapshot)).isNotEmpty().isNotSameAs(Suspects.in(snapshot));
  }

  @Test
  void objectsWithSeveralHoldersAreACrowdThatPointsToACollection() {
    Object[] items = items(100, 1000);
    app.setStatic("byAge", dump.arrayList(items));
    DumpClass index = dump.defineClass("app.Index", "inner");
    app.setStatic("byName", index.newInstance(index.newInstance(dump.arrayList(items))));

    assertThat(
            ask(
                "select class, count, holder, bytes, accumulation_point = App.byAge, contents from suspects()"))
        .containsExactly(
            "app.Item | 100 | App.byAge | 100000 | true | 100 byte[] (96.1 KB), 100 Item (1.6 KB)");
  }

  @Test
  void aFewHeavyEntriesAreBlamedOnTheirCollection() {
    app.setStatic("cache", dump.arrayList(items(4, 50_000)));

    assertThat(ask("select class, count, holder, bytes = App.cache.@retained from suspects()"))
        .containsExactly("java.util.ArrayList | 1 | App.cache | true");
  }

  @Test
  void unlikeEntriesOfARegistryAreSuspectsOfTheirOwn() {
    DumpInstance one =
        dump.defineClass("app.Mailer", "outbox").newInstance(dump.arrayList(items(100, 1000)));
    DumpInstance other =
        dump.defineClass("app.Indexer", "terms").newInstance(dump.arrayList(items(100, 800)));
    app.setStatic("beans", dump.hashMap(Map.of("mailer", one, "indexer", other)));

    assertThat(ask("select holder from suspects()"))
        .containsExactly("Mailer.outbox", "Indexer.terms");
  }

  @Test
  void aLongChainIsOneSuspectAtItsHead() {
    DumpClass link = dump.defineClass("app.Link", "next", "data");
    DumpInstance head = null;
    for (int i = 0; i < 20_000; i++) {
      head = link.newInstance(item.newInstance(head), bytes(24));
    }
    app.setStatic("queue", head);

    assertThat(ask(FIGURES))
        .containsExactly("app.Link | 1 | App.queue | " + 20_000 * (24 + 16 + 24));
  }

  @Test
  void aTreeIsOneSuspectAtItsRoot() {
    app.setStatic("index", tree(dump.defineClass("app.Branch", "children"), 10));

    assertThat(ask("select class, count, holder, bytes = App.index.@retained from suspects()"))
        .containsExactly("app.Branch | 1 | App.index | true");
  }

  private DumpInstance tree(DumpClass branch, int depth) {
    return branch.newInstance(
        depth == 0 ? bytes(200) : dump.arrayList(tree(branch, depth - 1), tree(branch, depth - 1)));
  }

  @Test
  void theSummaryQuotesNoKeyStringOrThreadName() {
    app.setStatic("byToken", dump.hashMap(Map.of("secret key", "secret".repeat(20_000))));
    dump.thread("GET /?secret").frame(app, "serve", "App.java", 3, bytes(100_000));

    assertThat(ask("select summary, contents from suspects()"))
        .hasSize(2)
        .noneMatch(row -> row.contains("secret"))
        .anyMatch(row -> row.contains("App.byToken"))
        .anyMatch(row -> row.contains("local variable in app.App.serve"));
  }

  @Test
  void aThreadLocalIsNotBlamedForWhatStacksOrOtherFieldsKeep() {
    DumpClass map = dump.defineClass("java.lang.ThreadLocal$ThreadLocalMap", "table", "int size");
    DumpClass entry =
        dump.classNamed("java.lang.ref.WeakReference")
            .subclass("java.lang.ThreadLocal$ThreadLocalMap$Entry", "value");
    DumpInstance variable = dump.object();
    DumpInstance shared = item.newInstance(bytes(100_000));
    app.setStatic("CONTEXT", variable);
    for (int i = 0; i < 40; i++) {
      DumpArray table =
          entry.newArray(entry.newInstance(dump.objectArray(shared, bytes(1000)), variable));
      DumpThread thread =
          dump.thread("worker").holds(RootTag.JAVA_FRAME, dump.objectArray(items(10, 504)));
      thread.object().set("threadLocals", map.newInstance(table, 1));
    }

    assertThat(ask("select summary from suspects()"))
        .hasSize(2)
        .noneMatch(summary -> summary.contains("App.CONTEXT"));
  }

  @Test
  void aLibrarysCacheIsNamedWithTheProgramsField() {
    DumpInstance cache =
        dump.defineClass("android.util.LruCache", "map")
            .newInstance(dump.arrayList(items(100, 1000)));
    app.setStatic("IMAGES", cache);

    assertThat(ask("select summary from suspects()").get(0))
        .contains("held by App.IMAGES, keeps 98.1 KB");
  }

  @Test
  void aBacklogOfFinalizersIsCalledThat() {
    DumpInstance head = null;
    for (Object waiting : items(100, 1000)) {
      head = dump.finalReference(waiting).set("next", head);
    }
    app.setStatic("queue", head);

    assertThat(ask("select summary from suspects()"))
        .hasSize(1)
        .allMatch(summary -> summary.contains("finalizer thread"));
  }

  @Test
  void whatIsOnlySoftlyHeldIsSaidToBeHarmless() {
    app.setStatic("cache", dump.softReference(bytes(100_000)));

    assertThat(ask("select summary from suspects()").get(0)).contains("the collector can free it");
  }

  @Test
  void onRandomHeapsNoByteCountsTwice() {
    for (int seed = 0; seed < 20; seed++) {
      try (Heap heap = Heap.open(Answers.save(randomHeap(new Random(seed)), folder))) {
        Row sums =
            heap.query(
                    "select sum(share) total, min(share) least, count(*) n, count(distinct object) objects, sum(case when count = 1 and bytes > object.@retained then 1 else 0 end) overstated from suspects()")
                .toList()
                .get(0);
        assertThat(sums.getDouble("total")).as("seed %d", seed).isLessThanOrEqualTo(100.001);
        assertThat(sums.getDouble("least")).as("seed %d", seed).isGreaterThan(4.99);
        assertThat(sums.getLong("objects")).as("seed %d", seed).isEqualTo(sums.getLong("n"));
        assertThat(sums.getLong("overstated")).as("seed %d", seed).isZero();
      }
    }
  }

  private static DumpBuilder randomHeap(Random random) {
    DumpBuilder dump = DumpBuilder.hotSpot();
    List<DumpClass> types =
        Stream.of("A", "B", "C", "D").map(name -> dump.defineClass(name, "one", "other")).toList();
    List<Object> loose = new ArrayList<>();
    for (int i = 0; i < 24; i++) {
      loose.add(dump.emptyArray("byte", 100L << random.nextInt(10)));
    }
    while (loose.size() > 2) {
      Collections.shuffle(loose, random);
      Object one = loose.remove(0);
      Object other = random.nextInt(5) == 0 ? loose.get(0) : loose.remove(0);
      loose.add(
          random.nextInt(3) == 0
              ? dump.arrayList(one, other)
              : types.get(random.nextInt(types.size())).newInstance(one, other));
    }
    loose.forEach(top -> dump.root(RootTag.JNI_GLOBAL, (DumpObject) top));
    return dump;
  }
}
