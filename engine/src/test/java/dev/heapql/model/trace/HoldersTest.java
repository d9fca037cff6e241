package dev.heapql.model.trace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heapql.Cancellation;
import dev.heapql.Heap;
import dev.heapql.HeapOptions;
import dev.heapql.analysis.Answers;
import dev.heapql.model.Snapshot;
import dev.heapql.testing.DumpBuilder;
import dev.heapql.testing.DumpClass;
import dev.heapql.testing.DumpInstance;
import dev.heapql.testing.DumpThread;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which field, variable or root is blamed for the one {@code Leaf}. */
class HoldersTest {
  private static final int RUNNABLE = 0x5;
  private static final int WAITING = 0x191;
  private static final String HOLDER = "select holder from org.hibernate.Leaf";

  @TempDir Path folder;

  private final DumpBuilder dump = DumpBuilder.hotSpot();
  private final DumpClass app = dump.defineClass("com.acme.App");
  private final DumpClass service = dump.defineClass("com.acme.Service", "cache");
  private final DumpClass library = dump.defineClass("org.hibernate.Cache", "data");
  private final DumpClass registry =
      dump.defineClass(
          "org.springframework.beans.factory.support.DefaultSingletonBeanRegistry", "beans");
  private final DumpInstance leaf = dump.defineClass("org.hibernate.Leaf").newInstance();
  private final DumpInstance cache = library.newInstance(library.newInstance(leaf));

  @Test
  void theApplicationsNearestFieldComesBeforeALibrarys() {
    app.setStatic("service", service.newInstance(cache));

    assertHolder("Service.cache");
  }

  @Test
  void withoutAFieldOfTheApplicationItIsTheLibrarysNearest() {
    library.setStatic("SHARED", cache);

    assertHolder("Cache.data");
  }

  @Test
  void aFieldThatHasAContainerOfBeansDoesNotHoldTheBeans() {
    app.setStatic("context", registry.newInstance(dump.arrayList(cache)));

    assertHolder("Cache.data");
  }

  @Test
  void aBeanIsKnownByTheFieldThatItIsInjectedInto() {
    app.setStatic(
        "context", registry.newInstance(dump.arrayList(cache, service.newInstance(cache))));

    assertHolder("Service.cache");
  }

  @Test
  void aFieldThatRefersBackToWhatHoldsItHoldsNothing() {
    DumpInstance container = library.newInstance();
    container.set("data", dump.arrayList(cache, service.newInstance(container)));
    library.setStatic("SHARED", library.newInstance(container));

    assertHolder("Cache.data");
  }

  @Test
  void aLibrarysLocalIsKnownByTheApplicationsCall() {
    dump.thread("worker")
        .frame(library, "load", "Cache.java", 40, cache)
        .frame(service, "export", "Service.java", 7);

    assertHolder(
        "local variable of thread \"worker\" under com.acme.Service.export(Service.java:7)");
  }

  @Test
  void aThreadLocalsValueIsKnownByTheVariablesField() {
    keepInThreadLocal(dump.thread("idle"), WAITING);

    assertHolder("App.CURRENT");
  }

  @Test
  void aThreadThatIsUsingAnObjectComesBeforeAnIdleOnesThreadLocal() {
    keepInThreadLocal(dump.thread("idle"), WAITING);
    DumpInstance far = cache;
    for (int hops = 0; hops < 10; hops++) {
      far = library.newInstance(far);
    }
    dump.thread("busy").frame(service, "export", "Service.java", 7, far);

    assertHolder("local variable of thread \"busy\" at com.acme.Service.export(Service.java:7)");
  }

  @Test
  void aRunningThreadsOwnThreadLocalComesBeforeItsLocal() {
    keepInThreadLocal(
        dump.thread("busy").frame(service, "add", "Service.java", 9, cache), RUNNABLE);

    assertHolder("App.CURRENT");
  }

  @Test
  void anIndexForOneApplicationDoesNotServeAnother() {
    app.setStatic("service", service.newInstance(cache));
    Path file = Answers.save(dump, folder);
    HeapOptions cached = HeapOptions.defaults().withCacheDirectory(folder.resolve("cache"));

    for (String own : List.of("com.acme", "org.hibernate", "com.acme")) {
      try (Heap heap = Heap.open(file, cached.withApplicationPackages(List.of(own)))) {
        heap.buildIndex(new Cancellation());
        assertThat(heap.query(HOLDER))
            .extracting(row -> row.get(0))
            .containsExactly(own.equals("com.acme") ? "Service.cache" : "Cache.data");
      }
    }
  }

  private void keepInThreadLocal(DumpThread thread, int status) {
    DumpClass map = dump.defineClass("java.lang.ThreadLocal$ThreadLocalMap", "table", "int size");
    DumpClass entry =
        dump.classNamed("java.lang.ref.WeakReference")
            .subclass("java.lang.ThreadLocal$ThreadLocalMap$Entry", "value");
    DumpInstance variable = dump.object();
    app.setStatic("CURRENT", variable);
    thread
        .object()
        .set("threadStatus", status)
        .set(
            "threadLocals", map.newInstance(entry.newArray(entry.newInstance(cache, variable)), 1));
  }

  /** Both by climbing the path and from the index. */
  private void assertHolder(String expected) {
    Snapshot snapshot = Snapshot.openUncached(Answers.save(dump, folder));
    try {
      int id = snapshot.objects().instancesOf("org.hibernate.Leaf")[0];
      Holders holders = Holders.of(snapshot);

      assertThat(holders.holdingOf(id).holder().name()).isEqualTo(expected);
      assertThat(holders.index().holder(id).name()).isEqualTo(expected);
    } finally {
      snapshot.close();
    }
  }
}
