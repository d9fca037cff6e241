package dev.heapql.query;

import dev.heapql.testing.DumpArray;
import dev.heapql.testing.DumpBuilder;
import dev.heapql.testing.DumpClass;
import dev.heapql.testing.DumpInstance;
import dev.heapql.testing.DumpThread;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Dumps with an answer to each of the cookbook's questions. Other projects' classes are stand-ins.
 */
final class CookbookDumps {
  /** The address that the cookbook asks about. */
  private static final long MAP_ADDRESS = 0x12c4a8f0L;

  private final DumpBuilder dump = DumpBuilder.hotSpot();
  private final DumpClass app = dump.defineClass("com.acme.App");

  private CookbookDumps() {}

  /** A server that has taken so many orders. */
  static DumpBuilder server(int orders) {
    CookbookDumps server = new CookbookDumps();
    server.addOrders(orders);
    server.addSessions();
    server.addStatements();
    server.addWebApplications();
    server.addRequestThreads();
    server.addPools();
    server.addVirtualThreads();
    server.addBuffers();
    server.addListeners();
    return server.dump;
  }

  /** An app whose destroyed screens are held by an animator and, if asked for, by a message. */
  static DumpBuilder animatedApp(boolean withMessage) {
    DumpBuilder dump = DumpBuilder.art().inHeap("app");
    DumpClass activity = dump.defineClass("android.app.Activity", "boolean mDestroyed");
    DumpClass message = dump.defineClass("android.os.Message", "obj");
    DumpClass animator =
        dump.defineClass("android.animation.ObjectAnimator", "mTarget", "boolean mRunning");
    DumpClass app = dump.defineClass("com.acme.App");
    app.setStatic(
        "spinner", animator.newInstance(activity.subclass("com.acme.Splash").newInstance(true)));
    if (withMessage) {
      app.setStatic(
          "pending", message.newInstance(activity.subclass("com.acme.Login").newInstance(true)));
    }
    return dump;
  }

  /** An array that takes exactly so many bytes, and is like no other. */
  private DumpArray bytes(int size) {
    DumpArray array = dump.emptyArray("long", (size - 16) / Long.BYTES);
    return array.set(0, array.address());
  }

  private void addOrders(int count) {
    DumpClass order = dump.defineClass("com.acme.Order", "currency", "notes");
    Supplier<DumpInstance> newOrder = () -> order.newInstance("EUR", dump.hashMap(Map.of()));
    app.setStatic("orders", dump.arrayList(Stream.generate(newOrder).limit(count).toArray()));
    app.setStatic("lastOrder", newOrder.get());
  }

  private void addSessions() {
    DumpClass session = dump.defineClass("com.acme.Session", "boolean expired", "cart");
    DumpArray shared = bytes(1000);
    app.setStatic(
        "sessions",
        dump.arrayList(
            session.newInstance(true, shared),
            session.newInstance(true, shared),
            session.newInstance(false, bytes(504))));
    DumpClass repository = dump.defineClass("com.acme.UserRepository", "int userId");
    app.setStatic(
        "repositories", dump.arrayList(repository.newInstance(7), repository.newInstance(42)));
    app.setStatic("thumbnail", dump.softReference(bytes(800)));
    app.setStatic(
        "unfinalized",
        dump.finalReference(dump.defineClass("com.acme.Socket", "int fd").newInstance()));
  }

  private void addStatements() {
    DumpClass query = dump.defineClass("com.mysql.cj.ClientPreparedQuery", "originalSql");
    DumpClass statement =
        dump.defineClass("com.mysql.cj.jdbc.ClientPreparedStatement", "boolean isClosed", "query");
    app.setStatic(
        "statements",
        dump.arrayList(
            statement.newInstance(false, query.newInstance("select 1")),
            statement.newInstance(false, query.newInstance("select 1")),
            statement.newInstance(false, query.newInstance("commit")),
            statement.newInstance(true, query.newInstance("commit"))));
  }

  private void addWebApplications() {
    Map<String, DumpInstance> states =
        dump.defineEnum("org.apache.catalina.LifecycleState", "STARTED", "DESTROYED");
    DumpClass webapp =
        dump.classNamed("java.lang.ClassLoader")
            .subclass("org.apache.catalina.loader.WebappClassLoaderBase", "state");
    DumpInstance old = webapp.newInstance(states.get("DESTROYED"));
    DumpInstance current = webapp.newInstance(states.get("STARTED"));
    app.setStatic("driver", dump.defineClass("shop.Driver").loadedBy(old).newInstance());
    app.setStatic("timerLoader", old);
    app.setStatic("deployed", dump.defineClass("shop.Driver").loadedBy(current).newInstance());
  }

  private void addRequestThreads() {
    DumpClass text = dump.defineClass("org.apache.tomcat.util.buf.MessageBytes", "strValue");
    DumpClass request = dump.defineClass("org.apache.coyote.Request", "uriMB", "body");
    DumpClass map = dump.defineClass("java.lang.ThreadLocal$ThreadLocalMap", "table", "int size");
    DumpClass entry =
        dump.classNamed("java.lang.ref.WeakReference")
            .subclass("java.lang.ThreadLocal$ThreadLocalMap$Entry", "value");
    DumpInstance variable = dump.defineClass("java.lang.ThreadLocal").newInstance();
    app.setStatic("FORMAT", variable);
    for (Map.Entry<String, Integer> call :
        List.of(Map.entry("/login", 104), Map.entry("/export", 50_000))) {
      DumpInstance served =
          request.newInstance(text.newInstance(call.getKey()), bytes(call.getValue()));
      DumpThread thread =
          dump.thread("http" + call.getValue())
              .frame(app, "render", "App.java", 9, served)
              .frame(app, "service", "App.java", 3, served);
      thread
          .object()
          .set(
              "threadLocals",
              map.newInstance(entry.newArray(entry.newInstance(bytes(400), variable)), 1));
    }
  }

  private void addPools() {
    DumpClass pool = dump.defineClass("java.util.concurrent.ThreadPoolExecutor", "workers");
    DumpClass worker = dump.defineClass("java.util.concurrent.ThreadPoolExecutor$Worker", "this$0");
    DumpClass client = dump.defineClass("com.acme.Client", "pool");
    List<DumpInstance> clients = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      DumpInstance executor = pool.newInstance();
      executor.set(
          "workers", dump.arrayList(worker.newInstance(executor), worker.newInstance(executor)));
      clients.add(client.newInstance(executor));
    }
    app.setStatic("clients", dump.arrayList(clients.toArray()));
  }

  private void addVirtualThreads() {
    DumpClass virtual =
        dump.classNamed("java.lang.Thread")
            .subclass("java.lang.BaseVirtualThread")
            .subclass("java.lang.VirtualThread", "parkBlocker");
    DumpInstance permits =
        dump.defineClass("java.util.concurrent.Semaphore$FairSync").newInstance();
    app.setStatic("permits", permits);
    for (int i = 0; i < 2; i++) {
      dump.start(virtual.newInstance(permits)).frame(app, "fetch", "App.java", 21, bytes(2000));
    }
  }

  private void addBuffers() {
    DumpClass direct =
        dump.defineClass("java.nio.Buffer", "long address", "int capacity")
            .subclass("java.nio.DirectByteBuffer", "att");
    DumpInstance arena = direct.newInstance(null, 0x1000L, 65_536);
    app.setStatic("arena", arena).setStatic("header", direct.newInstance(arena, 0x1000L, 512));
  }

  /** The map is held by a listener, and from further away by a cache. */
  private void addListeners() {
    Map<String, DumpArray> files = Map.of("small", bytes(200), "large", bytes(100_000));
    DumpInstance elsewhere = dump.hashMap(files);
    dump.at(MAP_ADDRESS);
    DumpInstance map = elsewhere.type().newInstance(elsewhere.get("table"), files.size());
    DumpClass box = dump.defineClass("com.acme.Upload", "files");
    app.setStatic("listeners", dump.objectArray(map));
    app.setStatic(
        "cache", dump.defineClass("com.acme.Cache", "last").newInstance(box.newInstance(map)));
  }
}
