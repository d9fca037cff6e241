package dev.heapql.android.leaks;

import dev.heapql.android.WatchedObjects;
import dev.heapql.android.inspection.InspectionResult;
import dev.heapql.android.inspection.Inspectors;
import dev.heapql.model.Snapshot;
import dev.heapql.model.application.ApplicationCode;
import dev.heapql.model.classes.Field;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.references.Link;
import dev.heapql.model.trace.Trace;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Says of each object on a trace its leaking status and its labels. */
final class Verdicts {
  private static final Pattern ANONYMOUS = Pattern.compile(".*\\$\\d+");
  private static final Pattern SINGLETON_FIELD =
      Pattern.compile("[sm_]?(instance|singleton)", Pattern.CASE_INSENSITIVE);

  private final Snapshot snapshot;
  private final ApplicationCode application;
  private final LeakRules rules;
  private final HeapObjects objects;
  private final Lifecycle lifecycle;
  private final Inspectors inspectors;
  private final WatchedObjects watched;

  /** Whether an object is leaking. */
  enum Status {
    LEAKING,
    NOT_LEAKING,
    UNKNOWN
  }

  /** A status, and the lines to show under the object. */
  record Verdict(Status status, List<String> labels) {}

  Verdicts(Snapshot snapshot, Lifecycle lifecycle, LeakRules rules, Inspectors inspectors) {
    this.application = ApplicationCode.of(snapshot);
    this.rules = rules;
    this.snapshot = snapshot;
    this.objects = snapshot.objects();
    this.lifecycle = lifecycle;
    this.inspectors = inspectors;
    this.watched = WatchedObjects.of(snapshot);
  }

  /** The lifecycle rules decide where they can. The inspectors' reasons are the more exact. */
  Verdict of(Trace.Step step) {
    int id = step.object();
    InspectionResult findings = inspectors.inspect(id);
    List<String> details = Stream.concat(details(id).stream(), findings.labels().stream()).toList();
    boolean isDestroyed = Boolean.TRUE.equals(lifecycle.isDestroyed(id));
    if (isDestroyed && !lifecycle.mayLinger(id)) {
      return verdict(Status.LEAKING, findings.leaking(), "it is destroyed", details);
    }
    if (watched.contains(id)) {
      return verdict(Status.LEAKING, findings.leaking(), "it is watched", details);
    }
    if (isDestroyed || Boolean.FALSE.equals(rules.isRightlyAlive(id))) {
      // Either verdict would clear references of suspicion, and the rules know better.
      return new Verdict(Status.UNKNOWN, details);
    }
    String notLeakingReason = notLeakingReason(step);
    if (!notLeakingReason.isEmpty() || !findings.notLeaking().isEmpty()) {
      return verdict(Status.NOT_LEAKING, findings.notLeaking(), notLeakingReason, details);
    }
    return findings.leaking().isEmpty()
        ? new Verdict(Status.UNKNOWN, details)
        : verdict(Status.LEAKING, findings.leaking(), "", details);
  }

  private Verdict verdict(
      Status status, List<String> reasons, String otherwise, List<String> details) {
    // Without secrets, the inspectors' reasons say nothing.
    boolean useOwn = reasons.isEmpty() || (snapshot.lacksSecrets() && !otherwise.isEmpty());
    String heading =
        "Leaking: %s (%s)"
            .formatted(
                status == Status.LEAKING ? "yes" : "no",
                useOwn ? otherwise : String.join("; ", reasons));
    return new Verdict(status, Stream.concat(Stream.of(heading), details.stream()).toList());
  }

  /** Why an object is not leaking, or empty if that is not known. */
  private String notLeakingReason(Trace.Step step) {
    int id = step.object();
    HeapClass represented = objects.asClass(id);
    if (represented != null) {
      int loader = represented.loader();
      boolean stale =
          loader != HeapObjects.NONE
              && (watched.contains(loader) || Boolean.TRUE.equals(lifecycle.isDestroyed(loader)));
      return stale ? "" : "a class lives as long as its loader";
    }
    boolean isNotDestroyed = Boolean.FALSE.equals(lifecycle.isDestroyed(id));
    if (Boolean.TRUE.equals(rules.isRightlyAlive(id))) {
      return "it is meant to be alive";
    }
    if (isSingleton(step)) {
      return "it is a singleton";
    }
    return isNotDestroyed && !rules.knowsIfRightlyAlive(id) ? "it is not destroyed" : "";
  }

  /** Whether the application keeps the object as the one instance of its class. */
  private boolean isSingleton(Trace.Step step) {
    Link link = step.link();
    HeapClass type = objects.classOf(step.object());
    if (link == null || !application.contains(type) || rules.isInactive(step.object())) {
      return false;
    }
    Field field = link.field();
    boolean isOwnInstance =
        field != null
            && field.isStatic()
            && field.owner() == type
            && SINGLETON_FIELD.matcher(field.name()).matches();
    return isOwnInstance || rules.sharesInstance(link.source(), step.object());
  }

  private List<String> details(int id) {
    List<String> details = new ArrayList<>();
    HeapClass type = objects.classOf(id);
    HeapClass parent = type.superclass();
    if (watched.contains(id)) {
      String description = watched.description(id);
      details.add("Watched by LeakCanary" + (description.isEmpty() ? "" : ": " + description));
    }
    if (parent != null && parent.superclass() != null && ANONYMOUS.matcher(type.name()).matches()) {
      details.add("Anonymous subclass of " + parent.name());
    }
    if (type.isA("android.os.Message") && !snapshot.isHeapGraph()) {
      details.add(describeMessage(id));
    }
    Optional.ofNullable(rules.labelOf(id)).ifPresent(details::add);
    return details;
  }

  private String describeMessage(int message) {
    int callback = objects.field("callback").reference(message);
    return "what = %d, callback = %s, %s"
        .formatted(
            objects.field("what").number(message, 0),
            callback == HeapObjects.NONE ? "null" : objects.classOf(callback).name(),
            due(objects.field("when").number(message, 0)));
  }

  /** Messages are timed by the device's uptime, which only LeakCanary records in a dump. */
  private String due(long when) {
    OptionalLong now = WatchedObjects.of(snapshot).uptimeOfDump();
    if (when == 0) {
      return "due at once";
    }
    if (now.isEmpty()) {
      return "due at an uptime of " + duration(when);
    }
    long wait = when - now.getAsLong();
    return wait >= 0 ? "due in " + duration(wait) : "overdue by " + duration(-wait);
  }

  /** As in {@code 1h 5m 0.25s}. */
  private static String duration(long millis) {
    return Duration.ofMillis(millis)
        .toString()
        .substring("PT".length())
        .toLowerCase(Locale.ROOT)
        .replaceAll("([hm])", "$1 ")
        .strip();
  }
}
