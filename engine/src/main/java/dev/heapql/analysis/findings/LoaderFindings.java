package dev.heapql.analysis.findings;

import dev.heapql.analysis.loaders.Loader;
import dev.heapql.analysis.loaders.Loaders;
import dev.heapql.model.Snapshot;
import dev.heapql.model.classes.HeapClass;
import dev.heapql.model.objects.HeapObjects;
import dev.heapql.model.trace.StableNames;
import dev.heapql.work.Amounts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntPredicate;

/** Reports the class loaders that should have been collected, a finding for each holder. */
public final class LoaderFindings {
  /** A server may run a few applications that have the same libraries. */
  private static final int LEAST_COPIES = 3;

  private static final int LEAST_PROBLEM_COPIES = 20;

  private final Snapshot snapshot;
  private final HeapObjects objects;

  private record Cause(Loader.Status status, String holder) {}

  private LoaderFindings(Snapshot snapshot) {
    this.snapshot = snapshot;
    this.objects = snapshot.objects();
  }

  public static List<Finding> in(Snapshot snapshot, IntPredicate isDestroyed) {
    return new LoaderFindings(snapshot).find(isDestroyed);
  }

  /** The holder of the most loaders, if it has many. That matters only when Metaspace is full. */
  static Optional<Finding> commonest(Snapshot snapshot) {
    LoaderFindings findings = new LoaderFindings(snapshot);
    List<Loader> loaders = Loaders.among(snapshot, snapshot.reachability()::isStrong, id -> false);
    return findings.byCause(loaders).entrySet().stream()
        .filter(group -> group.getValue().size() >= LEAST_PROBLEM_COPIES)
        .max(Comparator.comparingInt(group -> group.getValue().size()))
        .map(group -> findings.finding(group.getKey(), group.getValue()));
  }

  private Map<Cause, List<Loader>> byCause(List<Loader> loaders) {
    Map<Cause, List<Loader>> byCause = new LinkedHashMap<>();
    for (Loader loader : loaders) {
      String holder = Objects.toString(Loaders.holderOf(snapshot, loader.object()));
      byCause
          .computeIfAbsent(
              new Cause(loader.status(), StableNames.ofHolder(holder)), absent -> new ArrayList<>())
          .add(loader);
    }
    return byCause;
  }

  private List<Finding> find(IntPredicate isDestroyed) {
    return byCause(Loaders.leaked(snapshot, isDestroyed)).entrySet().stream()
        .filter(group -> isClosed(group.getKey()) || group.getValue().size() >= LEAST_COPIES)
        .map(group -> finding(group.getKey(), group.getValue()))
        .toList();
  }

  private static boolean isClosed(Cause cause) {
    return cause.status() == Loader.Status.CLOSED;
  }

  private Finding finding(Cause cause, List<Loader> loaders) {
    int example = loaders.get(0).object();
    HeapClass type = objects.classOf(example);
    long bytes = loaders.stream().mapToLong(Loader::bytes).sum();
    long classes = loaders.stream().mapToLong(Loader::classes).sum();
    String state =
        switch (cause.status()) {
          case CLOSED -> "closed, but cannot be collected";
          case DUPLICATE -> "alive with copies of the same classes";
          default -> "alive";
        };
    String summary =
        "%s (%s) %s %s, with %s and %s of the heap. The way in is %s: remove that reference, or stop that thread, when the loader's code is stopped."
            .formatted(
                Amounts.count(loaders.size(), "class loader", "class loaders"),
                type.simpleName(),
                loaders.size() == 1 ? "is" : "are",
                state,
                Amounts.count(classes, "class", "classes"),
                Amounts.bytes(bytes),
                cause.holder());
    return new Finding(
        Severity.problemIf(isClosed(cause) || loaders.size() >= LEAST_PROBLEM_COPIES),
        FindingKind.CLASS_LOADER.name(),
        summary,
        cause.holder(),
        bytes,
        example,
        "paths to " + Finding.literal(objects, example));
  }
}
