package dev.heapql.android.leaks;

import static java.util.Objects.requireNonNull;

import dev.heapql.analysis.paths.FoundPath;
import dev.heapql.android.inspection.KnownLeaks;
import dev.heapql.android.leaks.Verdicts.Status;
import dev.heapql.android.leaks.Verdicts.Verdict;
import dev.heapql.model.Snapshot;
import dev.heapql.model.references.Link;
import dev.heapql.model.references.Root;
import dev.heapql.model.threads.Threads;
import dev.heapql.model.trace.StableNames;
import dev.heapql.model.trace.Trace;
import dev.heapql.model.trace.Traces;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Blames references by LeakCanary's method: the fault lies between the last object on a path that
 * is not leaking, and the first after it that is.
 */
final class LeakExplainer {
  private static final Pattern SUBSCRIPT = Pattern.compile("\\[[^\\[\\]]+]");

  private final Snapshot snapshot;
  private final LeakRules rules;
  private final Verdicts verdicts;
  private final KnownLeaks knownLeaks;

  /**
   * A trace with its suspects and labels, and what it shows.
   *
   * @param blamed the step that the advice takes away
   */
  record Explanation(Trace trace, Diagnosis diagnosis, int blamed) {
    Cause cause() {
      return diagnosis.cause();
    }
  }

  /** A cause, and the changes of which any one is what its advice asks for. */
  record Diagnosis(Cause cause, List<Fix> fixes) {}

  LeakExplainer(Snapshot snapshot, LeakRules rules, Verdicts verdicts, KnownLeaks knownLeaks) {
    this.snapshot = snapshot;
    this.rules = rules;
    this.verdicts = verdicts;
    this.knownLeaks = knownLeaks;
  }

  String originOf(Root root) {
    return Traces.of(snapshot).describe(root);
  }

  Explanation explain(FoundPath path) {
    Root root = requireNonNull(path.root());
    Trace plain = path.trace();
    List<Trace.Step> steps = plain.steps();
    List<Verdict> judged = steps.stream().map(verdicts::of).toList();
    List<Status> statuses = judged.stream().map(Verdict::status).toList();

    int lastNotLeaking = statuses.lastIndexOf(Status.NOT_LEAKING);
    int firstLeaking =
        lastNotLeaking
            + 1
            + statuses.subList(lastNotLeaking + 1, steps.size()).indexOf(Status.LEAKING);
    LeakClassifier classifier =
        new LeakClassifier(snapshot, rules, root, steps, lastNotLeaking, firstLeaking);
    LeakClassifier.Match match = classifier.match();

    List<Trace.Step> marked = new ArrayList<>();
    for (int at = 0; at < steps.size(); at++) {
      boolean suspect = classifier.isSuspect(at, match);
      marked.add(steps.get(at).judged(suspect, judged.get(at).labels()));
    }
    Cause cause =
        new Cause(
            match.pattern(),
            suspect(root, marked),
            match.advice(),
            knownLeak(root, steps).orElse(null));
    return new Explanation(
        new Trace(plain.origin(), marked), new Diagnosis(cause, match.fixes()), match.blamed());
  }

  private Optional<String> knownLeak(Root root, List<Trace.Step> steps) {
    Stream<Link> links = steps.stream().map(Trace.Step::link).filter(Objects::nonNull);
    return knownLeaks
        .from(root)
        .or(() -> links.flatMap(link -> knownLeaks.through(link).stream()).findFirst());
  }

  /** With no reference to blame, the root itself holds the leaking object. */
  private String suspect(Root root, List<Trace.Step> steps) {
    String references =
        steps.stream()
            .filter(Trace.Step::suspect)
            .map(Trace.Step::anonymousReference)
            .collect(Collectors.joining(" → "));
    if (!references.isEmpty()) {
      return StableNames.ofCode(SUBSCRIPT.matcher(references).replaceAll("[…]"));
    }
    String method = Threads.of(snapshot).methodOf(root);
    // Nothing but the object tells one global reference from another.
    String place =
        method == null
            ? " to " + snapshot.objects().classOf(root.object()).name()
            : " in " + method;
    return root.kind().description() + StableNames.ofCode(place);
  }
}
