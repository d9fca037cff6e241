package dev.heapql.benchmarks;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What the cases on one dump came to. */
final class Results {
  final Dump dump;
  final List<Case> cases;

  /** 0 if the index could not be built. */
  long objects;

  private final Map<Case, List<Measurement>> measurements = new HashMap<>();
  private final Set<Case> failures = new HashSet<>();

  Results(Dump dump, List<Case> cases) {
    this.dump = dump;
    this.cases = cases;
  }

  void add(Case each, Measurement measurement) {
    measurements.computeIfAbsent(each, unused -> new ArrayList<>()).add(measurement);
  }

  /** A case that fails in any round has no figure. */
  void fail(Case each) {
    measurements.remove(each);
    failures.add(each);
  }

  boolean failed(Case each) {
    return failures.contains(each);
  }

  boolean anyFailed() {
    return !failures.isEmpty();
  }

  /** The run with the median time: of an even number, the slower of the middle two. */
  Optional<Measurement> median(Case each) {
    List<Measurement> runs = measurements.getOrDefault(each, List.of());
    return runs.stream()
        .sorted(Comparator.comparingDouble(Measurement::seconds))
        .skip(runs.size() / 2)
        .findFirst();
  }

  /** The seconds in a target's unit, if the case that it names was timed. */
  Optional<Double> secondsIn(String unit) {
    if (unit.equals(Case.Target.SECONDS)) {
      return Optional.of(1.0);
    }
    return cases.stream()
        .filter(each -> each.name().equals(unit))
        .findFirst()
        .flatMap(this::median)
        .map(Measurement::seconds);
  }
}
