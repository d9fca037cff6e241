package dev.heapql.model;

import dev.heapql.graph.Bits;
import dev.heapql.graph.EdgeFilter;
import dev.heapql.graph.Graph;
import dev.heapql.graph.Inbound;
import dev.heapql.graph.Strength;
import dev.heapql.graph.dominators.DominatorTree;
import dev.heapql.graph.dominators.Dominators;
import dev.heapql.graph.paths.PathRules;
import dev.heapql.graph.paths.PathTree;
import dev.heapql.graph.reachability.Reachability;
import dev.heapql.graph.reachability.StrongMarks;
import dev.heapql.hprof.DumpCatalog;
import dev.heapql.hprof.DumpFile;
import dev.heapql.model.classes.Classes;
import dev.heapql.model.classes.Vm;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.references.References;
import dev.heapql.model.references.Root;
import dev.heapql.model.references.Roots;
import dev.heapql.model.sizes.AddressGaps;
import dev.heapql.model.sizes.AndroidSizes;
import dev.heapql.model.sizes.HotSpotSizes;
import dev.heapql.model.sizes.MatSizes;
import dev.heapql.model.sizes.MeasuredLayout;
import dev.heapql.model.sizes.ObjectLayout;
import dev.heapql.model.sizes.RecordedSizes;
import dev.heapql.model.sizes.Sizes;
import dev.heapql.model.threads.IdleThreads;
import dev.heapql.store.Stage;
import dev.heapql.store.StageWriter;
import dev.heapql.store.Store;
import dev.heapql.work.Job;
import dev.heapql.work.Lazy;
import dev.heapql.work.Parallel;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The stages of one snapshot's index, which its views share. Each is built, or loaded from the
 * cache, when it is first asked for. Any number of threads may use it.
 */
final class Index {
  private static final String DOMINATORS = "dominators";
  private static final String PATHS = "paths";
  private static final String REFERRERS = "referrers";
  private static final String INSTANCES = "instances";

  private final DumpFile file;
  private final Store store;
  private final SnapshotOptions options;
  private final DumpCatalog catalog;
  private final Classes classes;
  private final Vm vm;

  final Stage objectTable;
  final HeapObjects objects;
  final Lazy<Sizes> sizes = new Lazy<>(this::loadSizes);
  final Lazy<Roots> roots = new Lazy<>(this::loadRoots);
  final Lazy<References> references = new Lazy<>(this::loadReferences);
  final Lazy<Stage> edges = new Lazy<>(this::loadEdges);
  final Lazy<Graph> graph = new Lazy<>(this::loadGraph);
  final Lazy<Reachability> reachability = new Lazy<>(() -> loadReachability(null));
  final Lazy<Inbound> inbound = new Lazy<>(this::loadInbound);
  final Lazy<Dominators> dominators = new Lazy<>(this::loadDominators);
  final Lazy<DominatorTree> dominatorTree = new Lazy<>(this::loadDominatorTree);
  final Lazy<PathTree> pathTree = new Lazy<>(this::loadPathTree);
  final Lazy<InstanceLists> instanceLists = new Lazy<>(this::loadInstanceLists);

  /** Reads the dump as far as its objects, which every use needs. */
  Index(
      DumpFile file,
      Store store,
      SnapshotOptions options,
      DumpCatalog catalog,
      Classes classes,
      Vm vm) {
    this.file = file;
    this.store = store;
    this.options = options;
    this.catalog = catalog;
    this.classes = classes;
    this.vm = vm;
    this.objectTable =
        stage(
            "objects",
            options.objectsVariant(),
            writer -> ObjectTableWriter.write(catalog, classes, writer));
    this.objects = new HeapObjects(catalog, classes, objectTable, /* hidesSecrets= */ false);
  }

  boolean hasInstanceLists() {
    return instanceLists.isComputed() || store.has(INSTANCES, options.objectsVariant());
  }

  /** Whether the dominators can be had without computing them. */
  boolean hasDominators() {
    return dominators.isComputed() || store.has(DOMINATORS, options.sizesVariant());
  }

  boolean hasInbound() {
    return inbound.isComputed() || store.has(REFERRERS, options.graphVariant());
  }

  boolean hasPathTree() {
    return pathTree.isComputed() || store.has(PATHS, options.graphVariant());
  }

  EdgeFilter retainingEdges() {
    Reachability reached = reachability.get();
    return options.likeMat()
        ? (source, edge) -> reached.isReachable(source)
        : reached.retainingEdges();
  }

  private Stage graphStage(String name, Consumer<StageWriter> build) {
    return stage(name, options.graphVariant(), build);
  }

  Stage stage(String name, String variant, Consumer<StageWriter> build) {
    return store.stage(name, variant, writer -> file.whileUnchanged(() -> build.accept(writer)));
  }

  private Sizes loadSizes() {
    if (classes.areOfHeapGraph()) {
      return new Sizes(classes, objects, new RecordedSizes(catalog.hprof(), objects));
    }
    if (vm.isAndroid() && !options.likeMat()) {
      return new Sizes(classes, objects, new AndroidSizes(vm, classes, objects));
    }
    int idSize = catalog.hprof().idSize();
    MeasuredLayout measured =
        MeasuredLayout.read(
            stage(
                "sizes",
                options.sizesVariant(),
                writer -> MeasuredLayout.write(catalog, classes, objects, options, writer)));
    AddressGaps gaps = measured.gaps();
    ObjectLayout layout = measured.layout();
    return new Sizes(
        classes,
        objects,
        options.likeMat()
            ? new MatSizes(classes, gaps, idSize, layout.alignment())
            : new HotSpotSizes(classes, objects, layout, gaps));
  }

  private InstanceLists loadInstanceLists() {
    return new InstanceLists(
        stage(
            INSTANCES,
            options.objectsVariant(),
            writer -> InstanceLists.write(classes, objects, writer)));
  }

  private Roots loadRoots() {
    return new Roots(catalog, classes, objects, options.likeMat(), this::unreferenced);
  }

  private IntStream unreferenced() {
    References all =
        new References(catalog, classes, objects, List.of(), IntSet.of(), options.likeMat());
    Bits referenced = new Bits(objects.count());
    for (int id = 0; id < objects.count(); id++) {
      Job.checkpoint(id);
      all.forEach(id, (target, kind, slot) -> referenced.set(target));
    }
    return IntStream.range(0, objects.count())
        .filter(id -> !referenced.get(id) && objects.asClass(id) == null);
  }

  private References loadReferences() {
    List<Root> all = roots.get().all();
    return new References(
        catalog,
        classes,
        objects,
        all,
        IdleThreads.withTheirMaps(objects, vm, all),
        options.likeMat());
  }

  private Graph loadGraph() {
    return new Graph(
        edges.get(),
        HeapGraphWriter.readImpliedEdges(edges.get(), objects),
        this::referentStrength);
  }

  private Stage loadEdges() {
    return graphStage(
        "references",
        writer ->
            HeapGraphWriter.write(
                writer,
                catalog.addresses(),
                classes,
                objects,
                references.get(),
                roots.get().all()));
  }

  private Strength referentStrength(int node) {
    return node == objects.count() ? Strength.FINALIZER : references.get().referentStrength(node);
  }

  private Reachability loadReachability(@Nullable StrongMarks searched) {
    return new Reachability(
        graph,
        graphStage("reachability", writer -> Reachability.write(graph.get(), searched, writer)));
  }

  private Inbound loadInbound() {
    return new Inbound(graphStage(REFERRERS, writer -> Inbound.write(graph.get(), writer)));
  }

  private Dominators loadDominators() {
    return new Dominators(stage(DOMINATORS, options.sizesVariant(), this::writeDominators));
  }

  private void writeDominators(StageWriter writer) {
    Parallel.all(sizes::get, graph::get);
    IntToLongFunction shallow = sizes.get()::shallow;
    if (options.likeMat()) {
      Dominators.writeOverAllEdges(graph.get(), shallow, writer);
    } else {
      Dominators.write(
          graph.get(),
          marks -> reachability.orCompute(() -> loadReachability(marks)),
          shallow,
          writer);
    }
  }

  private DominatorTree loadDominatorTree() {
    Dominators tree = dominators.get();
    return new DominatorTree(
        graphStage("dominator tree", writer -> DominatorTree.write(tree, writer)));
  }

  private PathTree loadPathTree() {
    return new PathTree(graphStage(PATHS, this::writePathTree));
  }

  private void writePathTree(StageWriter writer) {
    Reachability reached = reachability.get();
    List<PathRules.Start> starts = new ArrayList<>();
    for (Root root : roots.get().all()) {
      boolean retains = reached.of(root.object()) == root.strength();
      starts.add(
          retains
              ? new PathRules.Start(root.object(), root.isLowPriority())
              : PathRules.Start.NOWHERE);
    }
    PathTree.write(
        graph.get(), new PathRules(starts, reached.retainingEdges(), null, null), writer);
  }
}
