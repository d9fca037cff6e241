package dev.heapql.analysis.paths;

import dev.heapql.testing.DumpBuilder;
import dev.heapql.testing.DumpClass;
import dev.heapql.testing.DumpInstance;
import dev.heapql.testing.DumpObject;
import dev.heapql.testing.DumpThread;
import dev.heapql.testing.RootTag;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A random heap of objects, classes, loaders and threads. It is kept both as a dump and as plain
 * lists, so that a test can tell what is true of it without the engine.
 */
final class ModelHeap {
  enum Kind {
    OBJECT,
    CLASS,
    LOADER,
    THREAD
  }

  /** The name is as a trace prints it. */
  record Reference(String name, Node target, boolean strong) {}

  /** The thread is null unless the root is on a stack, or is the thread. */
  record Root(RootTag kind, Node node, Node thread) {}

  static final class Node {
    final Kind kind;
    final DumpObject dumped;
    final List<Reference> references = new ArrayList<>();

    /** Of a class that is not the boot loader's. */
    Node loader;

    Node(Kind kind, DumpObject dumped) {
      this.kind = kind;
      this.dumped = dumped;
    }

    boolean isLoadedByAny(Collection<Node> loaders) {
      return loader != null && loaders.contains(loader);
    }

    @Override
    public String toString() {
      return kind + "@" + dumped;
    }
  }

  final DumpBuilder dump;
  final List<Node> nodes = new ArrayList<>();
  final List<Root> roots = new ArrayList<>();

  private final Random random;
  private final List<Runnable> wiring = new ArrayList<>();

  ModelHeap(Random random) {
    this.random = random;
    int vm = random.nextInt(3);
    this.dump =
        List.<Supplier<DumpBuilder>>of(DumpBuilder::hotSpot, DumpBuilder::art, DumpBuilder::dalvik)
            .get(vm)
            .get();
    DumpClass loaderClass = dump.classNamed("java.lang.ClassLoader").subclass("app.Loader", "x");
    DumpClass threadClass = dump.classNamed("java.lang.Thread").subclass("app.Worker", "x");
    repeat(1, 2, () -> add(Kind.LOADER, loaderClass.newInstance(), "Loader", "x"));
    repeat(2, 4, () -> addClass(/* allSticky= */ vm == 2));
    repeat(6, 30, this::addObject);
    repeat(1, 3, () -> addThread(threadClass));
    repeat(1, 4, () -> addJniGlobal(random.nextInt(4) == 0 ? pick(nodes) : any(Kind.OBJECT)));
    if (random.nextBoolean()) {
      addJniGlobal(any(Kind.LOADER));
    }
    wiring.forEach(Runnable::run);
  }

  Node at(long address) {
    return nodes.stream().filter(node -> node.dumped.address() == address).findAny().orElseThrow();
  }

  /** One to four nodes, most of them plain objects. */
  List<Node> someNodes() {
    return Stream.generate(this::referent).limit(1 + random.nextInt(4)).distinct().toList();
  }

  /** Some nodes as an operand of {@code paths}. */
  static String query(Collection<Node> nodes) {
    return nodes.stream()
        .map(node -> "object(" + node.dumped.hex() + ")")
        .collect(Collectors.joining(" union ", "(", ")"));
  }

  private void addClass(boolean allSticky) {
    String name = "C" + nodes.size();
    DumpClass type = dump.defineClass("app." + name, "left", "right");
    Node node = new Node(Kind.CLASS, type);
    if (random.nextInt(3) > 0) {
      node.loader = any(Kind.LOADER);
      type.loadedBy(node.loader.dumped);
      node.references.add(new Reference("<loader>", node.loader, true));
      node.loader.references.add(new Reference("<defined class>", node, true));
    }
    if (node.loader == null || allSticky) {
      roots.add(new Root(RootTag.STICKY_CLASS, node, null));
    }
    nodes.add(node);
    for (String field : List.of("A", "B")) {
      wire(node, "static " + name + "." + field, true, value -> type.setStatic(field, value));
    }
  }

  private void addObject() {
    if (random.nextInt(10) == 0) {
      DumpInstance weak = dump.weakReference(null);
      Node node = new Node(Kind.OBJECT, weak);
      nodes.add(node);
      wire(node, "Reference.referent", false, value -> weak.set("referent", value));
      return;
    }
    Node type = any(Kind.CLASS);
    DumpClass dumped = (DumpClass) type.dumped;
    add(Kind.OBJECT, dumped.newInstance(), dumped.name().replace("app.", ""), "left", "right")
        .references
        .add(new Reference("<class>", type, true));
  }

  private void addThread(DumpClass threadClass) {
    DumpInstance object = threadClass.newInstance();
    Node node = add(Kind.THREAD, object, "Worker", "x");
    DumpThread thread = dump.start(object);
    roots.add(new Root(RootTag.THREAD_OBJECT, node, node));
    repeat(
        0,
        2,
        () -> {
          Node local = random.nextInt(4) == 0 ? node : referent();
          thread.holds(RootTag.JAVA_FRAME, local.dumped);
          roots.add(new Root(RootTag.JAVA_FRAME, local, node));
          node.references.add(new Reference("<local>", local, true));
        });
  }

  private void addJniGlobal(Node node) {
    dump.root(RootTag.JNI_GLOBAL, node.dumped);
    roots.add(new Root(RootTag.JNI_GLOBAL, node, null));
  }

  private Node add(Kind kind, DumpInstance instance, String className, String... fields) {
    Node node = new Node(kind, instance);
    nodes.add(node);
    for (String field : fields) {
      wire(node, className + "." + field, true, value -> instance.set(field, value));
    }
    return node;
  }

  private void wire(Node source, String name, boolean strong, Consumer<DumpObject> store) {
    wiring.add(
        () -> {
          if (random.nextInt(3) > 0) {
            Node target = referent();
            store.accept(target.dumped);
            source.references.add(new Reference(name, target, strong));
          }
        });
  }

  private Node referent() {
    return random.nextInt(6) == 0 ? pick(nodes) : any(Kind.OBJECT);
  }

  private Node any(Kind kind) {
    return pick(nodes.stream().filter(node -> node.kind == kind).toList());
  }

  private Node pick(List<Node> some) {
    return some.get(random.nextInt(some.size()));
  }

  private void repeat(int least, int most, Runnable action) {
    for (int i = least + random.nextInt(most - least + 1); i > 0; i--) {
      action.run();
    }
  }
}
