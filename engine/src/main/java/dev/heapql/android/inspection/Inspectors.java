package dev.heapql.android.inspection;

import dev.heapql.android.AndroidFacts;
import dev.heapql.graph.NodeSet;
import dev.heapql.model.Snapshot;
import dev.heapql.work.InputError;
import dev.heapql.work.Job;
import dev.heapql.work.Lazy;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import shark.AndroidObjectInspectors;
import shark.HeapGraph;
import shark.ObjectInspector;
import shark.ObjectReporter;

/**
 * Runs Shark's inspectors, and those of the embedding program. What fails becomes a note. Any
 * number of threads may use it.
 */
public final class Inspectors {
  private final Snapshot snapshot;
  private final SharkGraphs graphs;
  private final Consumer<String> notes;

  /** These get an excerpt of the dump where that will do. */
  private final List<ObjectInspector> builtIn = new ArrayList<>();

  /** These may look at anything, and always get the whole dump. */
  private final List<ObjectInspector> own;

  private final Lazy<Optional<HeapGraph>> whole;
  private final Lazy<Optional<HeapGraph>> excerpt;

  // Guarded by this, as are the graphs.
  private final Set<ObjectInspector> failed = new HashSet<>();

  /** The {@code subjects} are the objects that are going to be inspected. */
  public Inspectors(
      Snapshot snapshot,
      List<ObjectInspector> own,
      Supplier<NodeSet> subjects,
      Consumer<String> notes) {
    this.snapshot = snapshot;
    this.graphs = SharkGraphs.of(snapshot.withSecrets());
    this.notes = notes;
    this.own = own;
    this.whole = new Lazy<>(() -> open(graphs::whole));
    this.excerpt =
        new Lazy<>(
            () ->
                Neighbourhood.of(snapshot.withSecrets(), subjects.get())
                    .flatMap(near -> open(() -> graphs.excerpt(near))));
    // They all read values, which a heap graph lacks.
    if (AndroidFacts.hasFramework(snapshot) && !snapshot.isHeapGraph()) {
      // Messages are described without Shark, as are classes and watched objects. Its inspectors
      // of Compose throw on newer versions, and take any undisposed Composition to be no leak.
      builtIn.addAll(
          EnumSet.complementOf(
              EnumSet.of(
                  AndroidObjectInspectors.MESSAGE,
                  AndroidObjectInspectors.COMPOSITION_IMPL,
                  AndroidObjectInspectors.RECOMPOSER)));
    }
  }

  /** Does the slow part of getting ready that does not depend on the subjects. */
  public void prepare() {
    if (!own.isEmpty()) {
      whole.get();
    }
  }

  public synchronized InspectionResult inspect(int object) {
    Job.checkpoint();
    InspectionResult findings = InspectionResult.NONE;
    for (ObjectInspector inspector : builtIn) {
      findings =
          findings.and(onExcerpt(inspector, object).orElseGet(() -> onWhole(inspector, object)));
    }
    for (ObjectInspector inspector : own) {
      findings = findings.and(onWhole(inspector, object));
    }
    // In a redacted copy, their text would quote zeros as if those were the values.
    return snapshot.lacksSecrets() ? findings.redacted() : findings;
  }

  /** Nothing, if the inspector reaches for an object that the excerpt lacks. */
  private Optional<InspectionResult> onExcerpt(ObjectInspector inspector, int object) {
    try {
      return excerpt.get().map(graph -> run(inspector, graph, object));
    } catch (IllegalArgumentException e) {
      return Optional.empty();
    } catch (RuntimeException | StackOverflowError e) {
      return Optional.of(reportFailure(inspector, object, e));
    }
  }

  private InspectionResult onWhole(ObjectInspector inspector, int object) {
    Optional<HeapGraph> graph = whole.get();
    try {
      return graph.isPresent() ? run(inspector, graph.get(), object) : InspectionResult.NONE;
    } catch (Exception | AssertionError | LinkageError | StackOverflowError e) {
      return reportFailure(inspector, object, e);
    }
  }

  private InspectionResult run(ObjectInspector inspector, HeapGraph graph, int object) {
    ObjectReporter reporter = new ObjectReporter(graph.findObjectById(graphs.idOf(object)));
    inspector.inspect(reporter);
    return new InspectionResult(
        List.copyOf(reporter.getLeakingReasons()),
        List.copyOf(reporter.getNotLeakingReasons()),
        List.copyOf(reporter.getLabels()));
  }

  private InspectionResult reportFailure(ObjectInspector inspector, int object, Throwable failure) {
    Job.checkpoint();
    if (failed.add(inspector)) {
      String name =
          inspector instanceof Enum<?> constant ? constant.name() : inspector.getClass().getName();
      // An exception's message may quote a value.
      String cause =
          snapshot.hidesSecrets()
              ? failure.getClass().getSimpleName()
              : SharkGraphs.describe(failure);
      notes.accept(
          "some labels are missing: the Shark inspector %s failed on %s (%s)"
              .formatted(name, snapshot.objects().describe(object), cause));
    }
    return InspectionResult.NONE;
  }

  private Optional<HeapGraph> open(Supplier<HeapGraph> graph) {
    try {
      return Optional.of(graph.get());
    } catch (InputError e) {
      notes.accept("some labels are missing, as " + e.getMessage());
      return Optional.empty();
    }
  }
}
