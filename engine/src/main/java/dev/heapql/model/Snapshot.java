package dev.heapql.model;

import dev.heapql.graph.EdgeFilter;
import dev.heapql.graph.EdgeLookup;
import dev.heapql.graph.Graph;
import dev.heapql.graph.Inbound;
import dev.heapql.graph.dominators.DominatorTree;
import dev.heapql.graph.dominators.Dominators;
import dev.heapql.graph.paths.PathTree;
import dev.heapql.graph.reachability.Reachability;
import dev.heapql.hprof.DumpCatalog;
import dev.heapql.hprof.DumpFile;
import dev.heapql.model.classes.Classes;
import dev.heapql.model.classes.Names;
import dev.heapql.model.classes.Vm;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.references.Links;
import dev.heapql.model.references.References;
import dev.heapql.model.references.Roots;
import dev.heapql.model.sizes.Sizes;
import dev.heapql.model.text.Texts;
import dev.heapql.store.Stage;
import dev.heapql.store.StageWriter;
import dev.heapql.store.Store;
import dev.heapql.work.Amounts;
import dev.heapql.work.Doubt;
import dev.heapql.work.Lazy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One dump of a heap, and its index. Each part is built, or loaded from the cache, when it is first
 * asked for. Any number of threads may use it.
 */
public final class Snapshot {
  private final DumpFile file;
  private final Store store;
  private final SnapshotOptions options;
  private final DumpCatalog catalog;
  private final Names.Fit fitOfNames;
  private final Classes classes;
  private final HeapObjects objects;
  private final Texts texts;
  private final Vm vm;
  private final Index index;

  /** What this is a view of; null unless it hides secrets. */
  private final @Nullable Snapshot original;

  private final Lazy<Snapshot> view = new Lazy<>(() -> new Snapshot(this));
  private final Map<Class<?>, Lazy<?>> parts = new ConcurrentHashMap<>();

  /** Reads the dump as far as its objects, which every use needs. */
  public Snapshot(DumpFile file, Store store, SnapshotOptions options) {
    this.file = file;
    this.store = store;
    this.options = options;
    this.catalog =
        DumpCatalog.open(
            file,
            store,
            options.snapshot(),
            /* deobfuscates= */ options.names().equals(Names.AS_DUMPED));
    this.fitOfNames = options.names().fit(() -> new Classes(catalog, Names.AS_DUMPED, Set.of()));
    this.classes = new Classes(catalog, options.names(), fitOfNames.foreignLoaders());
    this.vm = Vm.of(catalog.hprof().header(), classes);
    this.index = new Index(file, store, options, catalog, classes, vm);
    this.objects = index.objects;
    this.texts = new Texts(classes, objects, null);
    this.original = null;
  }

  private Snapshot(Snapshot original) {
    this.original = original;
    this.file = original.file;
    this.store = original.store;
    this.options = original.options;
    this.catalog = original.catalog;
    this.classes = original.classes;
    this.fitOfNames = original.fitOfNames;
    this.index = original.index;
    this.objects = new HeapObjects(catalog, classes, index.objectTable, /* hidesSecrets= */ true);
    this.texts = new Texts(classes, objects, original.texts);
    this.vm = original.vm;
  }

  /** Opens a dump with the default settings, and keeps no index. */
  public static Snapshot openUncached(Path dump) {
    return new Snapshot(DumpFile.open(dump), Store.temporary(), SnapshotOptions.DEFAULT);
  }

  /**
   * The view that has the same objects, sizes and references, from the same index, but no text and
   * no numbers of the program's. It has the names of classes and enum constants, and the harmless
   * part of those of threads. What is built on it with {@link #part} knows no more.
   */
  public Snapshot withoutSecrets() {
    return hidesSecrets() ? this : view.get();
  }

  /** The snapshot that hides nothing. What is read from it must not be shown as the view's. */
  public Snapshot withSecrets() {
    return original == null ? this : original;
  }

  public boolean hidesSecrets() {
    return original != null;
  }

  /** Whether it is that view, or a redacted copy. The copy has no secrets to read for anyone. */
  public boolean lacksSecrets() {
    return hidesSecrets() || objects.redaction().isPresent();
  }

  /**
   * Whether it is a heap graph, which has references and sizes, but no text and hardly a number.
   */
  public boolean isHeapGraph() {
    return classes.areOfHeapGraph();
  }

  /** Lets go of the files, and of the parts, some of which are large. No thread may be reading. */
  public void close() {
    parts.clear();
    if (view.isComputed()) {
      view.get().parts.clear();
    }
    store.close();
  }

  public DumpFile file() {
    return file;
  }

  public Store store() {
    return store;
  }

  public SnapshotOptions options() {
    return options;
  }

  public Optional<Doubt> doubtAboutNames() {
    return fitOfNames.doubt();
  }

  public DumpCatalog catalog() {
    return catalog;
  }

  public Vm vm() {
    return vm;
  }

  public Classes classes() {
    return classes;
  }

  public HeapObjects objects() {
    return objects;
  }

  public Texts texts() {
    return texts;
  }

  public Sizes sizes() {
    return index.sizes.get();
  }

  public Roots roots() {
    return index.roots.get();
  }

  public References references() {
    return index.references.get();
  }

  public Links links() {
    return new Links(graph(), references());
  }

  public Graph graph() {
    return index.graph.get();
  }

  public EdgeLookup edgeLookup() {
    return part(EdgeLookup.class, snapshot -> new EdgeLookup(graph(), store));
  }

  public Reachability reachability() {
    return index.reachability.get();
  }

  public Inbound inbound() {
    return index.inbound.get();
  }

  public Dominators dominators() {
    return index.dominators.get();
  }

  public DominatorTree dominatorTree() {
    return index.dominatorTree.get();
  }

  /**
   * The best path to each object among those that give it its reachability. It starts at {@link
   * Roots#all}.
   */
  public PathTree pathTree() {
    return index.pathTree.get();
  }

  public InstanceLists instanceLists() {
    return index.instanceLists.get();
  }

  public boolean hasInstanceLists() {
    return index.hasInstanceLists();
  }

  /** Whether {@link #dominators} would return without computing them. */
  public boolean hasDominators() {
    return index.hasDominators();
  }

  public boolean hasInbound() {
    return index.hasInbound();
  }

  public boolean hasPathTree() {
    return index.hasPathTree();
  }

  /** The one instance for this snapshot of a class that is built on it, made on first use. */
  public <T> T part(Class<T> type, Function<Snapshot, T> make) {
    Lazy<?> part = parts.get(type);
    if (part == null) {
      part = parts.computeIfAbsent(type, absent -> new Lazy<>(() -> make.apply(this)));
    }
    return type.cast(part.get());
  }

  /** The edges over which retained sizes are counted. */
  public EdgeFilter retainingEdges() {
    return index.retainingEdges();
  }

  /** What would be freed with an object. One that no root reaches retains only itself. */
  public long retained(int id) {
    long retained = dominators().retained(id);
    return retained != 0 ? retained : sizes().shallow(id);
  }

  /** The number of references to objects that the dump lacks. */
  public long danglingReferences() {
    return index.edges.get().longs("dangling").get(0);
  }

  /** Why the snapshot is only part of the heap, a phrase for each cause. Empty if it is whole. */
  public List<String> damage() {
    List<String> damage = new ArrayList<>(catalog.damage());
    damage.addAll(classes.damage());
    long unreadable =
        (long) objects.count(classes.unknownInstance()) + objects.count(classes.unknownArray());
    if (unreadable > 0) {
      damage.add(
          Amounts.count(unreadable, "object has", "objects have")
              + " a class that is missing or does not fit");
    }
    if (catalog.rootsAreLost()) {
      damage.add("the roots are missing, so classes and unreferenced objects stand in for them");
    }
    return damage;
  }

  /**
   * A cached stage for a part that is expensive to compute from the edges and the collections.
   *
   * @param variant stands for whatever else it depends on
   */
  public Stage derivedStage(String name, String variant, Consumer<StageWriter> build) {
    return index.stage(name, options.layoutsVariant() + variant, build);
  }

  public boolean hasDerivedStage(String name, String variant) {
    return store.has(name, options.layoutsVariant() + variant);
  }
}
