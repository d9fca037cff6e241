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
final class CaseTimings {
  final BenchmarkDump dump;
  final List<BenchmarkCase> cases;

  /** 0 if the index could not be built. */
  long objects;

  private final Map<BenchmarkCase, List<Measurement>> measurements = new HashMap<>();
  private final Set<BenchmarkCase> failures = new HashSet<>();

  CaseTimings(BenchmarkDump dump, List<BenchmarkCase> cases) {
    this.dump = dump;
    this.cases = cases;
  }

  void add(BenchmarkCase each, Measurement measurement) {
    measurements.computeIfAbsent(each, unused -> new ArrayList<>()).add(measurement);
  }

  /** A case that fails in any round has no figure. */
  void fail(BenchmarkCase each) {
    measurements.remove(each);
    failures.add(each);
  }

  boolean failed(BenchmarkCase each) {
    return failures.contains(each);
  }

  boolean anyFailed() {
    return !failures.isEmpty();
  }

  /** The run with the median time: of an even number, the slower of the middle two. */
  Optional<Measurement> median(BenchmarkCase each) {
    List<Measurement> runs = measurements.getOrDefault(each, List.of());
    return runs.stream()
        .sorted(Comparator.comparingDouble(Measurement::seconds))
        .skip(runs.size() / 2)
        .findFirst();
  }

  /** The seconds in a target's unit, if the case that it names was timed. */
  Optional<Double> secondsIn(String unit) {
    if (unit.equals(BenchmarkCase.Target.SECONDS)) {
      return Optional.of(1.0);
    }
    return cases.stream()
        .filter(each -> each.name().equals(unit))
        .findFirst()
        .flatMap(this::median)
        .map(Measurement::seconds);
  }
}
