package dev.heapql.android.leaks;

import dev.heapql.analysis.paths.FoundPath;
import dev.heapql.android.accepted.LeakSignature;
import dev.heapql.hprof.BasicType;
import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.references.Link;
import dev.heapql.model.trace.Trace;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Tells whether an entry describes a leak by another route to the same field. Many objects refer to
 * a singleton, and injecting it into one more can change the shortest path to what it leaks.
 */
final class OtherRoutes {
  private final Snapshot snapshot;
  private final HeapObjects objects;

  OtherRoutes(Snapshot snapshot) {
    this.snapshot = snapshot.withSecrets();
    this.objects = this.snapshot.objects();
  }

  /**
   * It does if both end alike from the app's last field on, and the entry's step before that field
   * still refers to the field's object.
   */
  boolean describes(LeakSignature entry, LeakSignature cause, FoundPath path) {
    List<String> old = entry.steps();
    List<String> now = cause.steps();
    if (!entry.leakedClass().equals(cause.leakedClass())) {
      return false;
    }
    for (int tail = 1; tail <= Math.min(old.size(), now.size()); tail++) {
      String step = now.get(now.size() - tail);
      if (!step.equals(old.get(old.size() - tail))) {
        return false;
      }
      Optional<Link> link = declaredField(step, path);
      if (link.isPresent()) {
        // A signature starts at the field if its object was recognized as a singleton.
        return tail == old.size()
            || tail == now.size()
            || stepsTo(link.get().source()).contains(old.get(old.size() - tail - 1));
      }
    }
    return false;
  }

  private Optional<Link> declaredField(String name, FoundPath path) {
    Link last = null;
    for (Trace.Step step : path.trace().steps()) {
      Link link = step.link();
      Field field = link == null ? null : link.field();
      if (field != null
          && field.capture().isEmpty()
          && Signer.isLandmark(snapshot, field)
          && Signer.stepOf(field).equals(name)) {
        last = link;
      }
    }
    return Optional.ofNullable(last);
  }

  /** The fields that keep an object, as a signature names them. */
  private Set<String> stepsTo(int object) {
    Set<String> steps = new HashSet<>();
    snapshot
        .inbound()
        .forEachDistinct(
            object,
            source -> {
              if (source != snapshot.graph().superRoot()
                  && snapshot.reachability().isStrong(source)) {
                fieldsOf(source).stream()
                    .filter(
                        field ->
                            field.type() == BasicType.OBJECT
                                && objects.reference(source, field) == object)
                    .forEach(field -> steps.add(Signer.stepOf(field)));
              }
            });
    return steps;
  }

  private List<Field> fieldsOf(int source) {
    HeapClass represented = objects.asClass(source);
    return represented == null ? objects.classOf(source).fields() : represented.statics();
  }
}
