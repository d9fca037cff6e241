package dev.heapql.model;

import dev.heapql.graph.Bits;
import dev.heapql.graph.DominatorTree;
import dev.heapql.graph.Dominators;
import dev.heapql.graph.EdgeFilter;
import dev.heapql.graph.EdgeLookup;
import dev.heapql.graph.Graph;
import dev.heapql.graph.Inbound;
import dev.heapql.graph.PathRules;
import dev.heapql.graph.PathTree;
import dev.heapql.graph.Reachability;
import dev.heapql.graph.Strength;
import dev.heapql.hprof.Catalog;
import dev.heapql.hprof.DumpFile;
import dev.heapql.store.Stage;
import dev.heapql.store.StageWriter;
import dev.heapql.store.Store;
import dev.heapql.work.Doubt;
import dev.heapql.work.Job;
import dev.heapql.work.Lazy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One dump of a heap, and its index. Each part is built, or loaded from the cache, when it is first
 * asked for. Any number of threads may use it.
 */
public final class Snapshot {
  private static final String DOMINATORS = "dominators";
  private static final String PATHS = "paths";
  private static final String INSTANCES = "instances";

  private final DumpFile file;
  private final Store store;
  private final Settings settings;
  private final Catalog catalog;
  private final Names.Fit fitOfNames;
  private final Classes classes;
  private final HeapObjects objects;
  private final Texts texts;
  private final Vm vm;
  private final Stage objectTable;

  /** What this is a view of; null unless it hides secrets. */
  private final @Nullable Snapshot original;

  private final Lazy<Sizes> sizes = shared(this::loadSizes, whole -> whole.sizes);
  private final Lazy<Roots> roots = shared(this::loadRoots, whole -> whole.roots);
  private final Lazy<References> references =
      shared(this::loadReferences, whole -> whole.references);
  private final Lazy<Stage> edges = shared(this::loadEdges, whole -> whole.edges);
  private final Lazy<Graph> graph = shared(this::loadGraph, whole -> whole.graph);
  private final Lazy<Reachability> reachability =
      shared(this::loadReachability, whole -> whole.reachability);
  private final Lazy<Inbound> inbound = shared(this::loadInbound, whole -> whole.inbound);
  private final Lazy<Dominators> dominators =
      shared(this::loadDominators, whole -> whole.dominators);
  private final Lazy<DominatorTree> dominatorTree =
      shared(this::loadDominatorTree, whole -> whole.dominatorTree);
  private final Lazy<PathTree> pathTree = shared(this::loadPathTree, whole -> whole.pathTree);
  private final Lazy<InstanceLists> instanceLists =
      shared(this::loadInstanceLists, whole -> whole.instanceLists);
  private final Lazy<Snapshot> view = new Lazy<>(() -> new Snapshot(this));
  private final Map<Class<?>, Lazy<?>> parts = new ConcurrentHashMap<>();

  /** Reads the dump as far as its objects, which every use needs. */
  public Snapshot(DumpFile file, Store store, Settings settings) {
    this.file = file;
    this.store = store;
    this.settings = settings;
    this.catalog = Catalog.open(file, store, settings.snapshot());
    this.fitOfNames = settings.names().fit(() -> new Classes(catalog, Names.AS_DUMPED, Set.of()));
    this.classes = new Classes(catalog, settings.names(), fitOfNames.foreignLoaders());
    this.objectTable =
        stage(
            "objects",
            settings.objectsVariant(),
            writer -> ObjectPlacer.write(catalog, classes, writer));
    this.objects = new HeapObjects(catalog, classes, objectTable, false);
    this.texts = new Texts(classes, objects, null);
    this.original = null;
    this.vm = Vm.of(catalog.hprof().header(), classes);
  }

  private Snapshot(Snapshot original) {
    this.original = original;
    this.file = original.file;
    this.store = original.store;
    this.settings = original.settings;
    this.catalog = original.catalog;
    this.classes = original.classes;
    this.fitOfNames = original.fitOfNames;
    this.objectTable = original.objectTable;
    this.objects = new HeapObjects(catalog, classes, objectTable, true);
    this.texts = new Texts(classes, objects, original.texts);
    this.vm = original.vm;
  }

  /** Opens a dump with the default settings, and keeps no index. */
  public static Snapshot openUncached(Path dump) {
    return new Snapshot(DumpFile.open(dump), Store.temporary(), Settings.DEFAULT);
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

  public DumpFile file() {
    return file;
  }

  public Store store() {
    return store;
  }

  public Settings settings() {
    return settings;
  }

  public Optional<Doubt> doubtAboutNames() {
    return fitOfNames.doubt();
  }

  public Catalog catalog() {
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
    return sizes.get();
  }

  public Roots roots() {
    return roots.get();
  }

  public References references() {
    return references.get();
  }

  public Links links() {
    return new Links(graph(), references());
  }

  public Graph graph() {
    return graph.get();
  }

  public EdgeLookup edgeLookup() {
    return part(EdgeLookup.class, snapshot -> new EdgeLookup(graph(), store));
  }

  public Reachability reachability() {
    return reachability.get();
  }

  public Inbound inbound() {
    return inbound.get();
  }

  public Dominators dominators() {
    return dominators.get();
  }

  public DominatorTree dominatorTree() {
    return dominatorTree.get();
  }

  /**
   * The best path to each object among those that give it its reachability. It starts at {@link
   * Roots#all}.
   */
  public PathTree pathTree() {
    return pathTree.get();
  }

  public InstanceLists instanceLists() {
    return instanceLists.get();
  }

  public boolean hasInstanceLists() {
    return instanceLists.isComputed() || store.has(INSTANCES, settings.objectsVariant());
  }

  /** Whether {@link #dominators} would return without computing them. */
  public boolean hasDominators() {
    return dominators.isComputed() || store.has(DOMINATORS, settings.sizesVariant());
  }

  public boolean hasPathTree() {
    return pathTree.isComputed() || hasGraphStage(PATHS);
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
    Reachability reached = reachability();
    return settings.likeMat()
        ? (source, edge) -> reached.isReachable(source)
        : reached.retainingEdges();
  }

  /** What would be freed with an object. One that no root reaches retains only itself. */
  public long retained(int id) {
    long retained = dominators().retained(id);
    return retained != 0 ? retained : sizes().shallow(id);
  }

  /** The number of references to objects that the dump lacks. */
  public long danglingReferences() {
    return edges.get().longs("dangling").get(0);
  }

  /** Why the snapshot is only part of the heap, a phrase for each cause. Empty if it is whole. */
  public List<String> damage() {
    List<String> damage = new ArrayList<>(catalog.damage());
    damage.addAll(classes.damage());
    long unreadable =
        (long) objects.count(classes.unknownInstance()) + objects.count(classes.unknownArray());
    if (unreadable > 0) {
      damage.add(
          String.format(
              Locale.ROOT,
              "%,d objects have a class that is missing or does not fit them",
              unreadable));
    }
    if (catalog.rootsAreLost()) {
      damage.add("the roots are missing, so classes and unreferenced objects stand in for them");
    }
    return damage;
  }

  /** A cached stage that depends on the edges, for a part that is dear to compute. */
  public Stage graphStage(String name, Consumer<StageWriter> build) {
    return stage(name, settings.graphVariant(), build);
  }

  public boolean hasGraphStage(String name) {
    return store.has(name, settings.graphVariant());
  }

  /** A part of the index, which a view takes from its original. */
  private <T> Lazy<T> shared(Supplier<T> load, Function<Snapshot, Lazy<T>> part) {
    return new Lazy<>(() -> original == null ? load.get() : part.apply(original).get());
  }

  private Stage stage(String name, String variant, Consumer<StageWriter> build) {
    return store.stage(name, variant, writer -> file.whileUnchanged(() -> build.accept(writer)));
  }

  private Sizes loadSizes() {
    if (vm.isAndroid() && !settings.likeMat()) {
      return new Sizes(classes, objects, new AndroidSizes(vm, classes, objects));
    }
    int idSize = catalog.hprof().idSize();
    Stage measured =
        stage(
            "sizes",
            settings.sizesVariant(),
            writer -> {
              Gaps gaps = Gaps.measure(classes, objects, idSize);
              writer.put("gaps", gaps.toLongs());
              writer.put("layout", Layout.infer(catalog, classes, gaps, settings).toLongs());
            });
    Gaps gaps = new Gaps(measured.longs("gaps").toArray());
    Layout layout = Layout.of(measured.longs("layout").toArray());
    return new Sizes(
        classes,
        objects,
        settings.likeMat()
            ? new MatSizes(classes, gaps, idSize, layout.alignment())
            : new HotSpotSizes(classes, objects, layout, gaps));
  }

  private InstanceLists loadInstanceLists() {
    return new InstanceLists(
        stage(
            INSTANCES,
            settings.objectsVariant(),
            writer -> InstanceLists.write(classes, objects, writer)));
  }

  private Roots loadRoots() {
    return new Roots(catalog, classes, objects, settings.likeMat(), this::unreferenced);
  }

  private IntStream unreferenced() {
    References all = referencesWith(List.of());
    Bits referenced = new Bits(objects.count());
    for (int id = 0; id < objects.count(); id++) {
      Job.checkpoint(id);
      all.forEach(id, (target, kind, slot) -> referenced.set(target));
    }
    return IntStream.range(0, objects.count())
        .filter(id -> !referenced.get(id) && objects.asClass(id) == null);
  }

  private References loadReferences() {
    return referencesWith(roots().all());
  }

  private Graph loadGraph() {
    return new Graph(edges.get(), this::referentStrength);
  }

  private References referencesWith(List<Root> locals) {
    return new References(catalog, classes, objects, locals, settings.likeMat());
  }

  private Stage loadEdges() {
    return graphStage(
        "references",
        writer -> HeapGraphWriter.write(writer, objects, references(), roots().all()));
  }

  private Strength referentStrength(int node) {
    return node == objects.count() ? Strength.FINALIZER : references().referentStrength(node);
  }

  private Reachability loadReachability() {
    return new Reachability(
        graph, graphStage("reachability", writer -> Reachability.write(graph(), writer)));
  }

  private Inbound loadInbound() {
    return new Inbound(graphStage("referrers", writer -> Inbound.write(graph(), writer)));
  }

  private Dominators loadDominators() {
    return new Dominators(stage(DOMINATORS, settings.sizesVariant(), this::writeDominators));
  }

  private void writeDominators(StageWriter writer) {
    Dominators.write(graph(), this::retainingEdges, () -> sizes()::shallow, writer);
  }

  private DominatorTree loadDominatorTree() {
    Dominators tree = dominators();
    return new DominatorTree(
        tree, graphStage("dominator tree", writer -> DominatorTree.write(tree, writer)));
  }

  private PathTree loadPathTree() {
    return new PathTree(graphStage(PATHS, this::writePathTree));
  }

  private void writePathTree(StageWriter writer) {
    Reachability reached = reachability();
    List<PathRules.Start> starts = new ArrayList<>();
    for (Root root : roots().all()) {
      boolean retains = reached.of(root.object()) == root.strength();
      starts.add(
          retains
              ? new PathRules.Start(root.object(), root.isLastResort())
              : PathRules.Start.NOWHERE);
    }
    PathTree.write(graph(), new PathRules(starts, reached.retainingEdges(), null, null), writer);
  }
}
