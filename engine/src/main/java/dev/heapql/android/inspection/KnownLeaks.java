package dev.heapql.android.inspection;

import dev.heapql.android.AndroidFacts;
import dev.heapql.hprof.RootKind;
import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.Field;
import dev.heapql.model.objects.ContentState;
import dev.heapql.model.references.Link;
import dev.heapql.model.references.Root;
import dev.heapql.model.threads.Threads;
import dev.heapql.work.Doubt;
import dev.heapql.work.Job;
import dev.heapql.work.Lazy;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import shark.AndroidReferenceMatchers;
import shark.HeapGraph;
import shark.LibraryLeakReferenceMatcher;
import shark.ReferenceMatcher;
import shark.ReferencePattern;

/** Shark's catalogue of the leaks in Android and in libraries. Any number of threads may use it. */
public final class KnownLeaks {
  private static final Doubt UNKNOWN_DEVICE =
      new Doubt(
          "some leaks may be known ones, but the dump's android.os.Build does not tell the device",
          "Use a dump from a device, with the contents of its Strings.");

  private final Snapshot snapshot;
  private final Consumer<Doubt> doubts;
  private final List<LibraryLeakReferenceMatcher> catalogue = new ArrayList<>();
  private final Lazy<HeapGraph> device;

  public KnownLeaks(Snapshot snapshot, Consumer<Doubt> doubts) {
    this.snapshot = snapshot;
    this.doubts = doubts;
    this.device =
        new Lazy<>(() -> SharkGraphs.of(snapshot).excerpt(Neighbourhood.ofDevice(snapshot)));
    if (AndroidFacts.hasFramework(snapshot)) {
      for (ReferenceMatcher matcher : AndroidReferenceMatchers.Companion.getAppDefaults()) {
        if (matcher instanceof LibraryLeakReferenceMatcher known) {
          catalogue.add(known);
        }
      }
    }
  }

  /** Whether none can be in this dump. */
  public boolean isEmpty() {
    return catalogue.isEmpty();
  }

  /** What the catalogue says of a leak that runs through this reference. */
  public Optional<String> through(Link link) {
    Field field = link.field();
    return field == null
        ? Optional.empty()
        : lookUp(pattern -> matches(pattern, link.source(), field));
  }

  /** The same for one that starts at this root. */
  public Optional<String> from(Root root) {
    return lookUp(pattern -> matches(pattern, root));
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

  private Optional<String> lookUp(Predicate<ReferencePattern> matches) {
    return catalogue.stream()
        .filter(known -> matches.test(known.getPattern()) && appliesToDevice(known))
        .findFirst()
        .map(known -> known.getDescription().strip().replaceAll("\\s+", " "));
  }

  private boolean lacksDevice() {
    ContentState contents = snapshot.objects().contentState();
    return contents == ContentState.REDACTED
        ? AndroidFacts.deviceOf(snapshot) == null
        : contents != ContentState.PRESENT;
  }

  /** Most entries hold only for some makers' devices, or some versions of Android. */
  private synchronized boolean appliesToDevice(LibraryLeakReferenceMatcher known) {
    try {
      boolean applies = known.getPatternApplies().invoke(device.get());
      if (!applies && lacksDevice()) {
        doubts.accept(UNKNOWN_DEVICE);
      }
      return applies;
    } catch (RuntimeException e) {
      Job.checkpoint();
      doubts.accept(UNKNOWN_DEVICE);
      return false;
    }
  }
}
