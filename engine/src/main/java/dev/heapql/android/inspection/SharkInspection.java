package dev.heapql.android.inspection;

import dev.heapql.android.AndroidFacts;
import dev.heapql.hprof.RootKind;
import dev.heapql.model.Field;
import dev.heapql.model.Link;
import dev.heapql.model.Root;
import dev.heapql.model.Snapshot;
import dev.heapql.model.threads.Threads;
import dev.heapql.work.InputError;
import dev.heapql.work.Job;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import shark.AndroidObjectInspectors;
import shark.AndroidReferenceMatchers;
import shark.HeapGraph;
import shark.LibraryLeakReferenceMatcher;
import shark.ObjectInspector;
import shark.ObjectReporter;
import shark.ReferenceMatcher;
import shark.ReferencePattern;

/**
 * Runs Shark's inspectors, and consults its catalogue of known leaks. What fails becomes a note.
 */
public final class SharkInspection implements Inspection {
  private final Snapshot snapshot;
  private final Consumer<String> notes;
  private final List<ObjectInspector> inspectors = new ArrayList<>();
  private final List<LibraryLeakReferenceMatcher> catalogue = new ArrayList<>();

  // Guarded by this.
  private final HeapGraph graph;
  private final Set<String> failed = new HashSet<>();

  private SharkInspection(Snapshot snapshot, List<ObjectInspector> own, Consumer<String> notes) {
    this.snapshot = snapshot;
    this.notes = notes;
    this.graph = SharkIndex.of(snapshot).newGraph();
    if (AndroidFacts.hasFramework(snapshot)) {
      // Messages are described without Shark, as are threads, classes and watched objects.
      inspectors.addAll(EnumSet.complementOf(EnumSet.of(AndroidObjectInspectors.MESSAGE)));
      for (ReferenceMatcher matcher : AndroidReferenceMatchers.Companion.getAppDefaults()) {
        if (matcher instanceof LibraryLeakReferenceMatcher known) {
          catalogue.add(known);
        }
      }
    }
    inspectors.addAll(own);
  }

  /** Opens Shark's graph, unless nothing would look at it or Shark cannot read the dump. */
  public static Inspection open(
      Snapshot snapshot, List<ObjectInspector> own, Consumer<String> notes) {
    if (own.isEmpty() && !AndroidFacts.hasFramework(snapshot)) {
      return Inspection.NONE;
    }
    try {
      return new SharkInspection(snapshot, own, notes);
    } catch (InputError e) {
      notes.accept(
          "the traces lack Shark's labels, and known leaks are not marked. " + e.getMessage());
      return Inspection.NONE;
    }
  }

  @Override
  public synchronized Findings inspect(int object) {
    shark.HeapObject inspected = graph.findObjectByIdOrNull(SharkIndex.idOf(snapshot, object));
    if (inspected == null) {
      return Findings.NONE;
    }
    ObjectReporter reporter = new ObjectReporter(inspected);
    for (ObjectInspector inspector : inspectors) {
      try {
        inspector.inspect(reporter);
      } catch (Exception | AssertionError | LinkageError | StackOverflowError e) {
        String name =
            inspector instanceof Enum<?> constant
                ? constant.name()
                : inspector.getClass().getName();
        noteFailure("some labels are missing: the inspector " + name, object, e);
      }
    }
    return new Findings(
        List.copyOf(reporter.getLeakingReasons()),
        List.copyOf(reporter.getNotLeakingReasons()),
        List.copyOf(reporter.getLabels()));
  }

  @Override
  public Optional<String> knownLeak(Link link) {
    Field field = link.field();
    return field == null
        ? Optional.empty()
        : lookUp(link.source(), pattern -> matches(pattern, link.source(), field));
  }

  @Override
  public Optional<String> knownLeak(Root root) {
    return lookUp(root.object(), pattern -> matches(pattern, root));
  }

  private boolean matches(ReferencePattern pattern, int source, Field field) {
    if (field.isStatic()) {
      return pattern instanceof ReferencePattern.StaticFieldPattern known
          && known.getFieldName().equals(field.name())
          && known.getClassName().equals(field.owner().name());
    }
    return pattern instanceof ReferencePattern.InstanceFieldPattern known
        && known.getFieldName().equals(field.name())
        && snapshot.objects().classOf(source).isA(known.getClassName());
  }

  private boolean matches(ReferencePattern pattern, Root root) {
    if (root.kind() == RootKind.JNI_GLOBAL) {
      return pattern instanceof ReferencePattern.NativeGlobalVariablePattern known
          && known.getClassName().equals(snapshot.objects().classOf(root.object()).name());
    }
    return root.heldByThread()
        && pattern instanceof ReferencePattern.JavaLocalPattern known
        && known.getThreadName().equals(Threads.of(snapshot).name(root.thread()));
  }

  /** Most entries hold only for some makers' devices, or some versions of Android. */
  private synchronized Optional<String> lookUp(int object, Predicate<ReferencePattern> matches) {
    for (LibraryLeakReferenceMatcher known : catalogue) {
      try {
        if (matches.test(known.getPattern()) && known.getPatternApplies().invoke(graph)) {
          return Optional.of(known.getDescription().strip().replaceAll("\\s+", " "));
        }
      } catch (RuntimeException e) {
        noteFailure("a known leak may not be marked: Shark's catalogue", object, e);
      }
    }
    return Optional.empty();
  }

  private void noteFailure(String culprit, int object, Throwable failure) {
    Job.checkpoint();
    if (failed.add(culprit)) {
      notes.accept(
          "%s failed on %s (%s)"
              .formatted(
                  culprit, snapshot.objects().describe(object), SharkIndex.describe(failure)));
    }
  }
}
